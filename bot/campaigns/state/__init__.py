"""What a campaign stores: its desk, its game, and the record of each revision."""

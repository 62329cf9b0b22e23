"""What a command changes a campaign with, and how its changes become revisions."""

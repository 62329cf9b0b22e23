"""The commands that every campaign takes, whatever its rule set."""

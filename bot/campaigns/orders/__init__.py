"""Commands to the desk, which work the same for every rule set."""

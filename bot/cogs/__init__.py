"""Slash commands: options in, a command out. Each module is found and loaded by itself."""

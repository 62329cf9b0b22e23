"""The Discord bot, its storage and its shell commands."""

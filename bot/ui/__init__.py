"""Reports to embeds, and prompts to buttons and forms."""

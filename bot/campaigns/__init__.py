"""The one write path, and the only holder of game state."""

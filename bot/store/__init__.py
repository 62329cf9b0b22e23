"""SQL storage. It keeps bytes, and knows nothing of games."""

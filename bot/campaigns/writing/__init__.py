"""The write path: a command is applied to the newest revision, and the result is committed."""

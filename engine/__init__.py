"""The rules: synchronous, with no Discord, SQL, clock, files or global randomness."""

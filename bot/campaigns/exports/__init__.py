"""A campaign as a file: the export, the full export and the chronicle."""

"""How large a file can be. Each kind of sheet also has its own most rows."""

LARGEST_FILE = 5 * 2**20
MOST_TABS = 100
LAST_ROW = 50_000
LAST_COLUMN = 256
HEADER_WITHIN = 50
"""The header is among this many rows that are not empty."""
TRIM = "Copy just the table into a new workbook."

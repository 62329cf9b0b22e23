"""How large a file can be. Each kind of sheet also has its own most rows."""

LARGEST_FILE = 5 * 2**20
LARGEST_UNPACKED = 20 * 2**20
MOST_PARTS = 1000
MOST_TABS = 100
LAST_ROW = 50_000
LAST_COLUMN = 256
MOST_CELLS = 1_000_000
"""Over all of a workbook's tabs, counting from A1 to the farthest row and column that hold anything."""
HEADER_WITHIN = 50
"""The header is among this many rows that are not empty."""

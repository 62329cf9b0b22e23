"""Maps for every rule set.

`graph` holds places and the ways between them, `sheets` reads them from a spreadsheet, `hexes` generates fair ones,
and `scene` describes what stands on a map, for bot.pictures.map to draw.
"""

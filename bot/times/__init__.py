"""Times, zones and paces, as people type them."""

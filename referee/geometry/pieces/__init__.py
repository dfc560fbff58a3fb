"""How separate pieces of terrain add up: joined where they touch, stacked into levels, and broken in sections."""

"""A view as SVG and HTML: maps, printed sheets and the battle report."""

"""A second try at what the plain grammar has refused. So a line that it accepts keeps its meaning."""

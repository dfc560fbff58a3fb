"""Places from a photograph of the table. A person finds the figures, and this does the geometry."""

"""What only the M.I.'s bot does."""

"""The files that users write: reading, checking and writing scenarios and house rules."""

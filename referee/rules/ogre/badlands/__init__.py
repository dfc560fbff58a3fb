"""The rules of the Badlands article."""

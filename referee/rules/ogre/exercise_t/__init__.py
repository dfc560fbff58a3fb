"""The rules of the Exercise T article."""

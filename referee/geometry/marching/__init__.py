"""Moving a unit as a person would: all by one way, and keeping together."""

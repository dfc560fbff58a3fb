"""The players' pages: a read-only server inside the program."""

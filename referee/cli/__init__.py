"""The command line: arguments in, one of the faces out."""

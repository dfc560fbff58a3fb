"""The one door: a line in, a reply out. Loading, the journal and undo."""

"""Reading what people say at a table, and putting it in the plain form that the commands declare."""

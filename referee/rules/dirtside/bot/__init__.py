"""The bots of both sides.

`outlook` sums up the table, and `values` prices everything in marker points. `aims` gives each unit something to do.
`commander` picks the unit that goes next, and asks `mi` or `bugs` for its orders. The rest work out what orders gain.
"""

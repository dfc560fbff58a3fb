"""A club's vehicles. The tank, the Deimos and the APC are those of the rulebook."""

from tests.rules.dirtside.tables import Table

RULES = """
ruleset = "dirtside"
[profiles.tank]
side = "mi"
base = 1
mobility = "tracked"
move = 12
size = 3
armour = 3
weak-sides = true
faces = true
fire-control = "superior"
weapons = ["hkp-3", "rfac-1", "apsw"]
ecm = 8
pds = 8
points = 172
[profiles.deimos]
like = "tank"
side = "bugs"
mobility = "gev"
size = 4
stealth = 1
armour = 4
apfc = true
weapons = ["mdc-4", "gms-h", "apsw"]
points = 356
[profiles.apc]
like = "tank"
mobility = "high-wheeled"
move = 10
amphibious = true
fire-control = "enhanced"
weapons = ["mdc-1", "apsw"]
seats = 2
points = 70
"""


def rules_file(folder, own="", like="tank"):
    """`own` gives the keys of one more profile, named own."""
    path = folder / "club.toml"
    path.write_text(f'{RULES}[profiles.own]\nlike = "{like}"\n{own}\n', encoding="utf-8")
    return path


def club(folder, *lines, own="", like="tank", **arguments):
    return Table(*lines, rules=[rules_file(folder, own, like)], **arguments)


def duel(folder, firer, target, apart, *more, **arguments):
    """a and b, front to front."""
    lines = (f"add a {firer} 5,20 facing e", f"add b {target} {5 + apart},20 facing w", *more)
    return club(folder, *lines, **arguments)


def first_shot(table, words="a b"):
    shots = table.ask(f"odds {words}")["shots"]
    return shots[0] if shots else None


def dice(table, words="a b"):
    shot = first_shot(table, words)
    return shot and " ".join([shot["attack"], *shot["defence"]])

"""Small battles for the bot, on a bare map where column 05 runs north from 0520."""

from tests.rules.ogre.players import Table, classic, side


def battle(folder, attackers, defenders, *lines, up="ogre"):
    """In the first movement phase of the side that is `up`. The lines change the table before it begins."""
    path = classic(folder, side("ogre", "", 'role = "attacker"'), side("defence", ""))
    table = Table(path, "map 10 20", *lines, dice="auto")
    for name, units in (("ogre", attackers), ("defence", defenders)):
        table.do(*(f"add {unit} for {name}" for unit in units.split(", ")))
    return table.until(1, up)


def turn_of(table, name):
    """Has the bot play what is left of that side's turn, and returns its orders."""
    table.do(f"bot {name}")
    now, orders = table.now, []
    while table.now == now and not table.result:
        orders += table.do("next").data.get("bot", ())
    table.do(f"bot {name} off")
    return orders

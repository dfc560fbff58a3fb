"""Handing a side of a small table to its bot."""

from tests.rules.shockforce import tables

BASE_POINTS = 40
BUNKER = "terrain bunker rect 30,20 38,26"


def table(*lines, **arguments):
    """The blank table, with the program rolling the dice."""
    return tables.table(*lines, dice="auto", **arguments)


def battle(folder, terms, *lines):
    """An empty scenario with these terms and VIP Hunt's points, and more for any base. The lines set it up."""
    path, points = folder / "battle.toml", tables.POINTS.replace("]\n", f"]\nbase = {BASE_POINTS}\n")
    path.write_text(f'ruleset = "shock-force"\ntitle = "Battle"\n{terms}\n{points}', encoding="utf-8")
    begun = table(*lines, "next!", game=str(path))
    begun.defaults()
    return begun


def hint(table, side=""):
    return table.ask(f"hint {side}")["hint"]


def play(table, side, turns=1):
    """The orders that the bot gives in so many turns, while any other side does nothing."""
    table.do(f"bot {side}")
    end, orders = table.game.position.state.turn + turns, []
    for _ in range(40 * turns):
        if (state := table.game.position.state).turn >= end or state.result:
            return orders
        orders += table.do("=" if table.question else "next").data.get("bot", [])
    raise AssertionError(f"The game stalled after {orders}")


def until_asked(table, words):
    """Goes on by the defaults to the question that has these words."""
    for _ in range(20):
        if words in (table.question or ""):
            return table
        table.do("=" if table.question else "next")
    raise AssertionError(f"{words!r} was never asked")


def point(line):
    """The first in an order or an answer."""
    return tuple(map(float, next(word for word in line.split() if "," in word).rstrip(";").split(",")))

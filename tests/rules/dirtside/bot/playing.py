"""Handing a side of a small table to its bot."""

from tests.rules.dirtside.tables import Table


def table(*lines, **arguments):
    """The blank table, with the program rolling the dice."""
    return Table(*lines, dice="auto", **arguments)


def battle(folder, *lines, terms="", **arguments):
    """An empty scenario of six turns, with these terms. The lines set it up, and then it begins."""
    path = folder / "battle.toml"
    head = f'format = 1\nruleset = "dirtside"\ntitle = "Battle"\nturns = 6\n{terms}\n'
    path.write_text(f"{head}\n[table]\nwidth = 72\ndepth = 48\n", encoding="utf-8")
    return table("network clear", *lines, "next!", game=str(path), **arguments)


def hint(table, side):
    return table.ask(f"hint {side}")["hint"]


def play(table, side, turns=1):
    """The orders that the bot gives in so many turns, while the other side does nothing."""
    table.do(f"bot {side}")
    end, orders = table.game.position.state.turn + turns, []
    while (state := table.game.position.state).turn < end and not state.result:
        orders += table.do("=" if table.question else "next").data.get("bot", [])
        assert len(orders) < 40 * turns
    return orders


def verbs(orders):
    return [order.split()[0] for order in orders]


def holder(table, marker):
    return next(each.holder for each in table.game.position.state.markers() if each.name == marker)


def fate(table, element):
    return table.game.position.state.models[element].fate

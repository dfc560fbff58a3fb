"""What a model is and can do: its profile, changed by what it carries."""

from collections.abc import Iterable

from referee.chance.dice import Pool
from referee.rules.shockforce.book import Item, ShockProfile
from referee.rules.shockforce.state import Battle, Figure
from referee.table.geometry import within


def profile(battle: Battle, figure: Figure) -> ShockProfile:
    return battle.book.profiles[figure.profile]


def _items(battle: Battle, figure: Figure) -> list[Item]:
    return [battle.book.items[name] for name in figure.items] if figure.items else []


def house_topics(battle: Battle, figure: Figure) -> list[str]:
    """Its profile and items, where the user's rules have made or changed them."""
    rules = {figure.profile: profile(battle, figure), **{f"{i}-item": battle.book.items[i] for i in figure.items}}
    return [topic for topic, rule in rules.items() if rule.is_the_users]


def move_of(battle: Battle, figure: Figure) -> float:
    return next((item.move for item in _items(battle, figure) if item.move), profile(battle, figure).move)


def mobility_of(battle: Battle, figure: Figure) -> str:
    """Empty for a model that ignores terrain."""
    return "" if any(item.ignores_terrain for item in _items(battle, figure)) else profile(battle, figure).mobility


def defence_of(battle: Battle, figure: Figure) -> Pool | None:
    if not figure.items:
        return profile(battle, figure).defence
    return next((item.defence for item in _items(battle, figure) if item.defence), profile(battle, figure).defence)


def weapons_of(battle: Battle, figure: Figure, called: str | None = None) -> list[str]:
    """Its loaded weapons; with `called`, only those that answer to that name."""
    if figure.captive:
        return []
    if not (figure.items or figure.spent or called):
        return list(dict.fromkeys(profile(battle, figure).weapons))
    carried = [*profile(battle, figure).weapons, *(item.weapon for item in _items(battle, figure) if item.weapon)]
    return [
        name
        for name in dict.fromkeys(carried)
        if name not in figure.spent and (called in (None, name) or called in battle.book.weapons[name].roles)
    ]


def reserve_weapons(battle: Battle, figure: Figure) -> list[str]:
    return [name for name in weapons_of(battle, figure) if not battle.book.weapons[name].maddens]


def is_squaddie(battle: Battle, figure: Figure) -> bool:
    """One of a squad's own, as against a character, a mech, a ship or a gun."""
    kind = profile(battle, figure)
    return not (kind.character or kind.joins or kind.alone)


def in_the_ranks(figures: Iterable[Figure]) -> list[Figure]:
    """Those that act with their unit. A maddened bug, or one with a captive, goes its own way."""
    return [figure for figure in figures if not (figure.maddened or figure.captive)]


def in_contact(battle: Battle, one: Figure, other: Figure) -> bool:
    return within(battle.base(one).gap(battle.base(other)), battle.book.rules.assault.gap)

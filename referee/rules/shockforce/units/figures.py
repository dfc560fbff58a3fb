"""What a model is and can do: its profile, changed by what it carries."""

from collections.abc import Iterable

from referee.chance.dice import Pool
from referee.geometry.points import within
from referee.rules.shockforce.book import Item, ShockProfile
from referee.rules.shockforce.state import Figure, ShockPlay


def profile(play: ShockPlay, figure: Figure) -> ShockProfile:
    return play.book.profiles[figure.profile]


def _items(play: ShockPlay, figure: Figure) -> list[Item]:
    return [play.book.items[name] for name in figure.items] if figure.items else []


def house_topics(play: ShockPlay, figure: Figure) -> list[str]:
    """Its profile and items, where the user's rules have made or changed them."""
    rules = {figure.profile: profile(play, figure), **{f"{i}-item": play.book.items[i] for i in figure.items}}
    return [topic for topic, rule in rules.items() if rule.is_the_users]


def move_of(play: ShockPlay, figure: Figure) -> float:
    return next((item.move for item in _items(play, figure) if item.move), profile(play, figure).move)


def mobility_of(play: ShockPlay, figure: Figure) -> str:
    """Empty for a model that ignores terrain."""
    return "" if any(item.ignores_terrain for item in _items(play, figure)) else profile(play, figure).mobility


def defence_of(play: ShockPlay, figure: Figure) -> Pool | None:
    if not figure.items:
        return profile(play, figure).defence
    return next((item.defence for item in _items(play, figure) if item.defence), profile(play, figure).defence)


def weapons_of(play: ShockPlay, figure: Figure, called: str | None = None) -> list[str]:
    """Its loaded weapons; with `called`, only those that answer to that name."""
    if figure.captive:
        return []
    if not (figure.items or figure.spent or called):
        return list(dict.fromkeys(profile(play, figure).weapons))
    carried = [*profile(play, figure).weapons, *(item.weapon for item in _items(play, figure) if item.weapon)]
    return [
        name
        for name in dict.fromkeys(carried)
        if name not in figure.spent and (called in (None, name) or called in play.book.weapons[name].roles)
    ]


def reserve_weapons(play: ShockPlay, figure: Figure) -> list[str]:
    return [name for name in weapons_of(play, figure) if not play.book.weapons[name].maddens]


def is_squaddie(play: ShockPlay, figure: Figure) -> bool:
    """One of a squad's own, as against a character, a mech, a ship or a gun."""
    kind = profile(play, figure)
    return not (kind.character or kind.joins or kind.alone)


def acting_with_unit(figures: Iterable[Figure]) -> list[Figure]:
    """Those that act with their unit. A maddened bug, or one with a captive, goes its own way."""
    return [figure for figure in figures if not (figure.maddened or figure.captive)]


def in_contact(play: ShockPlay, one: Figure, other: Figure) -> bool:
    """Whether they are known to be."""
    return play.state.tracked and within(play.base(one).gap(play.base(other)), play.book.rules.assault.gap)

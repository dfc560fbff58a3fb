"""What the map's overlay and the printed sheets need of the rules."""

from collections.abc import Sequence

from referee.engine.kit import CardFace, Kit, Template
from referee.geometry.paths import Walker
from referee.rules.shockforce.book import Item
from referee.rules.shockforce.events.deck import card_face
from referee.rules.shockforce.movement.moves import Move
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import move_of

PREVIEWS = {
    "fire": "odds {words}",
    "nuke": "odds {words} with nuke",
    "flame": "odds {words} with flame",
    "madden": "odds {words} with mind",
}
_QUICK = (
    "turn",
    "actions",
    "movement",
    "sight",
    "attack",
    "standing-still",
    "cover",
    "assault",
    "reserve",
    "stopping-bugs",
    "templates",
    "scatter",
    "cohesion",
    "rout",
)


def walker(play: ShockPlay, figure: Figure) -> Walker | None:
    return Move(play, [figure]).walkers[0] if move_of(play, figure) else None


def _cards(play: ShockPlay, events: Sequence[Sequence[str]], items: Sequence[str]) -> list[CardFace]:
    cards = [
        CardFace(f"Event, section {number}" if len(events) > 1 else "Event", *card_face(play, name).split("\n", 1))
        for number, section in enumerate(events, start=1)
        for name in section
    ]
    kinds = (play.book.items[name] for name in items)
    return [*cards, *(CardFace("Item", item.title, _item_text(play, item)) for item in kinds)]


def _item_text(play: ShockPlay, item: Item) -> str:
    figures = play.book.weapons[item.weapon].figures() if item.weapon else ""
    return f"{item.worded(item.text or item.house)} {figures}".strip()


def kit(play: ShockPlay) -> Kit:
    book, scenario, state = play.book, play.scenario, play.state
    titles: dict[float, list[str]] = {}
    for name, weapon in book.weapons.items():
        if weapon.radius:
            titles.setdefault(weapon.radius, []).append(weapon.title or name)
    return Kit(
        topics=_QUICK,
        weapons=book.weapons,
        templates=[Template(", ".join(names).capitalize(), [radius]) for radius, names in sorted(titles.items())],
        cards=_cards(play, scenario.events, scenario.items),
        left=_cards(play, state.events.sections, state.items.left),
    )

"""What goes on the printed sheets."""

from collections.abc import Sequence

from referee.engine.kit import CardFace, Kit, Template
from referee.rules.shockforce.book import Item
from referee.rules.shockforce.events.deck import card_face
from referee.rules.shockforce.state import ShockPlay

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

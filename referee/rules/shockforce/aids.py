"""What the map's overlay and the printed sheets need of the rules."""

from collections.abc import Sequence

from referee.engine.ruleset import CardFace, Kit, Template
from referee.rules.shockforce.book import Item
from referee.rules.shockforce.events import card_face
from referee.rules.shockforce.figures import move_of
from referee.rules.shockforce.movement import Move
from referee.rules.shockforce.state import Battle, Figure
from referee.table.bases import Base
from referee.table.geometry import Point
from referee.table.paths import Walker
from referee.table.sight import look_around

FORESIGHT = {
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


def sees(battle: Battle, figure: Figure, spots: Sequence[Point]) -> list[bool]:
    ground, eye = battle.ground, battle.base(figure)
    targets = [Base("", spot, 0, *ground.footing(spot, "")) for spot in spots]
    seen = {target.at for target in look_around(ground, battle.crowd, eye, targets)}
    return [spot in seen for spot in spots]


def walker(battle: Battle, figure: Figure) -> Walker | None:
    return Move(battle, [figure]).walkers[0] if move_of(battle, figure) else None


def _cards(battle: Battle, events: Sequence[Sequence[str]], items: Sequence[str]) -> list[CardFace]:
    cards = [
        CardFace(f"Event, section {number}" if len(events) > 1 else "Event", *card_face(battle, name).split("\n", 1))
        for number, section in enumerate(events, start=1)
        for name in section
    ]
    kinds = (battle.book.items[name] for name in items)
    return [*cards, *(CardFace("Item", item.title, _item_text(battle, item)) for item in kinds)]


def _item_text(battle: Battle, item: Item) -> str:
    figures = battle.book.weapons[item.weapon].figures() if item.weapon else ""
    return f"{item.worded(item.text or item.house)} {figures}".strip()


def kit(battle: Battle) -> Kit:
    book, scenario, state = battle.book, battle.scenario, battle.state
    titles: dict[float, list[str]] = {}
    for name, weapon in book.weapons.items():
        if weapon.radius:
            titles.setdefault(weapon.radius, []).append(weapon.title or name)
    return Kit(
        topics=_QUICK,
        weapons=book.weapons,
        templates=[Template(", ".join(names).capitalize(), [radius]) for radius, names in sorted(titles.items())],
        cards=_cards(battle, scenario.events, scenario.items),
        left=_cards(battle, state.events.sections, state.items.left),
    )

"""What a scenario can call for, and so what goes on its printed sheets."""

from collections.abc import Sequence

from referee.engine.audience import UMPIRE
from referee.engine.kit import CardFace, Kit, Template, in_book_order, those_that_hold
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.display import panels
from referee.rules.shockforce.events.deck import card_face
from referee.rules.shockforce.scenario import read_card
from referee.rules.shockforce.scoring import last_turn
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import ShockPlay

_ATTACKS = {"air": "air", "shaking": "eruption", "ship": "landing", "psychic": "landing"}
"""The weapon with which each of these cards strikes."""


def _effects(play: ShockPlay) -> list[str]:
    """The kinds of event card. In free play, the umpire may play any."""
    if play.scenario.free_play:
        return [name for name in play.book.cards if name != "vips" or play.scenario.vips]
    names = filter(None, [*play.scenario.cards, play.state.card])
    return in_book_order((read_card(name).effect for name in names), play.book.cards)


def _profiles(play: ShockPlay, effects: Sequence[str]) -> list[str]:
    """Those on the table, those that can arrive or are scored for, and the user's own."""
    book, scenario, plan = play.book, play.scenario, play.scenario.reinforcements
    if scenario.free_play:
        return list(book.profiles)
    by_card = {"shaking": plan.tanker, "mech": plan.mech, "psychic": plan.psychic, "ship": scenario.ship}
    recruits = [
        *(figure.profile for figure in play.state.models.values()),
        *(by_card[effect] for effect in effects if effect in by_card),
        *([scenario.ship] if "psychic" in effects else []),
        *([plan.squad] if plan.table else []),
        *([scenario.vips.squad, scenario.vips.pursuers, scenario.vips.brain] if scenario.vips else []),
        *([scenario.scouts.squad] if scenario.scouts else []),
        *(keys[-1] for scoring in scenario.scoring.values() for keys in scoring.profiles_named()),
        *(name for name, kind in book.profiles.items() if kind.basis == "yours"),
    ]
    names = {model for name in recruits for model in (book.squads[name].models if name in book.squads else [name])}
    names |= {book.profiles[name].unloaded or name for name in names}
    if _has_a_bunker(play):
        names |= {name for name, kind in book.profiles.items() if kind.unloaded in names}
    return in_book_order(names, book.profiles)


def _terrain(play: ShockPlay) -> list[str]:
    kinds = play.book.terrain if play.scenario.free_play else (piece.kind for piece in play.state.terrain)
    return in_book_order(kinds, play.book.terrain)


def _has_a_bunker(play: ShockPlay) -> bool:
    return any(play.book.terrain[kind].shelter for kind in _terrain(play))


def _items(play: ShockPlay) -> list[str]:
    """The players know only those that have been found."""
    found = [item for figure in play.state.models.values() for item in figure.items]
    deck = play.scenario.items if play.viewer == UMPIRE or play.scenario.free_play else play.state.items.drawn
    return in_book_order([*found, *deck], play.book.items)


def _weapons(play: ShockPlay, profiles: Sequence[str], effects: Sequence[str], items: Sequence[str]) -> list[str]:
    names = [
        *(weapon for name in profiles for weapon in play.book.profiles[name].weapons),
        *(_ATTACKS.get(effect, "") for effect in effects),
        *(play.book.items[name].weapon or "" for name in items),
    ]
    return in_book_order(names, play.book.weapons)


def _facts(play: ShockPlay, profiles: Sequence[str], weapons: Sequence[str]) -> list[str]:
    book, scenario = play.book, amended(play)
    kinds, arms = [book.profiles[name] for name in profiles], [book.weapons[name] for name in weapons]
    terrain, has_holes = [book.terrain[kind] for kind in _terrain(play)], play.state.holes or scenario.free_play
    return those_that_hold(
        {
            "free-play": scenario.free_play,
            "deck": scenario.cards,
            "item-deck": scenario.items,
            "arrivals": scenario.reinforcements.table,
            "vips": scenario.vips,
            "scouts": scenario.scouts,
            "base": scenario.base,
            "missile": scenario.missile,
            "holes": has_holes,
            "sealing": has_holes and any(weapon.seals_holes for weapon in arms),
            "blasts": any(weapon.radius for weapon in arms),
            "characters": any(kind.character for kind in kinds),
            "joiners": any(kind.joins for kind in kinds),
            "captives": any(kind.captured_by for kind in kinds),
            "controller": any(kind.controls for kind in kinds),
            "madness": any(weapon.maddens for weapon in arms),
            "solid-models": any(kind.solid for kind in kinds),
            "shelter": _has_a_bunker(play),
            "sections": any(kind.section for kind in terrain),
            "heights": any(kind.raised or kind.shelter or kind.sight == "parapet" for kind in terrain),
        }
    )


def _cards(play: ShockPlay, events: Sequence[Sequence[str]], items: Sequence[str]) -> list[CardFace]:
    cards = []
    for number, section in enumerate(events, start=1):
        deck = f"Event, section {number}" if len(events) > 1 else "Event"
        for name in section:
            title, does = card_face(play, name).split("\n", 1)
            cards.append(CardFace(deck, title, does, f"{read_card(name).effect}-card"))
    return [*cards, *(CardFace("Item", play.book.items[name].title, _item_text(play, name)) for name in items)]


def _item_text(play: ShockPlay, name: str) -> str:
    """The card is all that its finder has to go by."""
    item = play.book.items[name]
    text = item.worded(f"{item.text} {item.house}")
    return f"{text} {panels.weapon_in_words(play.book.weapons[item.weapon])}" if item.weapon else text


def _templates(play: ShockPlay, weapons: Sequence[str]) -> list[Template]:
    titles: dict[float, list[str]] = {}
    for name in weapons:
        if radius := play.book.weapons[name].radius:
            titles.setdefault(radius, []).append(play.book.weapons[name].title or name)
    return [Template(", ".join(names).capitalize(), [radius]) for radius, names in titles.items()]


def kit(play: ShockPlay) -> Kit:
    book, scenario, state = play.book, play.scenario, play.state
    effects, items = _effects(play), _items(play)
    profiles = _profiles(play, effects)
    weapons = _weapons(play, profiles, effects, items)
    facts = _facts(play, profiles, weapons)
    return Kit(
        things={
            "Models": profiles,
            "Weapons": [book.weapon_topic(name) for name in weapons],
            "Terrain": _terrain(play),
            "Event cards": [f"{effect}-card" for effect in effects],
            "Items": [f"{name}-item" for name in items],
        },
        facts=facts,
        panels=[
            panels.attacking(play),
            panels.arrivals(play, effects),
            panels.winning(play, profiles),
            panels.models(play, profiles),
            panels.weapons(play, weapons, profiles),
        ],
        set_up=[panels.set_up(play), panels.decks(play)],
        spare_lines={MI: 4, BUGS: 20 if scenario.reinforcements.table or scenario.free_play else 2},
        last_turn=None if scenario.missile else last_turn(play),
        templates=_templates(play, weapons),
        cards=_cards(play, scenario.events, scenario.items),
        left=_cards(play, state.events.sections, state.items.left),
    )

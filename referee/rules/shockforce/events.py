"""The event deck."""

from referee.engine.rulings import Ruling
from referee.rules.shockforce.attacks import Attacker
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.cards import draw_card, roll_for
from referee.rules.shockforce.drift import scatter_from
from referee.rules.shockforce.markers import place_marker
from referee.rules.shockforce.relief import all_mechs_are_in_play
from referee.rules.shockforce.scenario import read_card
from referee.rules.shockforce.ship import landing_point
from referee.rules.shockforce.state import Battle, Due
from referee.rules.shockforce.tankers import all_tankers_are_up
from referee.rules.shockforce.templates import bombard


def card_title(battle: Battle, name: str, *, with_roll: bool = False) -> str:
    effect, needs = read_card(name)
    title = battle.book.cards[effect].title
    return f"{title} {needs}+" if needs and with_roll else title


def card_face(battle: Battle, name: str) -> str:
    return f"{card_title(battle, name, with_roll=True)}\n{battle.book.cards[read_card(name).effect].does}"


def draw_event(battle: Battle) -> None:
    titles = {card: card_title(battle, card, with_roll=True) for card in battle.scenario.cards}
    never_last = battle.state.options["last-ship"] == "never-last"
    name = draw_card(battle, "event", battle.state.events, titles, _is_not_ship if never_last else None)
    battle.update(events=battle.state.events.without(name), card=name)
    effect, needs = read_card(name)
    battle.rule(Ruling(verdict=card_face(battle, name), rules=(f"{effect}-card",)), "card")
    if effect == "air":
        _owe(battle, Due(effect=effect, at=place_marker(battle, MI, "air strike")))
    elif effect == "shaking" and all_tankers_are_up(battle):
        battle.say("Every tanker is already in play, so the card is ignored.")
    elif effect == "shaking":
        _owe(battle, Due(effect=effect, at=place_marker(battle, BUGS, "shaking ground"), needs=needs))
    elif effect == "ship":
        _owe(battle, Due(effect=effect, at=landing_point(battle)))
    elif effect == "mech" and all_mechs_are_in_play(battle):
        battle.say("Every mech is already in play, so the card is ignored.")
    elif effect in ("vips", "psychic") or (effect == "mech" and roll_for(battle, "A mech", needs, "mech-card")):
        _owe(battle, Due(effect=effect))


def _is_not_ship(card: str) -> bool:
    return card != "ship"


def _owe(battle: Battle, due: Due) -> None:
    battle.update(due=(*battle.state.due, due))
    if due.at:
        battle.say(f"Its marker is at {due.at}.")


def air_strike(battle: Battle, due: Due) -> None:
    assert due.at
    who = Attacker("air", MI, "air", battle.book.weapons["air"].attack)
    bombard(battle, who, scatter_from(battle, "Air strike", due.at))

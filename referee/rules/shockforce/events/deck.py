"""The event deck."""

from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.geometry.points import Point
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.attacks import Attacker
from referee.rules.shockforce.combat.scatter import scatter_from
from referee.rules.shockforce.combat.templates import bombard
from referee.rules.shockforce.events.cards import draw_card, roll_for
from referee.rules.shockforce.events.markers import place_marker
from referee.rules.shockforce.events.relief import all_mechs_are_in_play
from referee.rules.shockforce.events.ship import landing_point
from referee.rules.shockforce.events.tankers import all_tankers_are_up
from referee.rules.shockforce.scenario import read_card
from referee.rules.shockforce.state import Due, ShockPlay


def card_title(play: ShockPlay, name: str, *, with_roll: bool = False) -> str:
    effect, needs = read_card(name)
    title = play.book.cards[effect].title
    return f"{title} {needs}+" if needs and with_roll else title


def card_face(play: ShockPlay, name: str) -> str:
    return f"{card_title(play, name, with_roll=True)}\n{play.book.cards[read_card(name).effect].does}"


def draw_event(play: ShockPlay) -> None:
    titles = {card: card_title(play, card, with_roll=True) for card in play.scenario.cards}
    never_last = play.state.options["last-ship"] == "never-last"
    name = draw_card(play, "event", play.state.events, titles, (lambda card: card != "ship") if never_last else None)
    play.update(events=play.state.events.without(name), card=name)
    effect, needs = read_card(name)
    play.rule(Ruling(verdict=card_face(play, name), rules=(f"{effect}-card",)), "card")
    if effect == "air":
        _add_due(play, Due(effect=effect, at=place_marker(play, MI, "air strike")))
    elif effect == "shaking" and all_tankers_are_up(play):
        play.say("Every tanker is already in play, so the card is ignored.")
    elif effect == "shaking":
        _add_due(play, Due(effect=effect, at=place_marker(play, BUGS, "shaking ground"), needs=needs))
    elif effect == "ship":
        _add_due(play, Due(effect=effect, at=landing_point(play)))
    elif effect == "mech" and all_mechs_are_in_play(play):
        play.say("Every mech is already in play, so the card is ignored.")
    elif effect in ("vips", "psychic") or (effect == "mech" and roll_for(play, MI, "A mech", needs, "mech-card")):
        _add_due(play, Due(effect=effect))


def _add_due(play: ShockPlay, due: Due) -> None:
    play.update(due=(*play.state.due, due))
    if due.at:
        announce(play, f"Put its marker at {due.at}.")


def air_strike(play: ShockPlay, marker: Point) -> None:
    who = Attacker("air", MI, "air", play.book.weapons["air"].attack)
    bombard(play, who, scatter_from(play, "Air strike", marker, MI))

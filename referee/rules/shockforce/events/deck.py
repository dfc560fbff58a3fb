"""The event deck."""

from referee.common.errors import Refusal
from referee.engine.merged import part_of
from referee.engine.parties import side_title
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


def card_titles(play: ShockPlay) -> dict[str, str]:
    return {card: card_title(play, card, with_roll=True) for card in play.scenario.cards}


def require_a_deck(play: ShockPlay) -> None:
    if not play.scenario.cards:
        raise Refusal("This scenario has no event deck. Type next for a new turn.")


def draw_event(play: ShockPlay) -> None:
    state = play.state
    may_be_last = (lambda card: card != "ship") if state.options["last-ship"] == "never-last" else None
    name = draw_card(play, "event", state.events, card_titles(play), may_be_last, on_top=state.next_card)
    play.update(events=state.events.without(name), next_card="")
    play_card(play, name)


def play_card(play: ShockPlay, name: str, marker: Point | None = None) -> None:
    """Makes it this turn's card. Its owner is asked where any marker goes, unless that is given."""
    play.update(card=name)
    play.data["card"] = card_title(play, name)
    effect, needs = read_card(name)
    play.rule(Ruling(verdict=card_face(play, name), rules=(f"{effect}-card",)), "card")
    if effect == "air":
        _add_due(play, Due(effect=effect, at=marker or place_marker(play, MI, effect)))
    elif effect == "shaking" and all_tankers_are_up(play):
        play.say("Every tanker is already in play, so the card is ignored.")
    elif effect == "shaking":
        _add_due(play, Due(effect=effect, at=marker or place_marker(play, BUGS, effect), needs=needs))
    elif effect == "ship":
        _add_due(play, Due(effect=effect, at=landing_point(play)))
    elif effect == "mech" and all_mechs_are_in_play(play):
        play.say("Every mech is already in play, so the card is ignored.")
    elif effect in ("vips", "psychic") or (effect == "mech" and roll_for(play, MI, "A mech", needs, "mech-card")):
        _add_due(play, Due(effect=effect))


def _add_due(play: ShockPlay, due: Due) -> None:
    play.update(due=(*play.state.due, due))
    if due.at and play.state.tracked:
        announce(play, f"Put its marker at {due.at}.")
    elif due.effect in ("air", "shaking"):
        announce(play, f"{side_title(play, MI if due.effect == 'air' else BUGS)}: put its marker anywhere.")


def air_strike(play: ShockPlay, marker: Point) -> None:
    who = Attacker("air", MI, "air", play.book.weapons["air"].attack)
    with part_of("air strike"):
        bombard(play, who, scatter_from(play, "Air strike", marker, MI))

"""Looking at the event deck, and correcting it."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from referee.chance.decks import Deck
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import on_the_table
from referee.engine.rulings import Ruling, mark
from referee.geometry.points import Point
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.events.cards import cards_called
from referee.rules.shockforce.events.deck import card_face, card_title, card_titles, play_card, require_a_deck
from referee.rules.shockforce.events.markers import MARKERS
from referee.rules.shockforce.scenario import Effect, read_card
from referee.rules.shockforce.state import ShockPlay

_CARD = r"[a-z][a-z-]*(?:\s+(?!turn)[a-z]+)*[1-6]?"
_SLOTS = {
    "CARD": Slot("an event card (air, shaking)", _CARD, words=lambda view: get_args(Effect)),
    "ROLL": Slot("the roll that it needs", r"[1-6]\+?", takes=(Sort.NUMBER,)),
    "MARKER": Slot("a card's marker (air, shaking)", "|".join(MARKERS), words=lambda view: MARKERS),
}


@command(Kind.LOOK, "card")
def card(play: ShockPlay) -> None:
    """This turn's event card, and where its marker is."""
    state = play.state
    play.data["card"] = card_title(play, state.card) if state.card else None
    if not state.card:
        play.say("No event card has been drawn this turn.")
        return
    effect = read_card(state.card).effect
    spots = [due.at for due in state.due if due.at and due.effect == effect and effect not in state.settled]
    lines = [card_face(play, state.card), *(f"Its marker is at {spot}." for spot in spots if state.tracked)]
    marks = tuple(mark("cross", spot) for spot in spots)
    play.rule(Ruling(verdict="\n".join(lines), rules=(f"{effect}-card",), marks=marks))


@command(Kind.LOOK, "deck")
def deck(play: ShockPlay) -> None:
    """The event cards that have been drawn and, in the umpire's view, those that are left."""
    events = play.state.events
    play.data["drawn"] = [card_title(play, name) for name in events.drawn]
    drawn = ", ".join(card_title(play, name, with_roll=True) for name in events.drawn)
    play.say(f"Drawn, oldest first: {drawn}." if drawn else "No event card has been drawn.")
    if not may_see(play.viewer, UMPIRE):
        return
    play.data["left"] = [card_title(play, name) for section in events.sections for name in sorted(section)]
    for number, section in enumerate(events.sections, start=1):
        if section:
            play.say(f"Left in section {number}: {_counted_out(play, section)}.", audience=UMPIRE)
    if play.state.next_card in events.left:
        play.say(f"Next: {card_title(play, play.state.next_card, with_roll=True)}.", audience=UMPIRE)
    if not events.left:
        play.say("None is left.", audience=UMPIRE)


def _counted_out(play: ShockPlay, cards: Iterable[str]) -> str:
    counts = Counter(card_title(play, name, with_roll=True) for name in sorted(cards))
    return listed(title if count == 1 else f"{title} x {count}" for title, count in counts.items())


def _one_of(play: ShockPlay, words: str, left: Deck) -> str:
    titles = card_titles(play)
    fits = cards_called(play, words, titles)
    if not (in_deck := [name for name in fits if name in left.left]):
        raise Refusal(f"Every {titles[fits[0]]} card has been drawn. Correct an earlier one with redraw and its turn.")
    if in_deck[1:]:
        raise Refusal(f"That could be {listed(fits, 'or')}. Say which.")
    return in_deck[0]


@command(
    Kind.CORRECTION,
    "stack none",
    "stack CARD [ROLL]",
    examples=["stack air", "stack shaking 5"],
    slots=_SLOTS,
    secret=True,
)
def stack(play: ShockPlay, card: str = "", roll: str = "") -> None:
    """Put a card on top of the event deck, in secret. `stack none` leaves the next to the shuffle."""
    require_a_deck(play)
    name = _one_of(play, f"{card} {roll}".strip(), play.state.events) if card else ""
    play.update(next_card=name)
    play.say(f"The next card is {card_title(play, name, with_roll=True) if name else 'left to the shuffle'}.")


@command(
    # As an order, it waits for the start of the turn to finish. A correction would apply to the turn before.
    Kind.ORDER,
    "redraw CARD [ROLL] [POINT] [turn turn:N]",
    examples=["redraw nothing", "redraw air 30,20", "redraw shaking 5 turn 3"],
    slots=_SLOTS,
)
def redraw(play: ShockPlay, card: str, roll: str = "", point: Point | None = None, turn: int | None = None) -> None:
    """Say which event card was really drawn. The wrong one goes back in the deck.

    The point is for its marker. For an earlier turn only the deck is corrected. What a wrong card has already
    brought stays on the table.
    """
    require_game_on(play)
    require_a_deck(play)
    state, drawn, whole = play.state, list(play.state.events.drawn), Deck(sections=play.scenario.events)
    turns_ago = 0 if turn is None else state.turn - turn
    place = len(drawn) - bool(state.card) - turns_ago
    if turns_ago < 0 or place < 0:
        raise Refusal(f"No card was drawn on turn {turn}. Type deck to see those that were.")
    name = _one_of(play, f"{card} {roll}".strip(), whole.less(drawn[:place] + drawn[place + 1 :]))
    drawn[place : place + 1] = [name]
    play.update(events=whole.less(drawn))
    if turns_ago:
        play.say(f"The card of turn {turn} was {card_title(play, name, with_roll=True)}.")
        return
    wrong = read_card(state.card).effect if state.card else ""
    was_at = next((due.at for due in state.due if due.effect == wrong and wrong in MARKERS), None)
    effect = read_card(name).effect
    play.update(
        due=tuple(due for due in state.due if due.effect != wrong),
        settled=tuple(step for step in state.settled if step != effect or effect == wrong),
    )
    play_card(play, name, on_the_table(play, point) if point else was_at)


@command(Kind.CORRECTION, "place MARKER POINT", examples=["place air 30,20"], slots=_SLOTS)
def place_marker(play: ShockPlay, marker: str, point: Point) -> None:
    """`place air`, `place shaking` and `place ship` move the marker of this turn's card."""
    state = play.state
    if marker in state.settled:
        raise Refusal(f"The {MARKERS[marker]} has been resolved. Correct what it did with place, revive or undo.")
    if not any(due.effect == marker for due in state.due):
        raise Refusal(f"No {MARKERS[marker]} marker is on the table. If the card was wrong, use redraw.")
    on_the_table(play, point)
    play.update(due=tuple(due.but(at=point) if due.effect == marker else due for due in state.due))
    play.rule(Ruling(verdict=f"Placed the {MARKERS[marker]} marker at {point}.", marks=(mark("cross", point),)))

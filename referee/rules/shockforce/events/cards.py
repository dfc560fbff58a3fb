"""Drawing an event or an item card, and rolling for what an event card may bring."""

import re
from collections.abc import Callable, Mapping

from referee.chance.decks import Deck
from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted, slug, suggestion
from referee.engine.audience import UMPIRE
from referee.engine.questions import Question, roll_question
from referee.engine.rulings import Ruling, rolled
from referee.engine.speech import pointed_out
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.speech import or_outcome, rolled_by
from referee.rules.shockforce.state import Figure, ShockPlay

_ROLL = re.compile(r"\bon (?:a )?([1-6])(?:(?:, ?[1-6])* or (?:6|more|better))?")
_WHO_DRAWS = {"as-dice": None, "program": True, "table": False}


def draw_card(
    play: ShockPlay,
    what: str,
    deck: Deck,
    titles: Mapping[str, str],
    may_be_last: Callable[[str], bool] | None = None,
    *,
    finder: Figure | None = None,
    on_top: str = "",
) -> str:
    """`titles` has every card that the deck began with, so that the question tells nothing of what is left."""

    def read(answer: str) -> str:
        fits = cards_called(play, answer, titles)
        left = [card for card in fits if card in deck.top_section] or [card for card in fits if card in deck.left]
        if not left:
            raise Refusal(f"Every {titles[fits[0]]} card has been drawn. Check the card, or undo an earlier draw.")
        if len(left) > 1:
            raise Refusal(f"That could be {listed(fits, 'or')}. Say which.")
        if left[0] not in (*deck.top_section, on_top):
            play.breach(f"{titles[left[0]]} is not in this section of the deck.", "events", cure="Check the card")
        return left[0]

    by_program = _WHO_DRAWS[play.state.options["cards"]]
    text = f"Umpire: draw the {what} card for turn {play.state.turn}."
    if finder:
        text = f"M.I.: draw an {what} card for {pointed_out(play, finder)}."
    return play.ask(
        Question(
            key=f"{what} card {len(deck.drawn) + 1}",
            text=f"{text} Which is it?",
            examples=sorted(titles)[:3],
            read=read,
            default=lambda: on_top if on_top in deck.left else deck.top_card(play.streams, what, may_be_last),
            claims=lambda verb, rest: "" if verb == "draw" and not finder else None,
            rolled=by_program,
            # A bot cannot draw from a real deck.
            owner=MI if finder and by_program is None else UMPIRE,
            words=sorted(titles),
        )
    )


def cards_called(play: ShockPlay, words: str, titles: Mapping[str, str]) -> list[str]:
    """Those that go by this name or title, in full or in short. `tanker on a 5 or 6` is `shaking 5`."""
    word = _plain(_ROLL.sub(lambda roll: roll[1], words))
    printed = {card: kind.in_full for card in titles if (kind := play.book.cards.get(card.partition("-")[0]))}
    fits = (
        [card for card in titles if word in (card, _plain(titles[card]))]
        or [card for card in titles if _abbreviates(word, card) or _abbreviates(word, _plain(titles[card]))]
        or [card for card in printed if len(word) > 3 and _abbreviates(word, _plain(f"{printed[card]} {card}"))]
    )
    if not fits:
        raise Malformed(f"There is no card {quoted(words)}. {suggestion(word, titles)}")
    return fits


def roll_for(play: ShockPlay, side: str, what: str, needs: int, rule: str, *, spoken: str = "") -> bool:
    """Whether a d6 rolls `needs` or more, or the players say that it did. If that is 0, there is no roll."""
    if not needs:
        return True
    roll, what = roll_question(play.streams, f"{what} on {needs}+", D6), spoken or what
    roll = rolled_by(play, side, roll, f"{what} on {needs}+", f"{D6.in_words}, for whether it comes")
    result = play.ask(or_outcome(roll, {"yes": True, "no": False}.get, ["yes", "no"], ["yes", "no"]))
    if isinstance(result, bool):
        comes, how, rolls = result, ", as declared", []
    else:
        comes, how, rolls = (
            result.total >= needs,
            f": rolled {result.total}, needing {needs}",
            [rolled(what, D6, result)],
        )
    verdict = f"{what} {'comes' if comes else 'does not come'}{how}."
    play.rule(Ruling(verdict=verdict, rules=(rule,), rolls=tuple(rolls)))
    return comes


def _plain(words: str) -> str:
    return slug(re.sub("[+:]|,(?![0-9])", " ", words).strip())


def _abbreviates(word: str, name: str) -> bool:
    """Whether each typed part starts a part of the name: `shak 5` for `shaking-ground-5`."""
    letters = word.rstrip("0123456789")
    typed = filter(None, [*letters.split("-"), word[len(letters) :]])
    return all(any(part.startswith(start) for part in name.split("-")) for start in typed)

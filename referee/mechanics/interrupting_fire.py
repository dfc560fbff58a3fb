"""Fire that interrupts an enemy's move: how its question is answered."""

from collections.abc import Callable, Collection, Mapping

from referee.common.errors import Refusal
from referee.engine.commands.grammar import Form, Slot
from referee.engine.commands.names import find_party
from referee.engine.commands.slots import SLOTS, WHO
from referee.engine.play import AnyPlay

PASSES = ("pass", "no", "none")


def answer_forms(tail: str, slots: Mapping[str, Slot]) -> list[Form]:
    """Who fires, and perhaps at whom, followed by any of the tail's words."""
    others = "|".join([*(group.split()[0] for group in tail.strip("[]").split("] [")), slots["RESULT"].pattern])
    party = Slot("a unit that can fire", rf"(?!(?:{others})(?:\s|$)){WHO}", find_party)
    return [Form(f"{who} {tail}", {**SLOTS, **slots, "PARTY": party}) for who in ("", "all", "parties:PARTY...")]


def claiming(
    play: AnyPlay, verbs: Collection[str], units: Collection[str], *, only_at: str = ""
) -> Callable[[str, str], str | None]:
    """`fire d w1` is an answer when d is listed. Any other of the verbs names the weapon.

    With `only_at`, fire at any other unit is an order of its own.
    """

    def claims(verb: str, words: str) -> str | None:
        if verb not in verbs or not words:
            return None
        targets = {word.partition(".")[0] for word in words.lower().split()[1:2]} & play.known.units.keys()
        if only_at and targets - {only_at}:
            return None
        try:
            firer = find_party(play, words.split()[0].lower())
        except Refusal:
            return None
        return words + (f" with {verb}" if verb != "fire" else "") if firer.models[0].unit in units else None

    return claims

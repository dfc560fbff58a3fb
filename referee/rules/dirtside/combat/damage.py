"""What a draw of chits does to its target, and how likely each result is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from referee.chance.chits import MOST_CHITS, Chit, Pot
from referee.common.errors import Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.book import Book
from referee.rules.dirtside.book import DirtBook

ALL_COLOURS = ("red", "yellow", "green")


class Draw(NamedTuple):
    """One hit, ready for the pot."""

    chits: int
    valid: tuple[str, ...]
    armour: int
    scale: float = 1
    infantry: bool = False
    ignores_firer: bool = False
    soft: bool = False
    """Small arms on a vehicle with no armour: `armour` is the total that destroys it, and specials count."""
    structure: bool = False

    def __str__(self) -> str:
        colours = "all colours" if len(self.valid) == len(ALL_COLOURS) else "+".join(self.valid)
        scale = {1.0: "", 2.0: " doubled", 0.5: " halved"}.get(self.scale, f" x{self.scale:g}")
        needs = self.armour if self.infantry or self.soft else f"armour {self.armour}"
        return f"{counted(self.chits, 'chit')}, {colours}{scale} v {needs}"

    @property
    def in_words(self) -> str:
        """To follow "draw"."""
        colours = "all colours" if len(self.valid) == len(ALL_COLOURS) else listed(self.valid)
        scale = {1.0: "", 2.0: ", doubled", 0.5: ", halved"}.get(self.scale, f", times {self.scale:g}")
        if self.structure:
            effect = f"more than {self.armour} ruins it"
        elif self.infantry or self.soft:
            effect = f"{self.armour} or more kills"
        else:
            effect = f"exactly {self.armour} damages, more destroys"
        return f"{counted(self.chits, 'chit')}, counting {colours}{scale}: {effect}"

    def total(self, drawn: Sequence[Chit]) -> float:
        return self.scale * sum(chit.value or 0 for chit in drawn if chit.kind in self.valid)


@dataclass(frozen=True, slots=True)
class Harm:
    kill: bool = False
    damaged: bool = False
    immobilised: bool = False
    systems_down: bool = False
    firer_down: bool = False
    boom: bool = False

    def __str__(self) -> str:
        if self.kill or self.firer_down:
            return "destroyed" if self.kill else "void"
        effects = {"damaged": self.damaged, "immobilised": self.immobilised, "systems down": self.systems_down}
        return listed(word for word, true in effects.items() if true) if any(effects.values()) else "no effect"


def harm_of(draw: Draw, drawn: Sequence[Chit]) -> Harm:
    total, specials = draw.total(drawn), {chit.kind for chit in drawn if chit.value is None}
    if draw.infantry:
        return Harm(kill=total >= draw.armour)
    if draw.structure:
        return Harm(kill="boom" in specials or total > draw.armour)
    if "firer" in specials and not draw.ignores_firer:
        return Harm(firer_down=True)
    if "boom" in specials or total > draw.armour or (draw.soft and total == draw.armour):
        return Harm(kill=True, boom="boom" in specials)
    # Specials alone make no total, so they do not equal even an armour of 0.
    damaged = total == draw.armour and any(chit.value is not None for chit in drawn)
    return Harm(damaged=damaged, immobilised="mobility" in specials, systems_down="target" in specials)


@cache
def harm_odds(pot: Pot, draw: Draw) -> dict[Harm, Fraction]:
    """Found by applying `harm_of` to every possible draw."""

    def worth(chit: Chit) -> object:
        if chit.value is None:
            return chit.kind
        return chit.value if chit.kind in draw.valid else 0

    odds: dict[Harm, Fraction] = defaultdict(Fraction)
    for drawn, chance in pot.draws(draw.chits, worth):
        odds[harm_of(draw, drawn)] += chance
    return dict(odds)


@cache
def chances(pot: Pot, draw: Draw) -> dict[str, Fraction]:
    """These can add up to more than 1: damaged, immobilised and systems down can come together."""
    odds = harm_odds(pot, draw)
    results = ("kill", "damaged", "immobilised", "systems_down", "firer_down")
    each = {
        name: sum((chance for harm, chance in odds.items() if getattr(harm, name)), Fraction(0)) for name in results
    }
    return {**each, "none": odds.get(Harm(), Fraction(0))}


def hit_odds(
    book: Book, chits: int, valid: str, armour: int, scale: float, infantry: bool = False
) -> tuple[str, dict[str, Fraction]]:
    """One hit, as asked for on the command line: the hit in words, and its chances."""
    assert isinstance(book, DirtBook)
    words = [word for word in re.split(r"[\s,+]+", valid.lower()) if word]
    if unknown := [word for word in words if not any(name.startswith(word) for name in (*ALL_COLOURS, "all"))]:
        raise Refusal(f"There is no colour {quoted(unknown[0])}. Choose from red, yellow and green, or say all.")
    for sound, fault in (
        (bool(words), "No colour is valid. Choose from red, yellow and green, or say all."),
        (1 <= chits <= MOST_CHITS, f"A hit cannot draw {chits} chits. Give 1 to {MOST_CHITS}."),
        (0 <= armour <= 100, f"There is no armour {armour}. Give 0 to 100."),
        (armour > 0 or not infantry, "A team needs a total of 1 or more. Give 3 for militia, 4 line or 5 powered."),
        (0 < scale <= 100, f"Chits cannot be multiplied by {scale:g}. Give a scale above 0, and up to 100."),
    ):
        if not sound:
            raise Refusal(fault)
    colours = tuple(colour for colour in ALL_COLOURS if any(colour.startswith(w) or "all".startswith(w) for w in words))
    draw = Draw(chits, colours, armour, scale, infantry)
    return str(draw), chances(book.rules.chits.pot, draw)

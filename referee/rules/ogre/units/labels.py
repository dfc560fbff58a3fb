"""Naming pieces in replies, and marking hexes on the map."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.common.wording import agreeing, counted, listed
from referee.engine.parties import numbered
from referee.engine.rulings import Mark, MarkKind, Ruling, Tone, mark
from referee.engine.speech import announce, kind_named
from referee.geometry.hexes import ACROSS, Hex
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import by_unit, cargo, distinct, profile, stacks


def label(play: OgrePlay, pieces: Iterable[Piece]) -> str:
    """A unit's name if all of it is meant, and otherwise its squads."""
    return listed(
        unit if {p.name for p in play.state.on_table(unit)} <= {p.name for p in some} else numbered(some)
        for unit, some in by_unit(distinct(pieces)).items()
    )


def subject(play: OgrePlay, pieces: Sequence[Piece], singular: str, plural: str) -> str:
    """Their label, with the verb that suits it. A whole unit is singular."""
    return agreeing(label(play, pieces), singular, plural)


def _kind(play: OgrePlay, piece: Piece) -> str:
    if piece.covered:
        return "covered counter"
    return "infantry" if profile(play, piece).is_squad else kind_named(play, piece.profile)


def in_hex(piece: Piece) -> str:
    return f" in {piece.hex}" if piece.hex else ""


def described(play: OgrePlay, pieces: Sequence[Piece]) -> str:
    """One counter, or squads that are together: `the heavy tank h1`. No counter has its name printed on it."""
    return f"the {_kind(play, pieces[0])} {label(play, pieces)}"


def pointed_out(play: OgrePlay, pieces: Iterable[Piece]) -> str:
    """`the heavy tank in 0818 (h1) and the infantry in 0917 (i1)`."""
    found = stacks(play, distinct(pieces))
    return listed(f"the {_kind(play, some[0])}{in_hex(some[0])} ({label(play, some)})" for some in found)


class Effect(NamedTuple):
    """Something that has happened to a piece, in words that start with its name."""

    piece: Piece
    words: str


def in_words(play: OgrePlay, effects: Iterable[Effect]) -> str:
    """A sentence that says where each is and what it is, once. Empty if there are none."""
    clauses, hex, known = [], "", set[str]()
    for piece, words in effects:
        where = f"in {piece.hex}, " if piece.hex not in ("", hex) else ""
        clauses.append(f"{where}{words}" if piece.unit in known else f"{where}the {_kind(play, piece)} {words}")
        hex, known = piece.hex, known | {piece.unit}
    sentence = "; ".join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}." if sentence else ""


def report_effects(play: OgrePlay, effects: Sequence[Effect], ruling: Ruling, audience: str = "") -> None:
    """The ruling's verdict is the detail, and follows what came of it."""
    ruling = ruling.but(verdict=f"{in_words(play, effects) or 'No effect.'} {ruling.verdict}".strip())
    if effects:
        announce(play, ruling, "loss", audience)
    else:
        play.rule(ruling, "plain", audience)


def so_many(count: int, part: str) -> str:
    return counted(count, "tread") if part == TREADS else f"{count} {part}"


def with_its_cargo(play: OgrePlay, carrier: Piece) -> str:
    return f", with {label(play, riders)}" if (riders := cargo(play, carrier)) else ""


def mix_in_words(mix: Sequence[str]) -> str:
    return " ".join(f"{mix.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(mix))


def mix_named(play: OgrePlay, mix: Sequence[str]) -> str:
    """To be read aloud: `2 GEVs and 1 heavy tank`."""
    return listed(f"{mix.count(name)} {kind_named(play, name, mix.count(name))}" for name in dict.fromkeys(mix))


def marked(play: OgrePlay, kind: MarkKind, *hexes: Hex, label: str = "") -> Mark:
    return mark(kind, *map(play.board.grid.centre, hexes), label=label)


def blast_mark(play: OgrePlay, hex: Hex, reach: int) -> Mark:
    return mark("template", play.board.grid.centre(hex), radius=reach * ACROSS)


def report_in(play: OgrePlay, hex: Hex, verdict: str, *rules: str, tone: Tone = "plain") -> None:
    """Gives a ruling, and marks the hex where it happened, if that is on the map."""
    play.rule(Ruling(verdict=verdict, rules=rules, marks=(marked(play, "victim", hex),) if hex else ()), tone)


def rolls_in_words(totals: Iterable[int], between: str = " ") -> str:
    """For the middle of a verdict: `, rolls 3 5`. Empty if no die was rolled."""
    dice = between.join(str(total) for total in totals if total)
    return f", rolls {dice}" if dice else ""

"""Naming pieces in replies, and marking hexes on the map."""

from collections.abc import Iterable, Sequence

from referee.common.wording import agreeing, listed
from referee.engine.parties import numbered
from referee.engine.rulings import Mark, MarkKind, Ruling, Tone, mark
from referee.geometry.hexes import ACROSS, Hex
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import by_unit, cargo, distinct


def label(play: OgrePlay, pieces: Iterable[Piece]) -> str:
    """A unit's name if all of it is meant, and otherwise its squads."""
    return listed(
        unit if {p.name for p in play.state.on_table(unit)} <= {p.name for p in some} else numbered(some)
        for unit, some in by_unit(distinct(pieces)).items()
    )


def subject(play: OgrePlay, pieces: Sequence[Piece], singular: str, plural: str) -> str:
    """Their label, with the verb that suits it. A whole unit is singular."""
    return agreeing(label(play, pieces), singular, plural)


def with_its_cargo(play: OgrePlay, carrier: Piece) -> str:
    return f", with {label(play, riders)}" if (riders := cargo(play, carrier)) else ""


def mix_in_words(mix: Sequence[str]) -> str:
    return " ".join(f"{mix.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(mix))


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

"""Correcting what a counter has done and suffered, and what its record sheet has left."""

from collections.abc import Mapping, Sequence
from functools import partial

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.parties import numbered, side_title
from referee.engine.rulings import Ruling
from referee.mechanics.markers import Counter, Marker, Switch, item_commands, marker_commands, on_models
from referee.rules.ogre.badlands.covers import names_a_covered_unit, uncover
from referee.rules.ogre.combat.damage import destroy_if_wrecked, disable, loss_marks
from referee.rules.ogre.setup.corrections import kill
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import FRESH, Loss, OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, label, mix_named, report_effects, so_many, subject
from referee.rules.ogre.units.pieces import is_infantry, is_ogre, profile, rank_and_file_first
from referee.rules.ogre.units.record_sheets import built_with, parts_left, speed, weapons
from referee.rules.ogre.vocabulary import WORDS, part_called

_SQUAD = ("squad", "squads")


def _require_a_vehicle(play: OgrePlay, piece: Piece) -> None:
    if piece.covered:
        return
    if is_ogre(play, piece):
        play.breach("An Ogre is never disabled.", "ogres", cure="Use record for its damage")
    elif is_infantry(play, piece):
        play.breach("Infantry are never disabled.", "infantry", cure="Use lose for a squad that is lost")


def _disabled(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    if not on:
        play.change_all(pieces, disabled=0, bogged=False)
        return
    for piece in pieces:
        _require_a_vehicle(play, piece)
        disable(play, piece)


def _bogged(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    for piece in pieces if on else ():
        _require_a_vehicle(play, piece)
    play.change_all(pieces, bogged=on, hazard=False)


def _recovered(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    _disabled(play, pieces, not on)
    if on:
        play.change_all(pieces, stuck=False)


def _moved(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    for piece in pieces:
        play.change(piece, spent=speed(play, piece) if on else 0, off_road=on, halted=False)


def _fired(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    for piece in pieces:
        play.change(piece, fired=weapons(play, piece) if on else {}, sprayed=())


def _fresh(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    """A GEV is given back the move of the phase that the turn has reached."""
    for piece in pieces:
        fresh = FRESH | {"second": piece.second and play.state.phase == "second"}
        play.change(piece, **fresh if on else {"idle": True})


def _covered(play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    if not on:
        uncover(play, pieces)
    elif strangers := [piece for piece in pieces if not army_of(play, play.side(piece)).covered]:
        raise Refusal(f"{side_title(play, play.side(strangers[0]))} has no covers in this scenario. Name a defender.")
    else:
        play.change_all(pieces, covered=True)


def _opposite(switch: Switch) -> Marker:
    return Marker(lambda play, pieces, on: switch(play, pieces, not on))


def _number(field: str, most: int) -> Counter:
    return Counter(lambda play, pieces, number: play.change_all(pieces, **{field: number}), 0, most)


def _recovery(play: OgrePlay, pieces: Sequence[Piece], turns: int) -> None:
    _disabled(play, pieces, bool(turns))
    play.change_all(pieces, disabled=turns)


_MARKERS: Mapping[str, Marker | Counter] = {
    "disabled": Marker(_disabled),
    "stuck": on_models("stuck"),
    "bogged": Marker(_bogged),
    "recovered": Marker(_recovered),
    "moved": Marker(_moved),
    "fired": Marker(_fired),
    "halted": on_models("halted"),
    "shaken": on_models("idle"),
    "fresh": Marker(_fresh),
    "covered": Marker(_covered),
    "uncovered": _opposite(_covered),
    "spent": _number("spent", 20),
    "rams": _number("rams", 9),
    "recovery": Counter(_recovery, 0, 2),
    "wave": _number("wave", 9),
}
_ABOUT_MARKERS = """\
They are disabled, stuck, bogged (disabled by terrain), moved, fired, halted, shaken (nothing more this turn) and
covered. `recovered` and `uncovered` take those off, and `fresh` gives back this turn's move and shots. With a number:
movement points `spent`, `rams` made, the `wave` that it belongs to, and `recovery`, which is how many of its turns
must begin before it recovers."""


# Record sheets


def _sheet_of(play: OgrePlay, who: Sequence[Piece]) -> tuple[Piece, dict[str, int]]:
    piece = who[0]
    if len(who) > 1:
        raise Refusal(f"A record sheet is for one counter. Name just one, such as {piece.name}.")
    if piece.covered or not (built := built_with(play, piece)):
        raise Refusal(f"{piece.unit} has no record sheet. Name an Ogre.")
    return piece, built


def _set_left(play: OgrePlay, piece: Piece, part: str, left: int, credit: str = "") -> bool:
    """Returns whether that wrecks it. The earliest losses keep their credit, and any more are `credit`'s."""
    built = built_with(play, piece)[part]
    if not 0 <= left <= built:
        raise Refusal(f"{piece.unit} is built with {so_many(built, part)}. Give a number from 0 to that.")
    losses, missing = list[Loss](), built - left
    for loss in (*piece.losses, Loss(part=part, count=missing, credit=credit)):
        if loss.part == part:
            loss = loss.but(count=min(loss.count, missing))
            missing -= loss.count
        losses.append(loss)
    return destroy_if_wrecked(play, play.change(piece, losses=tuple(loss for loss in losses if loss.count)), credit)


@command(
    Kind.CORRECTION,
    "record WHO PART left:N [for SIDE]",
    "record WHO PART used shots:N",
    "record CLIFF left:N",
    examples=["record o1 treads 30", "record o1 main 0", "record o1 secondary used 2"],
    slots=WORDS,
    secret=names_a_covered_unit,
)
def record(
    play: OgrePlay,
    who: Sequence[Piece] = (),
    part: str = "",
    left: int = 0,
    *,
    side: str = "",
    shots: int | None = None,
    cliff: str = "",
) -> None:
    """Set how many of a part are left on a record sheet. Parts that are given back take their points with them.

    New losses score for nobody, unless `for` names a side. `used` gives how many of a weapon have fired this turn.
    For a cliff, the number is the structure points that it has left.
    """
    if cliff:
        _record_cliff(play, cliff, left)
        return
    piece, built = _sheet_of(play, who)
    part = part_called(part, built)
    if shots is None:
        wrecked = _set_left(play, piece, part, left, side)
        play.say(f"{piece.unit} has {so_many(left, part)}{', and is destroyed' if wrecked else ''}.")
        return
    if not 0 <= shots <= (most := parts_left(play, piece)[part] if play.book.weapons[part].attack else 0):
        raise Refusal(f"{piece.unit} has {so_many(most, part)} that can fire. Give a number from 0 to that.")
    fired = {name: count for name, count in {**piece.fired, part: shots}.items() if count}
    play.change(piece, fired=fired, sprayed=() if play.book.weapons[part].anti_personnel else piece.sprayed)
    play.say(f"{piece.unit} has fired {so_many(shots, part)} this turn.")


def _record_cliff(play: OgrePlay, cliff: str, left: int) -> None:
    whole = play.book.rules.making_slopes.structure
    if not play.board.cliff(*cliff.split("/")):
        raise Refusal(f"There is no cliff at {cliff}. Name the hexes on either side of one.")
    if not 1 <= left <= whole:
        raise Refusal(f"A cliff has 1 to {whole} structure points. For one that has fallen, use terrain slope.")
    play.update(cliffs={**play.state.cliffs, cliff: whole - left})
    play.say(f"The cliff {cliff} has {counted(left, 'structure point')}.")


def _switch_part(part: str, play: OgrePlay, pieces: Sequence[Piece], on: bool) -> None:
    """Of several squads, the first that it makes a difference to."""
    sheets = [piece for piece in pieces if not piece.covered and part in built_with(play, piece)]
    if not sheets:
        raise Refusal(
            f"{subject(play, pieces, 'has', 'have')} no {part} on a record sheet. Use change for another type."
        )
    able = (each for each in sheets if parts_left(play, each)[part] != (built_with(play, each)[part] if on else 0))
    if not (piece := next(able, None)):
        trouble = f"lost no {part}" if on else f"no {part} left"
        raise Refusal(f"{subject(play, sheets, 'has', 'have')} {trouble}. Type state {sheets[0].unit} to see.")
    _set_left(play, piece, part, parts_left(play, piece)[part] + (1 if on else -1))


def _parts(play: OgrePlay) -> dict[str, Switch]:
    return {part: partial(_switch_part, part) for part in play.book.weapons}


# Squads


def _read_squad(play: OgrePlay, text: str) -> str:
    """A profile, or nothing for any squad."""
    if text in _SQUAD:
        return ""
    kinds = [name for name, kind in play.book.profiles.items() if kind.is_squad]
    if text not in kinds:
        raise Refusal(
            f"{text} is no kind of squad. Choose {listed(['squad', *kinds], 'or')}, or use record for a part."
        )
    return text


@command(
    Kind.CORRECTION,
    "lose WHO [count:N] [kind:SQUAD]",
    examples=["lose i1 squad", "lose i1 2 squads"],
    slots={**WORDS, "SQUAD": Slot("squads, or their type", NAME, _read_squad, lambda view: view.words["squad"])},
)
def lose(play: OgrePlay, who: Sequence[Piece], count: int = 1, kind: str = "") -> None:
    """Take squads off an infantry unit, as destroyed by the enemy. Ordinary squads go first, unless a type is named."""
    uncover(play, who)
    squads = [play.latest(p) for p in who if profile(play, p).is_squad and kind in ("", p.profile)]
    if not 0 < count <= len(squads):
        has = f"{subject(play, who, 'has', 'have')} {counted(len(squads), f'{kind} squad'.strip())}"
        raise Refusal(f"{has}. {'Give a number from 1 to that' if squads else 'Use remove for a whole counter'}.")
    lost, name = rank_and_file_first(play, squads)[:count], label(play, who)
    which = f"{numbered(lost)}: {mix_named(play, [squad.profile for squad in lost])}"
    for squad in lost:
        kill(play, squad)
    effect = Effect(lost[0], f"{name} loses {counted(count, 'squad')} ({which}), leaving {len(who) - count}")
    report_effects(play, [effect], Ruling(verdict="", rules=("infantry",), marks=loss_marks(play, lost)))


COMMANDS = [
    lose,
    record,
    *marker_commands(_MARKERS, _ABOUT_MARKERS, "h1 disabled", "h1 recovered", "h1 spent 2", who=WORDS["WHO"]),
    *item_commands(
        _parts, "It is one part of its record sheet that it has fired or lost.", "o1 missile", who=WORDS["WHO"]
    ),
]

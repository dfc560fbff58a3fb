"""Commands that make the laptop agree with the map. They spend no move and no shot."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, new_name
from referee.engine.commands.rights import keeper_in_set_up
from referee.engine.forces import require_profile, squad_of
from referee.engine.parties import side_of
from referee.engine.state import REMOVED
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.covers import is_covered_set_up, names_a_covered_unit, starts_covered, uncover
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.damage import destroy, remove_from_play
from referee.rules.ogre.state import OgrePlay, OgreState, Piece
from referee.rules.ogre.units.labels import label, mix_named, report_in, subject
from referee.rules.ogre.units.new_units import can_share_a_unit, recruit
from referee.rules.ogre.units.pieces import cargo
from referee.rules.ogre.units.positions import has_room, is_crater, no_room, others_in, set_down
from referee.rules.ogre.vocabulary import WORDS


def _side_for(play: OgrePlay, unit: str, profile: str) -> str:
    """The unit's own; or else the one side that has such counters; or else the profile's usual one."""
    if unit in play.state.units:
        return play.state.units[unit].side
    having = [side for side in play.sides if any(piece.profile == profile for piece in side_of(play, side))]
    usual = play.book.profiles[profile].side
    if usual not in play.sides and len(having) != 1:
        raise Refusal(f"Say whose it is. End with for and a side: {listed(play.sides, 'or')}.")
    return usual if usual in play.sides else having[0]


def killer_of(play: OgrePlay, piece: Piece) -> str:
    """Who scores for a loss that the umpire declares: the side whose turn it is, or else the only enemy."""
    others = [side for side in play.state.seats if side != play.side(piece)]
    return play.state.up if play.state.up in others else others[0] if len(others) == 1 else ""


def kill(play: OgrePlay, model: Piece) -> None:
    destroy(play, [model], killer_of(play, model))


def _stand(play: OgrePlay, pieces: Sequence[Piece], hex: Hex) -> None:
    """Where a counter is covered, any other piece counts as in the way: the true stacking would give it away."""
    kind = play.book.profiles[pieces[0].profile]
    there = others_in(play, hex, pieces)
    unseen = not play.insider and any(piece.covered for piece in (*pieces, *there))
    if is_crater(play, hex) and not kind.frail:
        play.breach(f"{hex} is a crater.", CRATER, cure="Choose another hex")
    if there if unseen else not has_room(play, hex, pieces):
        play.breach(no_room(play, hex, pieces), "stacking", cure="Choose another hex")
    set_down(play, pieces, hex)


def _is_under_a_cover(play: OgrePlay, words: str) -> bool:
    return is_covered_set_up(play, words) or names_a_covered_unit(play, words)


@command(
    Kind.CORRECTION,
    "add UNIT PROFILE [HEX] [for SIDE]",
    examples=["add h9 hvy 0808", "add i20 platoon 0707", "add o2 mk3", "add g9 gev"],
    slots=WORDS,
    secret=_is_under_a_cover,
)
def add(play: OgrePlay, unit: str, profile: str, hex: Hex = "", side: str = "") -> None:
    """Add a counter, a squad or a platoon, making the unit if it is new. With no hex, it waits off the map."""
    if unit not in play.known.units:
        new_name(play, unit)
    mix, state = squad_of(play, profile).models, play.state
    if not state.turn and unit in state.units and not state.on_table(unit):
        # A unit that was removed during set-up starts afresh.
        play.update(
            units={name: other for name, other in state.units.items() if name != unit},
            models={name: piece for name, piece in state.models.items() if piece.unit != unit},
        )
    everyone = [*(piece.profile for piece in play.state.on_table(unit)), *mix]
    if not can_share_a_unit(play, everyone):
        raise Refusal(f"Only squads can share a unit, and {unit} exists. Choose a new name.")
    if side and unit in play.state.units and (owner := play.state.units[unit].side) != side:
        raise Refusal(f"{unit} belongs to {owner}. Choose a new name.")
    side = side or _side_for(play, unit, mix[0])
    covered = not state.turn and starts_covered(play, side, mix[0])
    pieces = recruit(play, side, unit, mix, covered=covered)
    if hex:
        _stand(play, pieces, hex)
    play.say(f"Added {unit}, {mix_named(play, mix)}, {f'in {hex}' if hex else 'off the map'}.")


@command(
    Kind.CORRECTION,
    "place WHO HEX",
    "place WHO off [by entry:HEX]",
    aliases=["p"],
    examples=["place h1 0808", "place o1 off"],
    slots=WORDS,
    by=keeper_in_set_up,
)
def place(play: OgrePlay, who: Sequence[Piece], hex: Hex = "", entry: Hex = "") -> None:
    """Put units or squads in the hex where they really are, or off the map to wait, to come on `by` a hex."""
    if hex:
        _stand(play, who, hex)
    else:
        play.change_all((rider for piece in who for rider in cargo(play, piece)), hex="")
        play.change_all(who, hex="", carrier="")
    if entry:
        play.change_all(who, entry=entry, held_entry="")
    where = f"in {hex}" if hex else f"off the map, to come on by {entry}" if entry else "off the map"
    report_in(play, hex, f"Placed {label(play, who)} {where}.")


@command(
    Kind.CORRECTION, "remove WHO [killed]", aliases=["x"], examples=["remove h1", "remove i1.3 killed"], slots=WORDS
)
def remove(play: OgrePlay, who: Sequence[Piece], killed: bool = False) -> None:
    """Take units or squads out of the game. It scores nothing, unless `killed` says that the enemy did it."""
    name = label(play, who)
    if killed:
        uncover(play, who)
    for piece in who:
        if killed:
            kill(play, piece)
        else:
            remove_from_play(play, [piece], REMOVED)
    play.say(f"Removed {name}{', destroyed by the enemy' if killed else ''}.")


@command(Kind.CORRECTION, "revive who:FALLEN [HEX]", examples=["revive h1", "revive i1.3 0808"])
def revive(play: OgrePlay, who: Party[Piece], hex: Hex = "") -> None:
    """Bring units or squads back, where they fell or in a hex. Any points for them are taken back."""
    pieces = [play.change(piece, fate=None) for piece in who.models]
    for piece in pieces:
        if piece.carrier and play.state.models[piece.carrier].fate:
            play.change(piece, carrier="")
        elif piece.carrier:
            play.change(piece, hex=play.state.models[piece.carrier].hex, at=play.state.models[piece.carrier].at)
    if hex:
        _stand(play, pieces, hex)
    where = dict.fromkeys(play.latest(piece).hex or "off the map" for piece in pieces)
    play.say(f"Revived {label(play, pieces)}: {listed(where)}.")


@command(Kind.CORRECTION, "change WHO PROFILE", examples=["change i1.1 hwt"], slots=WORDS, secret=_is_under_a_cover)
def change(play: OgrePlay, who: Sequence[Piece], profile: str) -> None:
    """Give a counter or a squad another profile, with a clean record sheet."""
    require_profile(play, profile)
    if any(len(play.state.on_table(p.unit)) > 1 for p in who) and not play.book.profiles[profile].is_squad:
        raise Refusal(f"Only squads can share a unit. Use remove, and then add the {profile}.")
    play.change_all(who, profile=profile, losses=())
    play.say(f"{subject(play, who, 'is', 'are')} now {profile}.")


def follow_names(play: OgrePlay, before: OgreState) -> None:
    """A carrier that is renamed keeps its passengers."""
    if orphans := [piece for piece in play.state.models.values() if piece.carrier not in ("", *play.state.models)]:
        same_number = len(before.models) == len(play.state.models)
        renamed = dict(zip(before.models, play.state.models, strict=True)) if same_number else {}
        play.change_each({piece.name: {"carrier": renamed.get(piece.carrier, "")} for piece in orphans})


COMMANDS = [add, place, remove, revive, change]

"""What must be brought up to date after any order or correction."""

from referee.rules.dirtside.movement.carrying import follow_carriers
from referee.rules.dirtside.scenery.fires import follow_fires
from referee.rules.dirtside.scoring import check_sudden_victory
from referee.rules.dirtside.state import DirtPlay, DirtState
from referee.rules.dirtside.turn.objectives import deal_markers
from referee.rules.dirtside.underground.consistency import follow_names, keep_in_tunnels, keep_on_the_table
from referee.rules.dirtside.underground.discovery import make_discoveries
from referee.rules.dirtside.underground.held_by_workers import note_contacts
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import follow_holes, join_holes
from referee.rules.dirtside.underground.numbering import fix_seen_numbers
from referee.rules.dirtside.units.brains import share_command
from referee.rules.dirtside.units.elements import change_unit
from referee.rules.dirtside.units.integrity import Chain, integrity_ruling


def follow_changes(play: DirtPlay, before: DirtState) -> None:
    follow_names(play, before)
    keep_on_the_table(play)
    # A whole new network reuses the holes' names, but nothing has been moved.
    if play.state.holes != before.holes and play.state.tunnels == before.tunnels:
        follow_holes(play, before)
    if (play.state.holes, play.state.tunnels) != (before.holes, before.tunnels):
        join_holes(play)
    follow_carriers(play, before)
    keep_in_tunnels(play, before)
    follow_fires(play, before)
    deal_markers(play)
    share_command(play)
    if play.state.turn:
        make_discoveries(play)
        note_contacts(play, before)
    fix_seen_numbers(play)
    check_sudden_victory(play)


def warn_of_disorder(play: DirtPlay, seen_before: DirtState) -> None:
    """Warns of each unit that has just been left disorganised, so far as the players can see."""
    was = seen_before.by_unit()
    for name, unit in play.public.by_unit().items():
        old = was.get(name, [])
        if [(e.name, e.at, e.immobilised) for e in old] == [(e.name, e.at, e.immobilised) for e in unit]:
            continue
        if not Chain(play, unit).breaks:
            change_unit(play, name, dropped=False)
        elif not (play.state.units[name].dropped and not any(element.activated for element in unit)):
            announce(play, integrity_ruling(play, unit), tone="warning")

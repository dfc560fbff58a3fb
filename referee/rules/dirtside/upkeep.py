"""All that follows from a change to the table, whether an order or a correction made it."""

from referee.rules.dirtside.brains import share_command
from referee.rules.dirtside.carrying import follow_carriers
from referee.rules.dirtside.contact import note_contacts
from referee.rules.dirtside.discovery import look_about
from referee.rules.dirtside.elements import change_unit
from referee.rules.dirtside.integrity import Chain, integrity_ruling
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.network import follow_holes, join_holes
from referee.rules.dirtside.objectives import deal_markers
from referee.rules.dirtside.refitting import follow_names, keep_on_the_table, rehouse
from referee.rules.dirtside.scoring import check_sudden_victory
from referee.rules.dirtside.state import Battle, DirtState


def keep_up(battle: Battle, before: DirtState) -> None:
    follow_names(battle, before)
    keep_on_the_table(battle)
    # A whole new network reuses the holes' names, but nothing has been moved.
    if battle.state.holes != before.holes and battle.state.tunnels == before.tunnels:
        follow_holes(battle, before)
    if (battle.state.holes, battle.state.tunnels) != (before.holes, before.tunnels):
        join_holes(battle)
    follow_carriers(battle, before)
    rehouse(battle, before)
    deal_markers(battle)
    share_command(battle)
    if battle.state.turn:
        look_about(battle)
        note_contacts(battle, before)
    check_sudden_victory(battle)


def flag_disorder(battle: Battle, seen_before: DirtState) -> None:
    """Warns of each unit that has just been left disorganised, so far as the players can see."""
    was = seen_before.by_unit()
    for name, unit in battle.public.by_unit().items():
        old = was.get(name, [])
        if [(e.name, e.at, e.immobilised) for e in old] == [(e.name, e.at, e.immobilised) for e in unit]:
            continue
        if not Chain(battle, unit).breaks:
            change_unit(battle, name, dropped=False)
        elif not (battle.state.units[name].dropped and not any(element.activated for element in unit)):
            announce(battle, integrity_ruling(battle, unit), tone="warning")

"""Whether the forces and their set-up keep to the rules, and what they cost."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from referee.common.faults import Faults, KeyPath
from referee.common.wording import counted, listed
from referee.engine.audience import may_see
from referee.engine.book import YOURS
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import called, side_of, side_title
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.network import hole_at, is_in_a_tunnel, network, occupants, tunnel_spot_near
from referee.rules.dirtside.underground.random_tunnels import reach_of_network
from referee.rules.dirtside.units.brains import brain_units, commands_of, swarms
from referee.rules.dirtside.units.elements import baseline, battle, from_baseline, is_bug, profile, role, with_role


def points_of(play: DirtPlay, elements: Sequence[Element]) -> int:
    return sum(profile(play, element).points for element in elements)


def totals(play: DirtPlay) -> dict[str, int]:
    return {side: points_of(play, side_of(play, side)) for side in play.book.sides}


def _path(play: DirtPlay, section: str, name: str) -> KeyPath:
    """Where the scenario's file lists it, if it does."""
    entries = [entry.name for entry in getattr(play.scenario, section)]
    return (section, entries.index(name)) if name in entries else (section,)


def faults_of(play: DirtPlay, side: str) -> Faults:
    """One side's at a time, because the Bugs' faults would give their secrets away."""
    faults = Faults()
    if side == MI:
        _check_squads(play, faults)
        _check_objectives(play, faults)
    else:
        _check_swarms(play, faults)
        _check_brains(play, faults)
        _check_bug_nukes(play, faults)
    if not play.scenario.free_play and not play.state.turn:
        if side == MI:
            _check_deployment(play, faults)
        else:
            _check_tunnels(play, faults)
            _check_tunnel_spots(play, faults)
    return faults


def _check_squads(play: DirtPlay, faults: Faults) -> None:
    pattern = [play.book.profiles[name] for name in play.book.squads["squad"].models]
    leaders = sum(kind.commands for kind in pattern)
    for name, unit in play.state.by_unit().items():
        suits = with_role(play, unit, "suit")
        made_up = (len(unit), len(suits), sum(profile(play, suit).commands for suit in suits))
        is_homemade = any(profile(play, element).basis == YOURS for element in unit)
        if suits and not is_homemade and made_up != (len(pattern), len(pattern), leaders):
            wanted = f"{len(pattern) - leaders} combat suits and {counted(leaders, 'command suit')}"
            faults.add(
                f"{name} is not a proper squad. Give it {wanted}, and nothing else.", *_path(play, "units", name)
            )
    commanders = [element for element in side_of(play, MI) if profile(play, element).commands]
    packs = [element for element in commanders if profile(play, element).nukes]
    per_pack = play.book.rules.allowances.suits_per_pack
    if packs and not _allows(play, "packs"):
        faults.add(
            'This scenario allows no nuke packs. Take them off, or add "packs" to nukes.',
            *_path(play, "units", packs[0].unit),
        )
    elif len(packs) > len(commanders) // per_pack:
        message = f"{counted(len(packs), 'nuke pack')} for {counted(len(commanders), 'command suit')} is too many."
        faults.add(f"{message} One in {per_pack} may have one.", *_path(play, "units", packs[-1].unit))


def _allows(play: DirtPlay, nukes: str) -> bool:
    return play.scenario.free_play or nukes in play.scenario.nukes


def _check_swarms(play: DirtPlay, faults: Faults) -> None:
    rule = play.book.rules.bug_units
    for name, unit in play.state.by_unit().items():
        workers, path = len(with_role(play, unit, "worker")), _path(play, "units", name)
        if not is_bug(play, unit[0]):
            continue
        if with_role(play, unit, "brain"):
            if len(unit) > 1:
                faults.add(f"{name} has a Brain and others. Make the Brain a unit by itself.", *path)
        elif all(profile(play, element).basis == YOURS for element in unit):
            continue
        elif not rule.smallest <= len(unit) <= rule.largest:
            faults.add(f"{name} has {counted(len(unit), 'bug')}. Give it {rule.smallest} to {rule.largest}.", *path)
        elif not rule.least_workers - 1e-9 <= workers / len(unit) <= rule.most_workers + 1e-9:
            shares = f"{rule.least_workers:.0%} to {rule.most_workers:.0%}"
            faults.add(
                f"{name} has {counted(workers, 'worker')} among {len(unit)} bugs. Make them {shares} of it.", *path
            )


def _check_brains(play: DirtPlay, faults: Faults) -> None:
    rule, where = play.book.rules.brains, play.scenario.brains
    if swarms(play) and not brain_units(play):
        faults.add("The Bugs have no Brain. Add one.", "units")
    for name, count in commands_of(play).items():
        path, brain = _path(play, "units", name), play.state.on_table(name)[0]
        if not rule.least <= count <= rule.most:
            faults.add(f"{name} commands {counted(count, 'unit')}. Give it {rule.least} to {rule.most}.", *path)
        if (where != "anywhere" and brain.off_table) or (where == "below" and not brain.below):
            faults.add(
                f"{name} must start {'in a tunnel' if where == 'below' else 'on the table'}. Put it there.", *path
            )


def _check_bug_nukes(play: DirtPlay, faults: Faults) -> None:
    rule, brains = play.book.rules.allowances, len(brain_units(play))
    carriers = [element for element in play.state.on_table() if element.nuke]
    last_carrier = _path(play, "units", carriers[-1].unit if carriers else "")
    for mine in play.state.mines:
        if mine.below and not tunnel_spot_near(play.state, mine.at):
            message = f"{mine.name} is below ground, with no tunnel round it. Put it in one."
            faults.add(message, *_path(play, "mines", mine.name))
    for word, count, most, path in (
        ("mines", len(play.state.mines), brains // rule.brains_per_mine, ("mines",)),
        ("carriers", len(carriers), brains * rule.carriers_per_brain, last_carrier),
    ):
        if count and not _allows(play, word):
            faults.add(f'This scenario allows no nuke {word}. Take them off, or add "{word}" to nukes.', *path)
        elif count > most:
            faults.add(
                f"With {counted(brains, 'Brain')}, the most nuke {word} is {most}, not {count}. Take some off.", *path
            )


def _thirds(play: DirtPlay, side: str, point: Point) -> int:
    """0 for the side's own rear area, 1 for the middle and 2 for the enemy's rear."""
    across = play.state.depth if baseline(play, side) in ("north", "south") else play.state.width
    return sum(not within(from_baseline(play, side, point), across * third / 3) for third in (1, 2))


def _check_deployment(play: DirtPlay, faults: Faults) -> None:
    reach, edge = play.book.rules.deployment.reach, baseline(play, MI)
    defending = battle(play).attacker == BUGS
    far = [
        element
        for element in side_of(play, MI)
        if (_thirds(play, MI, element.at) > 1 if defending else not within(from_baseline(play, MI, element.at), reach))
    ]
    if far:
        where = f"in the {edge} two thirds of the table" if defending else f"within {inches(reach)} of the {edge} edge"
        faults.add(f"{called(play, far)} should start {where}. Move them back.", *_path(play, "units", far[0].unit))


def _check_objectives(play: DirtPlay, faults: Faults) -> None:
    markers, apart, attacker = play.state.objectives, play.book.rules.objectives.apart, battle(play).attacker
    for one, other in combinations(markers, 2):
        if one.holder == other.holder and one.at.distance(other.at) < apart - 1e-6:
            gap = inches(one.at.distance(other.at), apart)
            message = f"{other.name} is {gap} from {one.name}. Set them {inches(apart)} apart."
            faults.add(message, *_path(play, "objectives", other.name))
    if play.scenario.free_play or play.state.turn:
        return
    for side in play.book.sides:
        thirds = Counter(_thirds(play, side, marker.at) for marker in markers if marker.holder == side)
        count, title = thirds.total(), side_title(play, side)
        if count and side == attacker:
            faults.add(f"The {title} attack, so they begin with no objective. Change its holder.", "objectives")
        elif thirds[2]:
            faults.add(f"The {title} have an objective in the enemy's rear third. Move it back.", "objectives")
        elif count and attacker and (not thirds[0] or thirds[1] < count // 2):
            message = f"The {title} need one objective in their rear third, and half in the middle. Move some."
            faults.add(message, "objectives")
        elif thirds[0] < count // 2 and not attacker:
            message = f"The {title} need half of their objectives in their own rear third. Move some back."
            faults.add(message, "objectives")


def _check_tunnels(play: DirtPlay, faults: Faults) -> None:
    state, rule, reach = play.state, play.book.rules.tunnels, reach_of_network(play)
    tunnels, edge = network(state), baseline(play, BUGS)
    if state.holes and battle(play).zone == "baseline":
        faults.add("Attacking Bugs begin with no holes. Remove them.", "holes")
    for hole in state.holes:
        linked = [leg for leg in tunnels.ways_on(TunnelSpot("", hole.at)) if hole_at(state, leg.end)]
        if len(linked) > rule.links:
            message = f"{hole.name} links to {len(linked)} holes, and may link to {rule.links}. Remove a tunnel."
            faults.add(message, *_path(play, "holes", hole.name))
    things = [("holes", hole.name, [hole.at]) for hole in state.holes]
    for section, name, points in [*things, *(("tunnels", t.name, [t.at, t.to]) for t in state.tunnels)]:
        if not all(within(from_baseline(play, BUGS, point), reach) for point in points):
            message = f"{name} is more than {inches(reach)} from the {edge} edge. Bring it back."
            faults.add(message, *_path(play, section, name))
    for tunnel in state.tunnels if battle(play).zone != "baseline" else ():
        if not any(tunnels.way(TunnelSpot(tunnel.name, tunnel.at), TunnelSpot("", hole.at)) for hole in state.holes):
            faults.add(f"{tunnel.name} leads to no hole. Give it one.", *_path(play, "tunnels", tunnel.name))


def _check_tunnel_spots(play: DirtPlay, faults: Faults) -> None:
    state, most = play.state, play.book.rules.tunnels.at_start
    for name in swarms(play):
        if not all(
            element.below and element.tunnel and is_in_a_tunnel(state, element.tunnel_spot)
            for element in state.on_table(name)
        ):
            faults.add(f"{name} must start in a tunnel. Put it in one that has room.", *_path(play, "units", name))
    reach, edge = reach_of_network(play), baseline(play, BUGS)
    for brain in with_role(play, state.on_surface(), "brain"):
        if not within(from_baseline(play, BUGS, brain.at), reach):
            message = f"{brain.unit} is more than {inches(reach)} from the {edge} edge. Bring it back."
            faults.add(message, *_path(play, "units", brain.unit))
    for tunnel in state.tunnels:
        if len(units := sorted(occupants(play, state, tunnel.name))) > most:
            message = f"{listed(units)} all start in {tunnel.name}, which holds {most} at the start. Move one."
            faults.add(message, *_path(play, "units", units[-1]))


def _roster_line(play: DirtPlay, unit: Sequence[Element]) -> str:
    name, kinds = unit[0].unit, sorted(Counter(element.profile for element in unit).items())
    make_up, brain = ", ".join(f"{count} {kind}" for kind, count in kinds), play.state.units[name].brain
    return f"  {name}: {make_up}; {points_of(play, unit)}" + (f"; under {brain}" if brain else "")


@command(Kind.LOOK, "forces", aliases=["points"])
def forces(play: DirtPlay) -> None:
    """Each side's units and points, and anything in the set-up that is against the rules."""
    sides = [side for side in play.book.sides if side == MI or may_see(play.viewer, BUGS)]
    points, setting_up = totals(play), not play.state.turn or play.scenario.free_play
    faults = {side: faults_of(play, side) if setting_up else Faults() for side in sides}
    for side in sides:
        lines = [_roster_line(play, unit) for unit in play.state.by_unit().values() if play.side(unit[0]) == side]
        play.say("\n".join([f"{side_title(play, side)}: {points[side]} points", *lines]))
        for fault in faults[side]:
            play.say(fault.message, "warning")
    suits = len(with_role(play, play.state.on_table(), "suit"))
    if BUGS in sides and suits:
        bugs = sum(role(play, element) != "brain" for element in side_of(play, BUGS))
        play.say(f"That is {bugs / suits:.1f} bugs to a suit. The conversion suggests 5 to 7 for large forces.")
    play.data = {
        "points": {side: points[side] for side in sides},
        "faults": [fault.message for side in sides for fault in faults[side]],
    }

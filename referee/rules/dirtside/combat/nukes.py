"""Firing the M.I.'s nukes, and setting off the Bugs' own."""

from referee.common.errors import Refusal
from referee.engine.builtin.layout import replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place
from referee.engine.rulings import Ruling
from referee.geometry.notation import inches
from referee.geometry.tunnels import TunnelSpot
from referee.mechanics.activations import acting
from referee.mechanics.declared_results import Declared
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.called_fire import (
    aim_point,
    choose_spotter,
    is_delayed,
    make_the_call,
    mark_the_aim,
)
from referee.rules.dirtside.combat.casualties import kill
from referee.rules.dirtside.combat.nuke_blasts import (
    buried_by,
    holes_on,
    radii,
    sections_at,
    surface_burst,
    tunnel_burst,
    zone_marks,
    zones_about,
)
from referee.rules.dirtside.combat.volleys import refuse_the_routed
from referee.rules.dirtside.scenario import FURTHEST_TRIGGER, Mine
from referee.rules.dirtside.state import DirtPlay, Element, Strike, Tunnel
from referee.rules.dirtside.turn.activation import activate, free_to_act, take_action
from referee.rules.dirtside.underground.knowledge import announce, in_sight
from referee.rules.dirtside.underground.network import hole_at, tunnel_spot_near
from referee.rules.dirtside.units.elements import humans, is_bug, profile, with_role
from referee.rules.dirtside.vocabulary import WORDS, Target, Who


def burst(play: DirtPlay, strike: Strike, declared: Declared | None = None) -> None:
    if strike.tunnel is None:
        surface_burst(play, strike.at, MI, declared)
    elif tunnel_spot := tunnel_spot_near(play.state, strike.at, 0.01):
        named = any(tunnel.name == strike.tunnel and tunnel.section.holds(strike.at) for tunnel in play.state.tunnels)
        tunnel_burst(
            play, TunnelSpot(strike.tunnel, strike.at) if named or not strike.tunnel else tunnel_spot, MI, declared
        )
    else:
        announce(play, "The nuke is lost: its tunnel is no longer there.")


def nukes_left(play: DirtPlay, element: Element) -> int:
    return max(profile(play, element).nukes - element.nukes_fired, 0)


@command(
    Kind.ORDER,
    "nuke WHO TARGET [RESULT]",
    "nuke TARGET [RESULT]",
    aliases=["k"],
    examples=["nuke a w1", "nuke a h2", "nuke a 30,30 kill 12"],
    slots=WORDS,
)
def nuke(play: DirtPlay, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Fire a tactical nuke, before moving, at any point that a command suit can see.

    It lands after one Bug activation, when you type `next`. With a result, it has already landed. A suit
    that is below ground fires into its own tunnel, or one that leads from where it stands.
    """
    who = acting(play, who)
    if is_bug(play, who.models[0]):
        raise Refusal("The Bugs do not fire nukes. Set one off with detonate.")
    squad = activate(play, who)
    packs = [element for element in squad if nukes_left(play, element)]
    if not packs:
        play.breach(f"{who.name} has no nuke left. A pack is given with arm {who.models[0].unit}.", "nukes")
    firer = free_to_act(play, packs or sorted(squad, key=lambda e: not profile(play, e).commands), who.name)[0]
    refuse_the_routed(play, [firer])
    if firer.spent:
        play.breach(f"{firer.name} has moved, and a nuke is fired before moving.", "spotting", cure="Wait a turn")
    if firer.below:
        spotter, strike = firer, _into_a_tunnel(play, firer, target)
    else:
        at = aim_point(play, target, radii(play)[1])
        idle = [e for e in humans(play) if not (e.acted or e.systems_down)]
        spotter = choose_spotter(play, [firer], idle, at, lenient=bool(result)) if packs else firer
        strike = Strike(shell="nuke", at=at)
    take_action(play, [firer, spotter])
    if not result:
        _warn_friends(play, strike)
    if call := result or make_the_call(play, spotter, "a nuke", play.book.rules.spotting.nuke_needs):
        result = None if call is True else call
        play.change(firer, nukes_fired=firer.nukes_fired + 1)
        if is_delayed(play, result):
            mark_the_aim(play, strike, zone_marks(play, strike.at) if strike.tunnel is None else ())
        else:
            burst(play, strike, result)


def _warn_friends(play: DirtPlay, strike: Strike) -> None:
    if strike.tunnel is None:
        victims, danger = zones_about(play, strike.at).victims, "Inside the blast"
    else:
        sections = sections_at(play, TunnelSpot(strike.tunnel, strike.at))
        victims = buried_by(play, sections, holes_on(play, sections, strike.at))
        danger = "The nuke will kill all who are still in that tunnel when it lands"
    if friends := [element for element in victims if not is_bug(play, element)]:
        rule = "nukes" if strike.tunnel is None else "tunnel-nukes"
        announce(play, Ruling(verdict=f"{danger}: {in_sight(play, friends)}.", rules=(rule,)), tone="warning")


def _into_a_tunnel(play: DirtPlay, firer: Element, target: Target) -> Strike:
    below = [element for element in target.models if element.below] if isinstance(target, Party) else []
    tunnel_spot = below[0].tunnel_spot if below else tunnel_spot_near(play.public, target.at, 0.5)
    if isinstance(target, Place) and isinstance(target.fixture, Tunnel):
        tunnel_spot = TunnelSpot(target.name, target.at)
    elif tunnel_spot and hole_at(play.public, tunnel_spot.at):
        tunnel_spot = TunnelSpot("", tunnel_spot.at)
    section = next(
        (tunnel.section for tunnel in play.state.tunnels if tunnel_spot and tunnel.name == tunnel_spot.section), None
    )
    if not tunnel_spot or (isinstance(target, Party) and not below):
        raise Refusal(f"No attack goes through a hole. From below, name a tunnel, such as the one {firer.name} is in.")
    if not (section.holds(firer.at) if section else tunnel_spot.at.distance(firer.at) < 0.5):
        play.breach(f"{firer.name} is not in that tunnel.", "tunnel-nukes", cure="Name the one that it is in")
    return Strike(shell="nuke", at=tunnel_spot.at, tunnel=tunnel_spot.section)


@command(
    Kind.ORDER,
    "detonate what:TARGET [by brain:WHO] [RESULT]",
    "detonate what:TARGET within reach:INCHES",
    "detonate what:TARGET cancel",
    examples=["detonate mine1", "detonate w2 by b1", "detonate mine1 within 2"],
    by=BUGS,
    slots=WORDS,
    secret=True,
)
def detonate(
    play: DirtPlay,
    what: Target,
    brain: Who | None = None,
    result: Declared | None = None,
    reach: float | None = None,
    *,
    cancel: bool = False,
) -> None:
    """Set off a mine, or the nuke that a worker of this unit carries. It takes one Brain's activation.

    `within` gives a mine a secret standing order: it goes off in mid-move, as soon as a human comes that near
    and a Brain has its activation to spend. `cancel` takes the order back.
    """
    if cancel or reach is not None:
        _give_standing_order(play, what, reach)
        return
    require_game_on(play)
    carrier = next((element for element in what.models if element.nuke), None) if isinstance(what, Party) else None
    mine = what.fixture if isinstance(what, Place) and isinstance(what.fixture, Mine) else None
    if not (bomb := carrier or mine):
        raise Refusal(f"{what.name} is no mine, and carries no nuke. Name one that is or does.")
    brains = with_role(play, brain.models if brain else play.state.on_table(), "brain")
    if ready := [element for element in brains if not element.activated]:
        activate(play, Party(ready[0].unit, (ready[0],), whole=True))
    else:
        play.breach("That takes a Brain which has not yet activated this turn.", "bug-nukes", cure="Wait a turn")
    if mine:
        replace_fixture(play, mine.name, None)
    if not bomb.below:
        announce(play, Ruling(verdict="The Bugs set off a nuke.", rules=("bug-nukes",)), tone="warning")
        surface_burst(play, bomb.at, BUGS, result)
    elif tunnel_spot := carrier.tunnel_spot if carrier else tunnel_spot_near(play.state, bomb.at):
        tunnel_burst(play, tunnel_spot, BUGS, result)
    else:
        raise Refusal(f"{what.name} is below ground, with no tunnel round it. Use place to put it in one.")
    if carrier and not play.latest(carrier).fate:
        kill(play, play.latest(carrier), BUGS)


def _give_standing_order(play: DirtPlay, what: Target, reach: float | None) -> None:
    if not (isinstance(what, Place) and isinstance(mine := what.fixture, Mine)):
        raise Refusal(f"{what.name} is no mine. Only a mine takes a standing order, so name one.")
    if reach is not None and not 0 < reach <= FURTHEST_TRIGGER:
        raise Refusal(f"That distance will not do. Give one above 0, and up to {inches(FURTHEST_TRIGGER)}.")
    replace_fixture(play, mine.name, mine.but(trigger=reach))
    when = f"when a moving human comes within {inches(reach)}" if reach else "only when you detonate it"
    play.rule(Ruling(verdict=f"{mine.name} will go off {when}.", rules=("bug-nukes",)), audience=BUGS)

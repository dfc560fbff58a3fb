"""Calling nukes and ortillery, and setting off the Bugs' own nukes."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.builtin.layout import replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.rulings import Ruling, rolled
from referee.geometry.points import Point, within
from referee.geometry.tunnels import Berth
from referee.mechanics.activations import acting, require_game_on
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.casualties import kill
from referee.rules.dirtside.combat.declared_results import Declared
from referee.rules.dirtside.combat.nuke_blasts import radii, surface_burst, tunnel_burst, zone_marks
from referee.rules.dirtside.combat.ortillery import beaten_marks, bombard
from referee.rules.dirtside.combat.sighting import block, blocked, spot
from referee.rules.dirtside.combat.volleys import refuse_the_routed
from referee.rules.dirtside.morale.confidence import roll_to_beat
from referee.rules.dirtside.scenario import Mine
from referee.rules.dirtside.state import DirtPlay, Element, Strike, Tunnel
from referee.rules.dirtside.turn.activation import activate, free_to_act, take_action
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import berth_near, hole_at
from referee.rules.dirtside.units.elements import force, humans, is_bug, is_exposed, profile, with_role
from referee.rules.dirtside.vocabulary import WORDS, Target, Who


def aim_point(play: DirtPlay, target: Target, radius: float) -> Point:
    """At a unit, the element that has most of the others round it."""
    if isinstance(target, Place):
        return on_the_table(play, target.at)
    places = [element.at for element in target.models if is_exposed(play, element)]
    if not places:
        raise Refusal(
            f"{target.name} is not on the surface, and no attack goes through a hole. Name a point or a hole."
        )
    return max(places, key=lambda at: (sum(within(at.distance(o), radius) for o in places), -at.distance(target.at)))


def _spotter(play: DirtPlay, own: Sequence[Element], others: Sequence[Element], at: Point, *, lenient: bool) -> Element:
    """The first command suit that can see the point."""
    spotters = [e for e in (*own, *others) if profile(play, e).commands and e.layer == "surface"]
    if not spotters:
        raise Refusal("Only a command suit on the surface can spot. Name its squad.")
    blocks = [block(play, play.base(spotter), spot(play, str(at), at)) for spotter in spotters]
    if all(blocks) and blocks[0] and not lenient:
        play.breach(f"No spotter can see {at}. From {spotters[0].name} it is {blocked(blocks[0])}.", "spotting")
    return next((spotter for spotter, by in zip(spotters, blocks, strict=True) if not by), spotters[0])


def _gets_through(play: DirtPlay, spotter: Element, what: str, needs: int) -> bool:
    pool = Pool(1, play.book.rules.spotting.dice[force(play, spotter).leadership - 1])
    throw = roll_to_beat(play, f"{spotter.name} calls {what}", pool, needs - 1)
    outcome = "it gets through" if throw.total >= needs else "it fails"
    ruling = Ruling(
        verdict=f"{spotter.name}, the spotter, calls {what}: rolled {throw.total}, needing {needs}, so {outcome}.",
        rules=("spotting",),
        rolls=(rolled("The call", pool, throw),),
    )
    announce(play, ruling, tone="plain" if throw.total >= needs else "warning")
    return throw.total >= needs


def _send(play: DirtPlay, strike: Strike, declared: Declared | None) -> None:
    """A declared result has already happened."""
    if declared or play.state.options["called-fire"] == "at-once":
        come_down(play, strike, declared)
        return
    play.update(strikes=(*play.state.strikes, strike))
    marks = zone_marks(play, strike.at) if strike.shell == "nuke" else beaten_marks(play, strike.at, strike.line)
    verdict = f"Mark {strike.at}. The Bugs have one activation, and then next brings it down."
    announce(play, Ruling(verdict=verdict, marks=tuple(marks) if strike.tunnel is None else ()))


def come_down(play: DirtPlay, strike: Strike, declared: Declared | None = None) -> None:
    if strike.shell != "nuke":
        bombard(play, strike, declared)
    elif strike.tunnel is None:
        surface_burst(play, strike.at, MI, declared)
    elif berth := berth_near(play.state, strike.at, 0.01):
        named = any(tunnel.name == strike.tunnel and tunnel.section.holds(strike.at) for tunnel in play.state.tunnels)
        tunnel_burst(play, Berth(strike.tunnel, strike.at) if named or not strike.tunnel else berth, MI)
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
        spotter = _spotter(play, [firer], idle, at, lenient=bool(result)) if packs else firer
        strike = Strike(shell="nuke", at=at)
    take_action(play, [firer, spotter])
    if result or _gets_through(play, spotter, "a nuke", play.book.rules.spotting.nuke_needs):
        play.change(firer, nukes_fired=firer.nukes_fired + 1)
        _send(play, strike, result)


def _into_a_tunnel(play: DirtPlay, firer: Element, target: Target) -> Strike:
    below = [element for element in target.models if element.below] if isinstance(target, Party) else []
    berth = below[0].berth if below else berth_near(play.public, target.at, 0.5)
    if isinstance(target, Place) and isinstance(target.fixture, Tunnel):
        berth = Berth(target.name, target.at)
    elif berth and hole_at(play.public, berth.at):
        berth = Berth("", berth.at)
    section = next((tunnel.section for tunnel in play.state.tunnels if berth and tunnel.name == berth.section), None)
    if not berth or (isinstance(target, Party) and not below):
        raise Refusal(f"No attack goes through a hole. From below, name a tunnel, such as the one {firer.name} is in.")
    if not (section.holds(firer.at) if section else berth.at.distance(firer.at) < 0.5):
        play.breach(f"{firer.name} is not in that tunnel.", "tunnel-nukes", cure="Name the one that it is in")
    return Strike(shell="nuke", at=berth.at, tunnel=berth.section)


@command(
    Kind.ORDER,
    "ortillery WHO TARGET [hef] [harass] [open line:DIR] [RESULT]",
    aliases=["call"],
    examples=["ortillery a w1", "ortillery a 30,30 harass"],
    slots=WORDS,
)
def ortillery(
    play: DirtPlay,
    who: Who,
    target: Target,
    *,
    hef: bool = False,
    harass: bool = False,
    line: float | None = None,
    result: Declared | None = None,
) -> None:
    """Have a command suit call fire from orbit on a point that it can see.

    It lands after one Bug activation, when you type `next`, and scatters. The shells pierce armour, unless
    `hef` asks for those against infantry. `harass` only puts units Under Fire. `open` spreads a battery of
    several guns in a direction.
    """
    state, allowed = play.state, play.state.options["ortillery"]
    suits = [element for element in activate(play, who) if profile(play, element).commands]
    if allowed == "off" or (allowed.isdecimal() and len(state.missions) >= int(allowed)):
        play.breach("The M.I. have no ortillery mission left.", "ortillery", cure="Allow more with set ortillery on")
    if state.turn in state.missions:
        play.breach("The ortillery has already been called this turn.", "ortillery")
    at = aim_point(play, target, play.book.rules.ortillery.radius)
    spotter = _spotter(play, suits and free_to_act(play, suits, who.name), [], at, lenient=bool(result))
    take_action(play, [spotter])
    if result or _gets_through(play, spotter, "ortillery", play.book.rules.spotting.ortillery_needs):
        play.update(missions=(*state.missions, state.turn))
        _send(play, Strike(shell="harass" if harass else "hef" if hef else "mak", at=at, line=line), result)


@command(
    Kind.ORDER,
    "detonate what:TARGET [by brain:WHO] [RESULT]",
    examples=["detonate mine1", "detonate w2 by b1"],
    slots=WORDS,
    secret=True,
)
def detonate(play: DirtPlay, what: Target, brain: Who | None = None, result: Declared | None = None) -> None:
    """Set off a mine, or the nuke that a worker of this unit carries. It takes one Brain's activation."""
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
    elif berth := carrier.berth if carrier else berth_near(play.state, bomb.at):
        tunnel_burst(play, berth, BUGS)
    else:
        raise Refusal(f"{what.name} is below ground, with no tunnel round it. Use place to put it in one.")
    if carrier and not play.latest(carrier).fate:
        kill(play, play.latest(carrier), BUGS)


COMMANDS = [nuke, ortillery, detonate]

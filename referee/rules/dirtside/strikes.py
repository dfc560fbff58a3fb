"""Calling nukes and ortillery, and setting off the Bugs' own nukes."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.activations import acting, require_game_on
from referee.engine.commands import Kind, command
from referee.engine.layout import replace_fixture
from referee.engine.names import Party, Place, on_the_table
from referee.engine.rulings import Ruling, rolled
from referee.rules.dirtside.activation import activate, free_to_act, take_action
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.casualties import kill
from referee.rules.dirtside.elements import force, humans, is_bug, is_exposed, profile, with_role
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import roll_to_beat
from referee.rules.dirtside.network import berth_near, hole_at
from referee.rules.dirtside.nukes import radii, surface_burst, tunnel_burst, zone_marks
from referee.rules.dirtside.ortillery import beaten_marks, bombard
from referee.rules.dirtside.results import Declared
from referee.rules.dirtside.scenario import Mine
from referee.rules.dirtside.sighting import block, blocked, spot
from referee.rules.dirtside.state import Battle, Element, Strike, Tunnel
from referee.rules.dirtside.volleys import refuse_the_routed
from referee.rules.dirtside.words import WORDS, Target, Who
from referee.table.geometry import Point, within
from referee.table.tunnels import Berth


def aim_point(battle: Battle, target: Target, radius: float) -> Point:
    """At a unit, the element that has most of the others round it."""
    if isinstance(target, Place):
        return on_the_table(battle, target.at)
    places = [element.at for element in target.models if is_exposed(battle, element)]
    if not places:
        raise Refusal(
            f"{target.name} is not on the surface, and no attack goes through a hole. Name a point or a hole."
        )
    return max(places, key=lambda at: (sum(within(at.distance(o), radius) for o in places), -at.distance(target.at)))


def _spotter(battle: Battle, own: Sequence[Element], others: Sequence[Element], at: Point, *, lenient: bool) -> Element:
    """The first command suit that can see the point."""
    spotters = [e for e in (*own, *others) if profile(battle, e).commands and e.layer == "surface"]
    if not spotters:
        raise Refusal("Only a command suit on the surface can spot. Name its squad.")
    blocks = [block(battle, battle.base(spotter), spot(battle, str(at), at)) for spotter in spotters]
    if all(blocks) and blocks[0] and not lenient:
        battle.breach(f"No spotter can see {at}. From {spotters[0].name} it is {blocked(blocks[0])}.", "spotting")
    return next((spotter for spotter, by in zip(spotters, blocks, strict=True) if not by), spotters[0])


def _gets_through(battle: Battle, spotter: Element, what: str, needs: int) -> bool:
    pool = Pool(1, battle.book.rules.spotting.dice[force(battle, spotter).leadership - 1])
    throw = roll_to_beat(battle, f"{spotter.name} calls {what}", pool, needs - 1)
    outcome = "it gets through" if throw.total >= needs else "it fails"
    ruling = Ruling(
        verdict=f"{spotter.name}, the spotter, calls {what}: rolled {throw.total}, needing {needs}, so {outcome}.",
        rules=("spotting",),
        rolls=(rolled("The call", pool, throw),),
    )
    announce(battle, ruling, tone="plain" if throw.total >= needs else "warning")
    return throw.total >= needs


def _send(battle: Battle, strike: Strike, declared: Declared | None) -> None:
    """A declared result has already happened."""
    if declared or battle.state.options["called-fire"] == "at-once":
        come_down(battle, strike, declared)
        return
    battle.update(strikes=(*battle.state.strikes, strike))
    marks = zone_marks(battle, strike.at) if strike.shell == "nuke" else beaten_marks(battle, strike.at, strike.line)
    verdict = f"Mark {strike.at}. The Bugs have one activation, and then next brings it down."
    announce(battle, Ruling(verdict=verdict, marks=tuple(marks) if strike.tunnel is None else ()))


def come_down(battle: Battle, strike: Strike, declared: Declared | None = None) -> None:
    if strike.shell != "nuke":
        bombard(battle, strike, declared)
    elif strike.tunnel is None:
        surface_burst(battle, strike.at, MI, declared)
    elif berth := berth_near(battle.state, strike.at, 0.01):
        named = any(tunnel.name == strike.tunnel and tunnel.section.holds(strike.at) for tunnel in battle.state.tunnels)
        tunnel_burst(battle, Berth(strike.tunnel, strike.at) if named or not strike.tunnel else berth, MI)
    else:
        announce(battle, "The nuke is lost: its tunnel is no longer there.")


def nukes_left(battle: Battle, element: Element) -> int:
    return max(profile(battle, element).nukes - element.nukes_fired, 0)


@command(
    Kind.ORDER,
    "nuke WHO TARGET [RESULT]",
    "nuke TARGET [RESULT]",
    aliases=["k"],
    examples=["nuke a w1", "nuke a h2", "nuke a 30,30 kill 12"],
    slots=WORDS,
)
def nuke(battle: Battle, target: Target, who: Who | None = None, result: Declared | None = None) -> None:
    """Fire a tactical nuke, before moving, at any point that a command suit can see.

    It lands after one Bug activation, when you type `next`. With a result, it has already landed. A suit
    that is below ground fires into its own tunnel, or one that leads from where it stands.
    """
    who = acting(battle, who)
    if is_bug(battle, who.models[0]):
        raise Refusal("The Bugs do not fire nukes. Set one off with detonate.")
    squad = activate(battle, who)
    packs = [element for element in squad if nukes_left(battle, element)]
    if not packs:
        battle.breach(f"{who.name} has no nuke left. A pack is given with arm {who.models[0].unit}.", "nukes")
    firer = free_to_act(battle, packs or sorted(squad, key=lambda e: not profile(battle, e).commands), who.name)[0]
    refuse_the_routed(battle, [firer])
    if firer.spent:
        battle.breach(f"{firer.name} has moved, and a nuke is fired before moving.", "spotting", cure="Wait a turn")
    if firer.below:
        spotter, strike = firer, _into_a_tunnel(battle, firer, target)
    else:
        at = aim_point(battle, target, radii(battle)[1])
        idle = [e for e in humans(battle) if not (e.acted or e.systems_down)]
        spotter = _spotter(battle, [firer], idle, at, lenient=bool(result)) if packs else firer
        strike = Strike(shell="nuke", at=at)
    take_action(battle, [firer, spotter])
    if result or _gets_through(battle, spotter, "a nuke", battle.book.rules.spotting.nuke_needs):
        battle.change(firer, nukes_fired=firer.nukes_fired + 1)
        _send(battle, strike, result)


def _into_a_tunnel(battle: Battle, firer: Element, target: Target) -> Strike:
    below = [element for element in target.models if element.below] if isinstance(target, Party) else []
    berth = below[0].berth if below else berth_near(battle.public, target.at, 0.5)
    if isinstance(target, Place) and isinstance(target.fixture, Tunnel):
        berth = Berth(target.name, target.at)
    elif berth and hole_at(battle.public, berth.at):
        berth = Berth("", berth.at)
    section = next((tunnel.section for tunnel in battle.state.tunnels if berth and tunnel.name == berth.section), None)
    if not berth or (isinstance(target, Party) and not below):
        raise Refusal(f"No attack goes through a hole. From below, name a tunnel, such as the one {firer.name} is in.")
    if not (section.holds(firer.at) if section else berth.at.distance(firer.at) < 0.5):
        battle.breach(f"{firer.name} is not in that tunnel.", "tunnel-nukes", cure="Name the one that it is in")
    return Strike(shell="nuke", at=berth.at, tunnel=berth.section)


@command(
    Kind.ORDER,
    "ortillery WHO TARGET [hef] [harass] [open line:DIR] [RESULT]",
    aliases=["call"],
    examples=["ortillery a w1", "ortillery a 30,30 harass"],
    slots=WORDS,
)
def ortillery(
    battle: Battle,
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
    state, allowed = battle.state, battle.state.options["ortillery"]
    suits = [element for element in activate(battle, who) if profile(battle, element).commands]
    if allowed == "off" or (allowed.isdecimal() and len(state.missions) >= int(allowed)):
        battle.breach("The M.I. have no ortillery mission left.", "ortillery", cure="Allow more with set ortillery on")
    if state.turn in state.missions:
        battle.breach("The ortillery has already been called this turn.", "ortillery")
    at = aim_point(battle, target, battle.book.rules.ortillery.radius)
    spotter = _spotter(battle, suits and free_to_act(battle, suits, who.name), [], at, lenient=bool(result))
    take_action(battle, [spotter])
    if result or _gets_through(battle, spotter, "ortillery", battle.book.rules.spotting.ortillery_needs):
        battle.update(missions=(*state.missions, state.turn))
        _send(battle, Strike(shell="harass" if harass else "hef" if hef else "mak", at=at, line=line), result)


@command(
    Kind.ORDER,
    "detonate what:TARGET [by brain:WHO] [RESULT]",
    examples=["detonate mine1", "detonate w2 by b1"],
    slots=WORDS,
    secret=True,
)
def detonate(battle: Battle, what: Target, brain: Who | None = None, result: Declared | None = None) -> None:
    """Set off a mine, or the nuke that a worker of this unit carries. It takes one Brain's activation."""
    require_game_on(battle)
    carrier = next((element for element in what.models if element.nuke), None) if isinstance(what, Party) else None
    mine = what.fixture if isinstance(what, Place) and isinstance(what.fixture, Mine) else None
    if not (bomb := carrier or mine):
        raise Refusal(f"{what.name} is no mine, and carries no nuke. Name one that is or does.")
    brains = with_role(battle, brain.models if brain else battle.state.on_table(), "brain")
    if ready := [element for element in brains if not element.activated]:
        activate(battle, Party(ready[0].unit, (ready[0],), whole=True))
    else:
        battle.breach("That takes a Brain which has not yet activated this turn.", "bug-nukes", cure="Wait a turn")
    if mine:
        replace_fixture(battle, mine.name, None)
    if not bomb.below:
        announce(battle, Ruling(verdict="The Bugs set off a nuke.", rules=("bug-nukes",)), tone="warning")
        surface_burst(battle, bomb.at, BUGS, result)
    elif berth := carrier.berth if carrier else berth_near(battle.state, bomb.at):
        tunnel_burst(battle, berth, BUGS)
    else:
        raise Refusal(f"{what.name} is below ground, with no tunnel round it. Use place to put it in one.")
    if carrier and not battle.latest(carrier).fate:
        kill(battle, battle.latest(carrier), BUGS)


COMMANDS = [nuke, ortillery, detonate]

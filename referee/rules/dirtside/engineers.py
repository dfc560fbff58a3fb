"""Engineers: demolition and fire fighting."""

import math
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.commands import Kind, command
from referee.engine.layout import replace_fixture
from referee.engine.names import Party, Place
from referee.engine.rulings import Ruling
from referee.rules.dirtside.activation import activate, free_to_act, take_action, use_up
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.casualties import suffer
from referee.rules.dirtside.damage import Harm
from referee.rules.dirtside.elements import force, is_exposed, move_factor, with_role
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import take_stock
from referee.rules.dirtside.movement import make_move
from referee.rules.dirtside.nukes import close_holes
from referee.rules.dirtside.routes import Plan
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.sighting import kind_of
from referee.rules.dirtside.state import Battle, Element
from referee.rules.dirtside.words import Target, Who
from referee.table.bases import Base
from referee.table.geometry import within
from referee.table.notation import inches
from referee.table.terrain import Feature


def _teams(battle: Battle, who: Who) -> list[Element]:
    teams = [team for team in with_role(battle, activate(battle, who), "engineer") if team.layer != "carried"]
    if not teams:
        raise Refusal(f"{who.name} has no engineers on foot. Name some, or unload them.")
    return free_to_act(battle, teams, who.name)


def _gap(battle: Battle, team: Element, target: Target) -> float:
    """From the edge of its base. A team at the foot of a hole can reach only that."""
    base = battle.base(team)
    if isinstance(target, Party):
        return min(base.gap(battle.base(element)) for element in target.models) if not team.below else math.inf
    if isinstance(target.fixture, Feature):
        return target.fixture.shape.distance(team.at) - base.radius if not team.below else math.inf
    return team.at.distance(target.at) - base.radius - battle.book.rules.holes.radius


def _in_contact(battle: Battle, teams: Sequence[Element], target: Target) -> Element | None:
    gap = battle.book.rules.worker_contact.gap
    return next((t for t in map(battle.latest, teams) if not t.fate and within(_gap(battle, t, target), gap)), None)


def _go_up_to(battle: Battle, teams: Sequence[Element], target: Target) -> Element | None:
    """Returns a team in contact, if the unit's move can get one there."""
    movers = [team for team in teams if not team.moved and team.layer == "surface"]
    if not _in_contact(battle, teams, target) and movers:
        plan = Plan(battle, movers)
        if isinstance(target, Party):
            bases = [battle.base(element) for element in target.models]
        elif isinstance(target.fixture, Feature):
            bases = [Base(target.name, target.fixture.shape.nearest_edge(plan.middle), 0)]
        else:
            bases = [Base(target.name, target.at, battle.book.rules.holes.radius)]
        make_move(plan, battle.once(lambda: plan.into_contact(bases)))
        if not _in_contact(battle, teams, target):
            announce(battle, f"{teams[0].unit} has not reached {target.name} yet.")
            return None
        if force(battle, teams[0]).under_fire and not battle.forced:
            announce(battle, f"{teams[0].unit} has come Under Fire on the way, and cannot demolish.")
            return None
    if not (team := _in_contact(battle, teams, target)):
        gap = min(_gap(battle, team, target) for team in teams)
        where = f"{inches(gap)} from {target.name}" if gap < math.inf else f"below {target.name}"
        battle.breach(f"{teams[0].unit} is {where}, and must touch it.", "demolition")
    return team or teams[0]


@command(Kind.ORDER, "demolish WHO TARGET", aliases=["seal"], examples=["demolish e h1", "demolish e bridge"])
def demolish(battle: Battle, who: Who, target: Target) -> None:
    """Have engineers go up to a hole, a structure or a vehicle that cannot move, and destroy it. It needs no roll."""
    teams, fixture = _teams(battle, who), target.fixture if isinstance(target, Place) else None
    if isinstance(target, Party):
        if not (above := [element for element in target.models if is_exposed(battle, element)]):
            raise Refusal(f"{target.name} is not on the surface, so no charge can be laid on it. Name something else.")
        if not (stuck := [element for element in above if not move_factor(battle, element)]):
            raise Refusal(f"{target.name} can still move, so no charge can be laid on it. Name something else.")
        target = Party(stuck[0].name, (stuck[0],), whole=False)
    elif not (isinstance(fixture, BugHole) or (isinstance(fixture, Feature) and kind_of(fixture).structure)):
        raise Refusal(f"{target.name} cannot be demolished. Name a hole, a building or a bridge.")
    if isinstance(fixture, BugHole) and not fixture.open:
        raise Refusal(f"{target.name} is already closed. Name another hole.")
    if force(battle, teams[0]).under_fire:
        battle.breach(f"{teams[0].unit} is Under Fire, and cannot demolish.", "demolition", "under-fire")
    if not (team := _go_up_to(battle, teams, target)):
        return
    take_action(battle, [team])
    announce(battle, Ruling(verdict=f"{team.name} demolishes {target.name}.", rules=("demolition",)))
    if isinstance(target, Party):
        before = battle.state
        suffer(battle, [(target.models[0], Harm(kill=True))], MI)
        take_stock(battle, before)
    elif isinstance(fixture, BugHole):
        close_holes(battle, [hole for hole in battle.state.holes if hole.name == fixture.name], "holes")
    else:
        replace_fixture(battle, target.name, None)


@command(Kind.ORDER, "douse WHO TARGET", aliases=["extinguish"], examples=["douse e fire"])
def douse(battle: Battle, who: Who, target: Target) -> None:
    """Have engineers who are touching a fire put it out. It takes their whole activation.

    Start one with `terrain fire circle POINT 1`.
    """
    teams = _teams(battle, who)
    if not (isinstance(target, Place) and isinstance(target.fixture, Feature) and kind_of(target.fixture).burning):
        raise Refusal(f"{target.name} is not a fire. Name one.")
    if not _in_contact(battle, teams, target):
        battle.breach(f"{who.name} must be touching {target.name}.", "demolition", cure="Move there first")
    if any(element.spent or element.acted for element in battle.state.on_table(teams[0].unit)):
        battle.breach(f"{teams[0].unit} has moved or acted, and a fire takes a whole activation.", "demolition")
    use_up(battle, teams[0].unit)
    replace_fixture(battle, target.name, None)
    announce(battle, Ruling(verdict=f"{who.name} puts out {target.name}.", rules=("demolition",)))


COMMANDS = [demolish, douse]

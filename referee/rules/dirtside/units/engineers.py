"""Engineers: demolition and fire fighting."""

import math
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.builtin.layout import replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place
from referee.engine.rulings import Ruling
from referee.engine.speech import opening
from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.points import within
from referee.geometry.terrain import Feature
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.casualties import apply_harms
from referee.rules.dirtside.combat.damage import Harm
from referee.rules.dirtside.combat.nuke_blasts import close_holes
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.morale.confidence import take_tests_after_losses
from referee.rules.dirtside.movement.moves import make_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_act, take_action, use_up
from referee.rules.dirtside.underground.knowledge import announce, announce_first, in_sight
from referee.rules.dirtside.units.elements import force, is_exposed, move_factor, with_role
from referee.rules.dirtside.vocabulary import Target, Who


def _teams(play: DirtPlay, who: Who) -> list[Element]:
    teams = [team for team in with_role(play, activate(play, who), "engineer") if team.layer != "carried"]
    if not teams:
        raise Refusal(f"{who.name} has no engineers on foot. Name some, or unload them.")
    return free_to_act(play, teams, who.name)


def _gap(play: DirtPlay, team: Element, target: Target) -> float:
    """From the edge of its base. A team at the foot of a hole can reach only that."""
    base = play.base(team)
    if isinstance(target, Party):
        return min(base.gap(play.base(element)) for element in target.models) if not team.below else math.inf
    if isinstance(target.fixture, Feature):
        return target.fixture.shape.distance(team.at) - base.radius if not team.below else math.inf
    return team.at.distance(target.at) - base.radius - play.book.rules.holes.radius


def _in_contact(play: DirtPlay, teams: Sequence[Element], target: Target) -> Element | None:
    gap = play.book.rules.worker_contact.gap
    return next((t for t in map(play.latest, teams) if not t.fate and within(_gap(play, t, target), gap)), None)


def _go_up_to(play: DirtPlay, teams: Sequence[Element], target: Target) -> Element | None:
    """Returns a team in contact, if the unit's move can get one there."""
    movers = [team for team in teams if not team.moved and team.layer == "surface"]
    if not _in_contact(play, teams, target) and movers:
        move = DirtMove(play, movers)
        if isinstance(target, Party):
            bases = [play.base(element) for element in target.models]
        elif isinstance(target.fixture, Feature):
            bases = [Base(target.name, target.fixture.shape.nearest_edge(move.middle), 0)]
        else:
            bases = [Base(target.name, target.at, play.book.rules.holes.radius)]
        make_move(move, move.into_contact(bases))
        if not _in_contact(play, teams, target):
            announce(play, f"{teams[0].unit} has not reached {target.name} yet.")
            return None
        if force(play, teams[0]).under_fire and not play.forced:
            announce(play, f"{teams[0].unit} has come Under Fire on the way, and cannot demolish.")
            return None
    if not (team := _in_contact(play, teams, target)):
        gap = min(_gap(play, team, target) for team in teams)
        where = f"{inches(gap)} from {target.name}" if gap < math.inf else f"below {target.name}"
        play.breach(f"{teams[0].unit} is {where}, and must touch it.", "demolition")
    return team or teams[0]


@command(Kind.ORDER, "demolish WHO TARGET", aliases=["seal"], examples=["demolish e h1", "demolish e bridge"])
def demolish(play: DirtPlay, who: Who, target: Target) -> None:
    """Have engineers go up to a hole, a structure or a vehicle that cannot move, and destroy it. It needs no roll."""
    teams, fixture = _teams(play, who), target.fixture if isinstance(target, Place) else None
    if isinstance(target, Party):
        if not (above := [element for element in target.models if is_exposed(play, element)]):
            raise Refusal(f"{target.name} is not on the surface, so no charge can be laid on it. Name something else.")
        if not (stuck := [element for element in above if not move_factor(play, element)]):
            raise Refusal(f"{target.name} can still move, so no charge can be laid on it. Name something else.")
        target = Party(stuck[0].name, (stuck[0],), whole=False)
    elif not (isinstance(fixture, BugHole) or (isinstance(fixture, Feature) and kind_of(fixture).structure)):
        raise Refusal(f"{target.name} cannot be demolished. Name a hole, a building or a bridge.")
    if isinstance(fixture, BugHole) and not fixture.open:
        raise Refusal(f"{target.name} is already closed. Name another hole.")
    if force(play, teams[0]).under_fire:
        play.breach(f"{teams[0].unit} is Under Fire, and cannot demolish.", "demolition", "under-fire")
    if not (team := _go_up_to(play, teams, target)):
        return
    take_action(play, [team])
    announce(play, Ruling(verdict=f"{opening(in_sight(play, team))} demolishes {target.name}.", rules=("demolition",)))
    if isinstance(target, Party):
        before = play.state
        apply_harms(play, [(target.models[0], Harm(kill=True))], MI)
        take_tests_after_losses(play, before)
    elif isinstance(fixture, BugHole):
        close_holes(play, [hole for hole in play.state.holes if hole.name == fixture.name], "holes")
    else:
        replace_fixture(play, target.name, None)


@command(Kind.ORDER, "douse WHO TARGET", aliases=["extinguish"], examples=["douse e fire"])
def douse(play: DirtPlay, who: Who, target: Target) -> None:
    """Have engineers who are touching a fire put it out. It takes their whole activation.

    Its smoke goes with it. Ortillery and `burn` start fires, and so does `terrain fire circle POINT 1`.
    """
    teams = _teams(play, who)
    if not (isinstance(target, Place) and isinstance(target.fixture, Feature) and kind_of(target.fixture).burning):
        raise Refusal(f"{target.name} is not a fire. Name one.")
    if not _in_contact(play, teams, target):
        play.breach(f"{who.name} must be touching {target.name}.", "demolition", cure="Move there first")
    if any(element.spent or element.acted for element in play.state.on_table(teams[0].unit)):
        play.breach(f"{teams[0].unit} has moved or acted, and a fire takes a whole activation.", "demolition")
    use_up(play, teams[0].unit)
    replace_fixture(play, target.name, None)
    verdict = f"Put out: {target.name}. Take it off the table, with its smoke."
    announce_first(play, Ruling(verdict=verdict, rules=("demolition", "fires")))


COMMANDS = [demolish, douse]

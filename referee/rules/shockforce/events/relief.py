"""Help for the M.I.: the psychic and mechs that cards offer, and scout patrols coming home."""

from dataclasses import replace
from typing import Any

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import on_the_table, spare_name
from referee.engine.commands.slots import read_spot
from referee.engine.drift import at_place
from referee.engine.forces import squad_of
from referee.engine.merged import part_of
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.speech import announce, unit_named
from referee.engine.state import REMOVED
from referee.geometry.edges import EDGES, Edge, ends, inward, nearest_on
from referee.geometry.notation import inches
from referee.geometry.points import Point, centre, within
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.events.cards import roll_for
from referee.rules.shockforce.events.landings import clear_ground
from referee.rules.shockforce.events.psychic import psychic_lands
from referee.rules.shockforce.events.reinforcements import Entrance, bring_on, made_up_of
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.speech import side_rolls
from referee.rules.shockforce.state import KILLED, ROUTED, Due, Figure, ShockPlay
from referee.rules.shockforce.turn.activation import begin_activation
from referee.rules.shockforce.units.figures import is_squaddie

_NEAR_ENOUGH = 6.0
"""A typed point this close to the edge means the spot on the edge beside it."""
_ROOM_TO_FORM_UP = 4.0
"""Enough for a squad to form up."""


def all_mechs_are_in_play(play: ShockPlay) -> bool:
    plan = play.scenario.reinforcements
    return sum(figure.profile == plan.mech for figure in play.state.on_table()) >= plan.mechs


def offered(play: ShockPlay) -> Due | None:
    """What this turn's card lets the M.I. bring on, in an activation of their choice."""
    return next((due for due in play.state.due if due.effect in ("psychic", "mech") and not due.put_off), None)


def put_off(play: ShockPlay) -> Due | None:
    """The psychic, if the M.I. have chosen to keep him waiting."""
    return next((due for due in play.state.due if due.put_off), None)


@command(Kind.ORDER, "arrive [POINT] [psychic]", aliases=["land", "enter"], examples=["arrive 30,12", "arrive"], by=MI)
def arrive(play: ShockPlay, point: Point | None = None, psychic: bool = False) -> None:
    """Bring on the psychic or the mech that a card offers.

    It takes an M.I. activation. The point is where the psychic's ship lands, or where the mech enters. If
    both are waiting, the mech comes unless you say `psychic`.
    """
    require_game_on(play)
    due = (put_off(play) if psychic else None) or offered(play) or put_off(play)
    if not due or (psychic and due.effect != "psychic"):
        raise Refusal("Nothing is due to arrive this turn. Use add to bring on a model.")
    bring_offered(play, due, point and on_the_table(play, point))


def bring_offered(play: ShockPlay, due: Due, point: Point | None = None) -> None:
    play.update(due=tuple(other for other in play.state.due if other is not due))
    if due.effect == "psychic":
        if landing := point or play.ask(_landing_question(play)):
            psychic_lands(play, landing)
        else:
            play.update(due=(*play.state.due, due.but(put_off=True)))
            play.say("The psychic waits. Type arrive in any M.I. activation to land him.")
        return
    plan = amended(play).reinforcements
    edge = plan.mech_edge
    spot = _on_edge(play, edge, point) if point else play.ask(_mech_question(play, edge))
    if not spot:
        play.say("The mech stays away.")
        return
    mechs = _march_on(play, plan.mech, edge, spot)
    begin_activation(play, mechs)
    play.rule(Ruling(verdict=f"{mechs[0].unit} may move and fire now.", rules=("mech-card",)))
    offer_fire_at_arrivals(play, mechs)


def _platoon(play: ShockPlay) -> Point:
    humans = [figure.at for figure in side_of(play, MI)]
    return centre(humans or [play.ground.middle])


def _landing_question(play: ShockPlay) -> Question[Point | None]:
    may_wait = play.state.options["psychic-lands"] == "any-turn"
    asked = (
        "where does the psychic's ship land? Give a point" if play.state.tracked else "does the psychic land? Say now"
    )

    def read(answer: str) -> Point | None:
        if answer == "now":
            return open_ground()
        return None if may_wait and answer in ("later", "none", "pass") else on_the_table(play, read_spot(play, answer))

    def open_ground() -> Point:
        """Near the platoon, and on top of none of it."""
        return clear_ground(play, play.scenario.ship, _platoon(play), avoiding=side_of(play, MI))

    return Question(
        key="psychic's landing",
        text=f"M.I.: {asked}{', or say later' if may_wait else ''}.",
        examples=["36,12" if play.state.tracked else "now", *(["later"] if may_wait else [])],
        read=read,
        words=["now", "later"],
        default=open_ground,
        is_a_place=not may_wait,
        owner=MI,
    )


def _on_edge(play: ShockPlay, edge: Edge, point: Point) -> Point:
    spot = nearest_on(play.ground, edge, point)
    if within(spot.distance(point), _NEAR_ENOUGH):
        return spot
    play.breach(
        f"{point} is {inches(spot.distance(point))} from the {edge} edge.", "reinforcements", cure=f"Try {spot}"
    )
    return point


def _way_in(play: ShockPlay, squad: str, edge: Edge) -> Point:
    """The spot nearest the platoon that does not strand them on a cliff or among rocks."""
    mobility = play.book.profiles[squad_of(play, squad).models[0]].mobility
    barriers = [feature.shape for feature in play.ground.features if feature.crossing(mobility) == "barred"]
    nearest, (start, end) = nearest_on(play.ground, edge, _platoon(play)), ends(play.ground, edge)
    spots = [nearest, *(start.toward(end, along) for along in range(1, int(start.distance(end))))]
    clear = (spot for spot in spots if all(shape.distance(spot) > _ROOM_TO_FORM_UP for shape in barriers))
    return min(clear, key=nearest.distance, default=nearest)


def _mech_question(play: ShockPlay, edge: Edge) -> Question[Point | None]:
    """The card only offers a mech, so the M.I. may turn it down."""
    where: Question[Any] = _edge_question(play, "the mech", play.scenario.reinforcements.mech, edge)
    return replace(
        where,
        text=f"{where.text} Give a point, or none.",
        examples=[*where.examples, "none"],
        read=lambda answer: None if answer in ("none", "pass") else where.read(answer),
        words=["none"],
    )


def _edge_question(play: ShockPlay, who: str, squad: str, edge: Edge) -> Question[Point]:
    nearest = _way_in(play, squad, edge)
    return Question(
        key=f"{who} on {edge}",
        text=f"M.I.: where on the {edge} edge does {who} enter?",
        examples=[str(nearest)],
        read=lambda answer: _on_edge(play, edge, on_the_table(play, read_spot(play, answer))),
        default=lambda: nearest,
        is_a_place=True,
        marks=[mark("path", *ends(play.ground, edge))],
        owner=MI,
    )


def _march_on(play: ShockPlay, squad: str, edge: Edge, spot: Point, unit: str | None = None) -> list[Figure]:
    figures = bring_on(play, squad, Entrance(edge, spot, inward(edge)), unit)
    way = f"the {edge} edge{at_place(play.state, spot, ', at')}"
    verdict = f"{figures[0].unit} enters by {way}: put down {made_up_of(play, figures)}."
    announce(play, Ruling(verdict=verdict, marks=(mark("ring", spot, radius=3.5),)))
    return figures


def wiped_out(play: ShockPlay) -> list[str]:
    """The M.I. squads that have been destroyed, and have not yet had their one return."""
    squads: dict[str, list[str]] = {}
    for figure in play.state.models.values():
        if play.side(figure) == MI and is_squaddie(play, figure):
            squads.setdefault(figure.home, []).append(figure.fate.how if figure.fate else "")
    lost = (unit for unit, fates in squads.items() if (hows := set(fates) - {REMOVED}) and hows <= {KILLED, ROUTED})
    return [unit for unit in lost if unit not in play.state.returned]


def roll_for_scouts(play: ShockPlay) -> None:
    if plan := play.scenario.scouts:
        for unit in wiped_out(play):
            patrol = f"A scout patrol for {unit_named(play, unit)}"
            if roll_for(play, MI, f"A scout patrol for {unit}", plan.needs, "scouts", spoken=patrol):
                play.update(due=(*play.state.due, Due(effect="scouts", unit=unit)))


@part_of("scouts")
def scouts_return(play: ShockPlay, due: Due) -> None:
    """They come as a new unit in the old one's colour, so that the first deaths still score."""
    assert play.scenario.scouts
    die = Pool(1, len(EDGES))
    topic, table = "The scouts' edge", "(1 north, 2 east, 3 south, 4 west)"
    throw = side_rolls(play, MI, f"{topic} {table}", die, f"for where they return {table}", topic=topic)
    edge = EDGES[throw.total - 1]
    verdict = f"{unit_named(play, due.unit)}'s scout patrol comes by the {edge} edge, on a roll of {throw.total}."
    play.rule(Ruling(verdict=verdict, rules=("scouts",), rolls=(rolled("Edge", die, throw),)))
    name, old = spare_name(play, due.unit, bare_first=True), play.state.units[due.unit]
    spot = play.ask(_edge_question(play, "the patrol", play.scenario.scouts.squad, edge))
    scouts = _march_on(play, play.scenario.scouts.squad, edge, spot, name)
    play.update(units={**play.state.units, name: old}, returned=(*play.state.returned, due.unit, name))
    offer_fire_at_arrivals(play, scouts)

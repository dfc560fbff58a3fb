"""Help for the M.I.: the psychic and mechs that cards offer, and scout patrols coming home."""

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.activations import require_game_on
from referee.engine.commands import Kind, command
from referee.engine.forces import squad_of
from referee.engine.names import on_the_table, spare_name
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.slots import read_spot
from referee.engine.state import REMOVED
from referee.rules.shockforce.activation import begin_activation
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.cards import roll_for
from referee.rules.shockforce.figures import is_squaddie
from referee.rules.shockforce.landings import clear_ground
from referee.rules.shockforce.psychic import psychic_lands
from referee.rules.shockforce.reinforcements import Entrance, bring_on
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.state import KILLED, ROUTED, Battle, Due, Figure
from referee.table.edges import EDGES, Edge, ends, inward, nearest_on
from referee.table.geometry import Point, centre, within
from referee.table.notation import inches

_NEAR_ENOUGH = 6.0
"""A typed point this close to the edge means the spot on the edge beside it."""
_ELBOW_ROOM = 4.0
"""Enough for a squad to form up."""


def all_mechs_are_in_play(battle: Battle) -> bool:
    plan = battle.scenario.reinforcements
    return sum(figure.profile == plan.mech for figure in battle.state.on_table()) >= plan.mechs


def offered(battle: Battle) -> Due | None:
    """What this turn's card lets the M.I. bring on, in an activation of their choice."""
    return next((due for due in battle.state.due if due.effect in ("psychic", "mech")), None)


@command(Kind.ORDER, "arrive [POINT]", aliases=["land", "enter"], examples=["arrive 30,12", "arrive"])
def arrive(battle: Battle, point: Point | None = None) -> None:
    """Bring on the psychic or the mech that this turn's card offers.

    It takes an M.I. activation. The point is where the psychic's ship lands, or where the mech enters.
    """
    require_game_on(battle)
    if not offered(battle):
        raise Refusal("Nothing is due to arrive this turn. Use add to bring on a model.")
    bring_offered(battle, point and on_the_table(battle, point))


def bring_offered(battle: Battle, point: Point | None = None) -> None:
    due = offered(battle)
    battle.update(due=tuple(other for other in battle.state.due if other is not due))
    if due and due.effect == "psychic":
        psychic_lands(battle, point or battle.ask(_landing_question(battle)))
        return
    plan = battle.scenario.reinforcements
    edge = plan.mech_edge
    spot = _on_edge(battle, edge, point) if point else battle.ask(_mech_question(battle, edge))
    if not spot:
        battle.say("The mech stays away.")
        return
    mechs = _march_on(battle, plan.mech, edge, spot)
    begin_activation(battle, mechs)
    battle.rule(Ruling(verdict=f"{mechs[0].unit} may move and fire now.", rules=("mech-card",)))
    offer_fire_at_arrivals(battle, mechs)


def _platoon(battle: Battle) -> Point:
    humans = [figure.at for figure in side_of(battle, MI)]
    return centre(humans or [Point(battle.state.width / 2, battle.state.depth / 2)])


def _landing_question(battle: Battle) -> Question[Point]:
    def open_ground() -> Point:
        """Near the platoon, and on top of none of it."""
        return clear_ground(battle, battle.scenario.ship, _platoon(battle), avoiding=side_of(battle, MI))

    return Question(
        key="psychic's landing",
        text="M.I.: where does the psychic's ship land? Give a point.",
        examples=["36,12"],
        read=lambda answer: on_the_table(battle, read_spot(battle, answer)),
        default=open_ground,
        owner=MI,
    )


def _on_edge(battle: Battle, edge: Edge, point: Point) -> Point:
    spot = nearest_on(battle.ground, edge, point)
    if within(spot.distance(point), _NEAR_ENOUGH):
        return spot
    battle.breach(
        f"{point} is {inches(spot.distance(point))} from the {edge} edge.", "reinforcements", cure=f"Try {spot}"
    )
    return point


def _way_in(battle: Battle, squad: str, edge: Edge) -> Point:
    """The spot nearest the platoon that does not strand them on a cliff or among rocks."""
    mobility = battle.book.profiles[squad_of(battle, squad).models[0]].mobility
    barriers = [feature.shape for feature in battle.ground.features if feature.crossing(mobility) == "barred"]
    nearest, (start, end) = nearest_on(battle.ground, edge, _platoon(battle)), ends(battle.ground, edge)
    spots = [nearest, *(start.toward(end, along) for along in range(1, int(start.distance(end))))]
    clear = (spot for spot in spots if all(shape.distance(spot) > _ELBOW_ROOM for shape in barriers))
    return min(clear, key=nearest.distance, default=nearest)


def _mech_question(battle: Battle, edge: Edge) -> Question[Point | None]:
    """The card only offers a mech, so the M.I. may turn it down."""
    where = _edge_question(battle, "the mech", battle.scenario.reinforcements.mech, edge)
    return Question(
        key=where.key,
        text=f"{where.text} Give a point, or none.",
        examples=[*where.examples, "none"],
        read=lambda answer: None if answer in ("none", "pass") else where.read(answer),
        default=where.default,
        words=["none"],
        marks=where.marks,
        owner=MI,
    )


def _edge_question(battle: Battle, who: str, squad: str, edge: Edge) -> Question[Point]:
    nearest = _way_in(battle, squad, edge)
    return Question(
        key=f"{who} on {edge}",
        text=f"M.I.: where on the {edge} edge does {who} enter?",
        examples=[str(nearest)],
        read=lambda answer: _on_edge(battle, edge, on_the_table(battle, read_spot(battle, answer))),
        default=lambda: nearest,
        marks=[mark("path", *ends(battle.ground, edge))],
        owner=MI,
    )


def _march_on(battle: Battle, squad: str, edge: Edge, spot: Point, unit: str | None = None) -> list[Figure]:
    figures = bring_on(battle, squad, Entrance(edge, spot, inward(edge)), unit)
    verdict = f"{figures[0].unit} enters by the {edge} edge, at {spot}."
    battle.rule(Ruling(verdict=verdict, marks=(mark("ring", spot, radius=3.5),)))
    return figures


def wiped_out(battle: Battle) -> list[str]:
    """The M.I. squads that have been destroyed, and have not yet had their one return."""
    squads: dict[str, list[str]] = {}
    for figure in battle.state.models.values():
        if battle.side(figure) == MI and is_squaddie(battle, figure):
            squads.setdefault(figure.home, []).append(figure.fate.how if figure.fate else "")
    lost = (unit for unit, fates in squads.items() if set() < set(fates) - {REMOVED} <= {KILLED, ROUTED})
    return [unit for unit in lost if unit not in battle.state.returned]


def roll_for_scouts(battle: Battle) -> None:
    if plan := battle.scenario.scouts:
        for unit in wiped_out(battle):
            if roll_for(battle, f"A scout patrol for {unit}", plan.needs, "scouts"):
                battle.update(due=(*battle.state.due, Due(effect="scouts", unit=unit)))


def scouts_return(battle: Battle, due: Due) -> None:
    """They come as a new unit in the old one's colour, so that the first deaths still score."""
    assert battle.scenario.scouts
    die = Pool(1, len(EDGES))
    throw = battle.roll("The scouts' edge (1 north, 2 east, 3 south, 4 west)", die)
    edge = EDGES[throw.total - 1]
    verdict = f"{due.unit}'s scout patrol: rolled {throw.total}, the {edge} edge."
    battle.rule(Ruling(verdict=verdict, rules=("scouts",), rolls=(rolled("Edge", die, throw),)))
    name, old = spare_name(battle, due.unit, bare_first=True), battle.state.units[due.unit]
    spot = battle.ask(_edge_question(battle, "the patrol", battle.scenario.scouts.squad, edge))
    scouts = _march_on(battle, battle.scenario.scouts.squad, edge, spot, name)
    battle.update(units={**battle.state.units, name: old}, returned=(*battle.state.returned, due.unit, name))
    offer_fire_at_arrivals(battle, scouts)

"""Buildings as targets, and their ruins."""

from collections.abc import Sequence

from referee.engine.builtin.layout import lay_terrain, replace_fixture
from referee.engine.rulings import Ruling
from referee.geometry.points import Point, distance_to_segment, within
from referee.geometry.terrain import Feature, Terrain
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.damage import Draw
from referee.rules.dirtside.combat.declared_results import HitResult
from referee.rules.dirtside.combat.hits import Hit, draw_chits
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.scenery.fires import features_at, start_fire
from referee.rules.dirtside.state import DirtPlay, Element, Strike
from referee.rules.dirtside.underground.knowledge import announce_first

_BLANK = Element.model_construct(name="", unit="", profile="", at=Point(0, 0))


def as_target(feature: Feature, at: Point) -> Element:
    """Stands for a point of the terrain wherever a shot or a hit wants an element."""
    return _BLANK.but(name=feature.name, at=at)


def report_and_ruin(play: DirtPlay, building: Feature, outcome: HitResult, ruling: Ruling) -> None:
    is_ruined = any(harm.kill for _, harm in outcome.harms)
    result = f"Ruined: {building.name}. It no longer blocks sight." if is_ruined else f"No effect on {building.name}."
    told = ruling.but(verdict=f"{result}\n{ruling.verdict}", modifiers=(*ruling.modifiers, *outcome.working))
    announce_first(play, told, tone="loss" if is_ruined else "plain")
    for part in play.ground.whole(building).parts if is_ruined else ():
        replace_fixture(play, part.name, part.but(kind="ruins"))


def shell_the_ground(play: DirtPlay, strike: Strike, impacts: Sequence[Point], *, is_declared: bool) -> None:
    """What ortillery does to buildings, towns and woods."""
    if strike.shell != "harass" and not is_declared:
        _shell_buildings(play, strike, impacts)
    under = [kind_of(feature) for feature in features_at(play, strike.at)]
    is_ruined = any(feature.piece.kind == "ruins" for feature in features_at(play, strike.at))
    if strike.shell == "hef" and strike.line is None and not is_ruined and any(k.cover == "urban" for k in under):
        ruins = lay_terrain(play, Terrain(kind="ruins", circle=strike.at, radius=play.book.rules.buildings.ruins))
        verdict = f"Ruins in the town: mark them at {strike.at}. They are named {ruins.name}."
        announce_first(play, Ruling(verdict=verdict, rules=("buildings",)))
    for impact in impacts if play.state.options["fires"] == "on" else ():
        start_fire(play, impact)


def _shell_buildings(play: DirtPlay, strike: Strike, impacts: Sequence[Point]) -> None:
    rule = play.book.rules.ortillery
    for building in play.ground.joined:
        armour, shape = kind_of(building).armour, building.shape
        if armour is None or any(kind_of(other).cover == "urban" for other in features_at(play, shape.middle)):
            continue
        walls = (impact if shape.contains(impact) else shape.nearest_edge(impact) for impact in impacts)
        if not any(within(distance_to_segment(wall, impacts[0], impacts[-1]), rule.radius) for wall in walls):
            continue
        draw = Draw(rule.vehicle_chits, getattr(rule, strike.shell).vehicles, armour, structure=True)
        hits = [Hit(as_target(building, shape.middle), draw) for _ in range(rule.guns if strike.line is None else 1)]
        outcome = draw_chits(play, f"ortillery on {building.name}", hits, MI)
        ruling = Ruling(verdict=f"It is under the ortillery at {strike.at}.", rules=("buildings", "ortillery"))
        report_and_ruin(play, building, outcome, ruling)

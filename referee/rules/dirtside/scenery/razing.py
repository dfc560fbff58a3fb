"""Direct fire at terrain: to ruin a building, or to set a wood or a town alight."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Place
from referee.engine.rulings import Roll, Ruling, mark
from referee.engine.speech import opening, pointing
from referee.geometry.points import Point
from referee.geometry.terrain import Feature
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.attacks import Shot, barrels, checked, merit, sight_fault, with_firers_die
from referee.rules.dirtside.combat.damage import Draw
from referee.rules.dirtside.combat.hits import Hit, declared_on_building, draw_chits
from referee.rules.dirtside.combat.sighting import kind_of, spot
from referee.rules.dirtside.combat.to_hit import Rolled, roll_to_hit
from referee.rules.dirtside.combat.volleys import Volley, open_fire, refuse_the_routed
from referee.rules.dirtside.scenery.buildings import as_target, report_and_ruin
from referee.rules.dirtside.scenery.fires import features_at, is_alight, start_fire
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_act, name_and_verb
from referee.rules.dirtside.underground.knowledge import announce, in_sight, with_verb
from referee.rules.dirtside.units.elements import is_one_of, on_layer, profile, weapons_of
from referee.rules.dirtside.vocabulary import WORDS, Target, Who

_HAIR = 0.01
"""A wall is seen from just outside it, and a wood is lit just inside its edge."""


def _in_view(play: DirtPlay, shot: Shot, seen: Point) -> Shot:
    shot = checked(play, shot)
    return replace(shot, fault=shot.fault or sight_fault(play, shot.firer, spot(play, shot.target.name, seen)))


def _shots_at_building(
    play: DirtPlay, firer: Element, building: Feature, called: str | None, *, moving: bool
) -> list[Shot]:
    """One for each of its weapons that could harm it."""
    wall, armour = building.shape.nearest_edge(firer.at), kind_of(building).armour or 0
    shots = []
    for name in weapons_of(play, firer, called):
        weapon = play.book.weapons[name]
        if not weapon.bands:
            continue
        draw = Draw(weapon.chits, weapon.valid, armour, weapon.scales[0], structure=True)
        against = (play.book.rules.buildings.die,)
        shot = Shot(firer, as_target(building, wall), name, draw, weapon.bands[-1], weapon.guidance, against)
        if weapon.aimed and not weapon.guidance:
            shot = with_firers_die(play, shot, 0, moving=moving)
            shot = replace(shot, draw=draw._replace(valid=weapon.colours(shot.band), scale=weapon.scales[shot.band]))
        shots.append(_in_view(play, shot, wall.toward(firer.at, _HAIR)))
    return shots


def volley_at_building(
    play: DirtPlay, firers: Sequence[Element], building: Feature, called: str | None, *, moving: bool
) -> Volley:
    """As `odds` shows it."""
    options = (
        _shots_at_building(play, firer, building, called, moving=moving) for firer in on_layer(firers, "surface")
    )
    best = [max(shots, key=lambda shot: merit(play, shot)) for shots in options if shots]
    legal = [each for shot in best if not shot.fault for each in barrels(play, shot)]
    return Volley(legal, [shot for shot in best if shot.fault], [])


def _shots_to_burn(play: DirtPlay, firer: Element, fuel: Feature, at: Point | None, called: str | None) -> list[Shot]:
    """With no point given, at the nearest part of its edge."""
    edge = fuel.shape.nearest_edge(firer.at)
    at = at or firer.at.toward(edge, firer.at.distance(edge) + (-_HAIR if fuel.shape.contains(firer.at) else _HAIR))
    lighters = [name for name in weapons_of(play, firer, called) if is_one_of(play, name, play.book.rules.fires.lit_by)]
    reaches = {name: max(play.book.weapons[name].bands, default=0) for name in lighters}
    target, no_chits = as_target(fuel, at), Draw(0, (), 0, structure=True)
    return [_in_view(play, Shot(firer, target, name, no_chits, reach), at) for name, reach in reaches.items()]


def _best_of_each(
    play: DirtPlay, firers: Sequence[Element], options: Callable[[Element], list[Shot]], lack: str, *, lenient: bool
) -> list[Shot]:
    """Those who declare a result have judged range and sight on the real table, so that is `lenient`."""
    best = [max(shots, key=lambda shot: merit(play, shot)) for shots in map(options, firers) if shots]
    if legal := [shot for shot in best if not shot.fault]:
        return legal
    # A fuller reason would tell which bugs are which.
    is_disguised = not play.insider and any(profile(play, e).looks_like and not e.revealed for e in firers)
    if not best or (is_disguised and not (lenient or play.forced)):
        raise Refusal(f"{lack} Name another firer or weapon.")
    fault = min(best, key=lambda shot: shot.distance - shot.reach).fault
    if fault and not lenient:
        play.breach(f"No shot: {pointing(play, fault.reason, PUBLIC)}.", *fault.rules, marks=fault.marks)
    return best


def _terrain_meant(play: DirtPlay, target: Target) -> Feature:
    """A building comes before the town that it stands in."""
    found: list[Feature] = []
    if isinstance(target, Place):
        named = target.fixture
        found = [play.ground.whole(named)] if isinstance(named, Feature) else features_at(play, target.at)
    buildings = [feature for feature in found if kind_of(feature).armour is not None]
    if not (found := buildings or [feature for feature in found if kind_of(feature).flammable]):
        kinds = [name for name, kind in play.book.terrain.items() if kind.flammable or kind.armour is not None]
        cure = (
            f"Name some {listed(kinds, 'or')}, or a point in it." if kinds else "No terrain can, in this game's rules."
        )
        raise Refusal(f"{target.name} cannot be ruined or burnt. {cure}")
    return found[0]


@command(
    Kind.ORDER,
    "raze WHO TARGET [with WEAPON] [moving] [RESULT]",
    aliases=["burn"],
    examples=["raze a building", "raze a building kill 1", "burn a woods"],
    slots=WORDS,
)
def raze(
    play: DirtPlay,
    who: Who,
    target: Target,
    *,
    weapon: str | None = None,
    moving: bool = False,
    result: Declared | None = None,
) -> None:
    """Fire at terrain: at a building to ruin it, or with a HEL or a DFFG at a wood or a town to set it alight.

    At a building, `kill 1` or `miss` takes the place of dice and chits. A fire takes one element's action and no
    roll. It starts at the nearest edge, unless you give a point.
    """
    feature = _terrain_meant(play, target)
    able = [e for e in on_layer(activate(play, who), "surface") if weapons_of(play, e) or profile(play, e).looks_like]
    firers = free_to_act(play, able, who.name)
    refuse_the_routed(play, firers)
    if kind_of(feature).armour is not None:
        shots = _best_of_each(
            play,
            firers,
            lambda firer: _shots_at_building(play, firer, feature, weapon, moving=moving),
            f"{who.name} has no {weapon or 'weapon'} that can fire at {feature.name}.",
            lenient=bool(result),
        )
        _fire_at(play, feature, [each for shot in shots for each in barrels(play, shot)], result, moving=moving)
        return
    if result:
        raise Refusal(f"Setting {feature.name} alight needs no roll. Leave the result out.")
    point = target.at if isinstance(target, Place) and not isinstance(target.fixture, Feature) else None
    lighters = listed((name.upper() for name in play.book.rules.fires.lit_by), "or")
    lack = f"{who.name} has no {lighters} that can set {feature.name} alight."
    shots = _best_of_each(play, firers, lambda e: _shots_to_burn(play, e, feature, point, weapon), lack, lenient=False)
    _set_alight(play, min(shots, key=lambda shot: (profile(play, shot.firer).commands, shot.distance)))


def _set_alight(play: DirtPlay, shot: Shot) -> None:
    at = shot.target.at
    if is_alight(play, at) or not any(kind_of(feature).flammable for feature in features_at(play, at)):
        raise Refusal(f"There is nothing left to burn at {at}. Give another point.")
    open_fire(play, [shot])
    start_fire(play, at)
    weapon = play.book.weapons[shot.weapon].title or shot.weapon
    verdict = f"{name_and_verb(play, [shot.firer], 'fires', 'fire')} at {shot.target.name} ({weapon})."
    announce(play, Ruling(verdict=verdict, rules=("fires",), marks=(mark("sight", shot.firer.at, at),)))


def _fire_at(
    play: DirtPlay, building: Feature, shots: Sequence[Shot], declared: Declared | None, *, moving: bool
) -> None:
    firers, target = open_fire(play, shots), shots[0].target
    headline = f"{with_verb(in_sight(play, firers), 'fires', 'fire')} at {building.name}"
    aimed = [shot for shot in shots if shot.die]
    answer = declared or roll_to_hit(play, headline, aimed, "kill 1")
    rolls: list[Roll] = []
    if isinstance(answer, Rolled):
        hits = [Hit(shot.target, shot.draw, shot.firer) for shot in shots if not shot.die or shot in answer.hits]
        outcome, rolls = draw_chits(play, headline, hits, play.side(firers[0])), answer.rolls
        headline += f": {counted(len(hits), 'hit')}"
    else:
        outcome = declared_on_building(answer, target)
    if not moving:
        gunners = [shot.firer for shot in aimed if play.book.weapons[shot.weapon].aimed and not shot.barrel]
        play.change_all(gunners, steady=True, may_hurry=outcome.is_declared)
    ruling = Ruling(
        verdict=f"{opening(headline)}.",
        rules=("buildings", *(shot.weapon for shot in shots)),
        measurements=tuple(shot.measurement for shot in shots),
        modifiers=tuple(dict.fromkeys(modifier for shot in shots for modifier in shot.modifiers)),
        rolls=tuple(rolls),
        marks=tuple(mark("sight", shot.firer.at, shot.target.at) for shot in shots),
    )
    report_and_ruin(play, building, outcome, ruling)

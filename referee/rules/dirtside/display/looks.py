"""Questions that the umpire can ask without changing anything. Each sees only what its viewer knows."""

from fractions import Fraction
from math import prod

from referee.chance.odds import percent
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.speech import pointed_out
from referee.geometry.bases import Base
from referee.geometry.sight import Block, Sight
from referee.geometry.terrain import Feature
from referee.geometry.tunnels import TunnelSpot
from referee.mechanics.sighting import report_all_seen, report_sight
from referee.rules.dirtside.combat.attacks import Shot, kill_chance, range_checks, survival
from referee.rules.dirtside.combat.damage import Draw, chances
from referee.rules.dirtside.combat.nuke_blasts import (
    buried_by,
    holes_closed_by,
    holes_on,
    nuke_draw,
    sections_at,
    zone_marks,
    zones_about,
)
from referee.rules.dirtside.combat.ortillery import beaten, beaten_marks, shell_draw
from referee.rules.dirtside.combat.sighting import block, blocked, clear_lines, footing, kind_of, spot
from referee.rules.dirtside.combat.strikes import TEMPLATE, centre_of
from referee.rules.dirtside.combat.volleys import exposed, plan_volley, so_many
from referee.rules.dirtside.scenery.razing import volley_at_building
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import profile, weapons_of
from referee.rules.dirtside.vocabulary import WORDS, Target, Who


def _ends(play: DirtPlay, target: Target) -> list[tuple[Base, bool]]:
    """The target's bases, each with whether it is below ground."""
    if isinstance(target, Party):
        return [(play.base(element), element.below) for element in exposed(play, target.models)]
    return [(spot(play, target.name, target.at), False)]


@command(Kind.LOOK, "sight a:TARGET [b:TARGET]", aliases=["s", "range"], examples=["sight a.1 w1.2", "sight a w1"])
def sight(play: DirtPlay, a: Target, b: Target | None = None) -> None:
    """Range, line of sight and cover. Between units, it gives the nearest clear line.

    With no second name, it lists every enemy in sight.
    """
    if not b:
        eyes, others = [eye for eye, below in _ends(play, a) if not below], list(play.crowd)
        pairs = clear_lines(play, eyes, others, lambda i, j: eyes[i].name != others[j].name)
        report_all_seen(play, a, [(eyes[i], others[j]) for i, j in pairs])
        return
    lines = []
    for eye, eye_below in _ends(play, a):
        for target, below in _ends(play, b):
            by = Block("the ground", eye.at, "across") if eye_below or below else block(play, eye, target)
            cover = None if by else footing(play.ground, target.at).cover
            lines.append((eye, target, Sight(eye.at.distance(target.at), by, cover)))
    report_sight(play, lines, blocked)


@command(
    Kind.LOOK,
    "odds WHO target:TARGET [with WEAPON] [shots most:N] [moving]",
    aliases=["o"],
    examples=["odds a.1 w1.1", "odds a w1", "odds a w1 with dffg"],
    slots=WORDS,
)
def odds(
    play: DirtPlay,
    who: Who,
    target: Target,
    weapon: str | None = None,
    *,
    most: int | None = None,
    moving: bool = False,
) -> None:
    """The exact odds of direct fire as it would be rolled now. For a volley, of at least one kill.

    The target may be a building. In a player's view, bugs of unknown type are left out.
    """
    known = [element for element in who.models if not profile(play, element).stand_in]
    firers = [element for element in known if weapons_of(play, element, weapon) and not element.systems_down]
    if isinstance(target, Party):
        if most is not None:
            firers = so_many(play, firers, target.models, weapon, most, moving=moving)
        volley = plan_volley(play, firers, exposed(play, target.models), weapon, moving=moving)
    elif isinstance(building := target.fixture, Feature) and kind_of(building).armour is not None:
        volley = volley_at_building(play, firers[:most], play.ground.whole(building), weapon, moving=moving)
    else:
        raise Refusal(f"There are no odds of hitting {target.name}. Name a unit, an element or a building.")
    left_out = len(who.models) - len(known)
    unknown = f" The {left_out} of unknown type are not counted." if left_out else ""
    targets = dict.fromkeys(shot.target.name for shot in volley.shots)
    survives = {name: survival(play, [shot for shot in volley.shots if shot.target.name == name]) for name in targets}
    kill, expected = 1 - prod(survives.values(), start=Fraction(1)), sum(1 - chance for chance in survives.values())
    play.data = {
        "legal": bool(volley.shots),
        "kill": float(kill),
        "expected": float(expected),
        "shots": [_shot_data(play, shot) for shot in volley.shots],
    }
    if not volley.shots:
        fault = volley.fault
        reason = fault.reason if fault else f"{who.name} is not known to have a weapon that can harm {target.name}"
        rules, marks = (fault.rules, fault.marks) if fault else (("direct-fire",), ())
        play.rule(Ruling(verdict=f"No shot: {reason}.{unknown}", rules=rules, marks=marks))
        play.check_the_tape(fault.measurements if fault else ())
        return
    first, each = volley.shots[0], " · ".join(_shot_text(play, shot) for shot in volley.shots)
    if len(volley.shots) == 1:
        verdict = f"{each} to kill; {percent(first.hit_chance)} to hit, then {first.draw.in_words}.{unknown}"
    else:
        verdict = f"{percent(kill)} to kill at least one; {float(expected):.2f} on average.{unknown}"
        verdict = f"{who.name} at {target.name}: {verdict}\n{each}"
    play.rule(
        Ruling(
            verdict=verdict,
            rules=("direct-fire", *(shot.weapon for shot in volley.shots), "chits"),
            measurements=tuple(shot.measurement for shot in volley.shots),
            modifiers=tuple(dict.fromkeys(modifier for shot in volley.shots for modifier in shot.modifiers)),
            marks=tuple(mark("sight", shot.firer.at, shot.target.at) for shot in volley.shots),
        )
    )
    play.check_the_tape(range_checks(play, volley.shots))


def _shot_text(play: DirtPlay, shot: Shot) -> str:
    dice = shot.dice_in_words if shot.die else "no roll to hit"
    return f"{shot.firer.name} at {shot.target.name} with {shot.weapon}, {dice}: {percent(kill_chance(play, shot))}"


def _shot_data(play: DirtPlay, shot: Shot) -> dict[str, object]:
    results = chances(play.book.rules.chits.pot, shot.draw)
    return {
        "firer": shot.firer.name,
        "target": shot.target.name,
        "weapon": shot.weapon,
        "attack": shot.die and f"d{shot.die}",
        "defence": [f"d{sides}" for sides in shot.against],
        "hit": float(shot.hit_chance),
        **{name: float(shot.hit_chance * chance) for name, chance in results.items() if name != "none"},
    }


@command(
    Kind.LOOK,
    "blast template:WEAPON TARGET",
    aliases=["b"],
    examples=["blast nuke w1", "blast nuke 30,30", "blast ortillery h2"],
    slots={"WEAPON": TEMPLATE},
)
def blast(play: DirtPlay, template: str, target: Target) -> None:
    """Show who would be under a nuke's three zones, or under ortillery that did not scatter. It needs no firer."""
    at = centre_of(play, template, target)
    if isinstance(at, TunnelSpot):
        _blast_below(play, at)
        return
    if template == "nuke":
        zones, marks = zones_about(play, at)._asdict(), zone_marks(play, at)
        draws = {zone: [(e, nuke_draw(play, e, zone)) for e in elements] for zone, elements in zones.items()}
    else:
        zones, marks = {"under it": beaten(play, at)}, beaten_marks(play, at)
        draws = {"under it": [(e, shell_draw(play, e, "mak") or Draw(0, (), 1)) for e in zones["under it"]]}
    victims = [element for elements in zones.values() for element in elements]
    holes = [hole.name for hole in holes_closed_by(play, at)] if template == "nuke" else []
    parts = [_zone_text(play, zone, some) for zone, some in draws.items() if some] or ["Nobody is under it."]
    if holes:
        parts.append(f"It would close {listed(holes)}.")
    play.rule(
        Ruling(
            verdict=" ".join([f"{template.title()} on {at}.", *parts]),
            rules=("nukes" if template == "nuke" else "ortillery",),
            measurements=tuple(Measurement(what=f"{e.name} from the burst", value=e.at.distance(at)) for e in victims),
            marks=(*marks, *(mark("victim", element.at) for element in victims)),
        )
    )
    play.data = {"victims": [element.name for element in victims], "holes": holes}
    if template == "nuke":
        play.data["zones"] = {zone: [element.name for element in elements] for zone, elements in zones.items()}


def _zone_text(play: DirtPlay, zone: str, draws: list[tuple[Element, Draw | None]]) -> str:
    dead = sum(chances(play.book.rules.chits.pot, draw)["kill"] if draw else 1 for _, draw in draws)
    who = pointed_out(play, [element for element, _ in draws], play.viewer)
    return f"{zone.capitalize()}: {who} ({float(dead):.1f} killed on average)."


def _blast_below(play: DirtPlay, tunnel_spot: TunnelSpot) -> None:
    sections = sections_at(play, tunnel_spot)
    holes = holes_on(play, sections, tunnel_spot.at)
    victims = sorted(buried_by(play, sections, holes), key=lambda element: element.at.distance(tunnel_spot.at))
    units = listed(dict.fromkeys(element.unit for element in victims))
    verdict = f"A nuke there would destroy {listed(s.name for s in sections)}, close {listed(h.name for h in holes)}"
    marks = tuple(mark("blocked", section.start, section.end) for section in sections)
    play.rule(Ruling(verdict=f"{verdict}, and kill {len(victims)} of {units}.", rules=("tunnel-nukes",), marks=marks))
    doomed = [element.name for element in victims]
    play.data = {
        "victims": doomed,
        "holes": [h.name for h in holes],
        "zones": {"inner": doomed, "middle": [], "outer": []},
    }

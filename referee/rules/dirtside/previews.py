"""Questions that the umpire can ask without changing anything. Each sees only what its viewer knows."""

from collections import defaultdict
from fractions import Fraction
from math import prod

from referee.chance.odds import percent
from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import listed
from referee.engine.commands import Kind, command
from referee.engine.grammar import Slot
from referee.engine.names import Party, Place
from referee.engine.rulings import Measurement, Ruling, mark
from referee.engine.sighting import report_all_seen, report_sight
from referee.rules.dirtside.damage import Draw, chances
from referee.rules.dirtside.elements import profile, weapons_of
from referee.rules.dirtside.integrity import Chain, integrity_ruling
from referee.rules.dirtside.network import berth_near
from referee.rules.dirtside.nukes import (
    buried_by,
    holes_closed_by,
    holes_on,
    nuke_draw,
    radii,
    sections_at,
    zone_marks,
    zones_about,
)
from referee.rules.dirtside.ortillery import beaten, beaten_marks, shell_draw
from referee.rules.dirtside.shots import Shot, kill_chance, range_checks
from referee.rules.dirtside.sighting import block, blocked, clear_lines, footing, spot
from referee.rules.dirtside.state import Battle, Element, Tunnel
from referee.rules.dirtside.strikes import aim_point
from referee.rules.dirtside.volleys import exposed, plan_volley
from referee.rules.dirtside.words import WORDS, Target, Who
from referee.table.bases import Base
from referee.table.sight import Block, Sight

_TEMPLATES = ("nuke", "ortillery")


def _ends(battle: Battle, target: Target) -> list[tuple[Base, bool]]:
    """Each with whether it is below ground."""
    if isinstance(target, Party):
        return [(battle.base(element), element.below) for element in exposed(battle, target.models)]
    return [(spot(battle, target.name, target.at), False)]


@command(Kind.LOOK, "sight a:TARGET [b:TARGET]", aliases=["s", "range"], examples=["sight a.1 w1.2", "sight a w1"])
def sight(battle: Battle, a: Target, b: Target | None = None) -> None:
    """Range, line of sight and cover. Between units, it gives the nearest clear line.

    With no second name, it lists every enemy in sight.
    """
    if not b:
        eyes, others = [eye for eye, below in _ends(battle, a) if not below], list(battle.crowd)
        pairs = clear_lines(battle, eyes, others, lambda i, j: eyes[i].name != others[j].name)
        report_all_seen(battle, a, [(eyes[i], others[j]) for i, j in pairs])
        return
    lines = []
    for eye, eye_below in _ends(battle, a):
        for target, below in _ends(battle, b):
            by = Block("the ground", eye.at, "across") if eye_below or below else block(battle, eye, target)
            cover = None if by else footing(battle.ground, target.at).cover
            lines.append((eye, target, Sight(eye.at.distance(target.at), by, cover)))
    report_sight(battle, lines, blocked)


@command(
    Kind.LOOK,
    "odds WHO target:WHO [with WEAPON] [moving]",
    aliases=["o"],
    examples=["odds a.1 w1.1", "odds a w1", "odds a w1 with dffg"],
    slots=WORDS,
)
def odds(battle: Battle, who: Who, target: Who, weapon: str | None = None, moving: bool = False) -> None:
    """The exact odds of direct fire as it would be rolled now. For a volley, of at least one kill.

    In a player's view, bugs of unknown type are left out.
    """
    known = [element for element in who.models if not profile(battle, element).stand_in]
    firers = [element for element in known if weapons_of(battle, element, weapon) and not element.systems_down]
    volley = plan_volley(battle, firers, exposed(battle, target.models), weapon, moving=moving)
    unknown = f" The {len(who.models) - len(known)} of unknown type are not counted." * (len(known) < len(who.models))
    survives: dict[str, Fraction] = defaultdict(lambda: Fraction(1))
    for shot in volley.shots:
        survives[shot.target.name] *= 1 - kill_chance(battle, shot)
    kill, expected = 1 - prod(survives.values(), start=Fraction(1)), sum(1 - chance for chance in survives.values())
    battle.data = {
        "legal": bool(volley.shots),
        "kill": float(kill),
        "expected": float(expected),
        "shots": [_shot_data(battle, shot) for shot in volley.shots],
    }
    if not volley.shots:
        fault = volley.fault
        reason = fault.reason if fault else f"{who.name} is not known to have a weapon that can harm {target.name}"
        rules, marks = (fault.rules, fault.marks) if fault else (("direct-fire",), ())
        battle.rule(Ruling(verdict=f"No shot: {reason}.{unknown}", rules=rules, marks=marks))
        battle.check_the_tape(fault.measurements if fault else ())
        return
    first, each = volley.shots[0], " · ".join(_shot_text(battle, shot) for shot in volley.shots)
    if len(volley.shots) == 1:
        verdict = f"{each} to kill; {percent(first.hit_chance)} to hit, then {first.draw}.{unknown}"
    else:
        verdict = f"{percent(kill)} to kill at least one; {float(expected):.2f} on average.{unknown}"
        verdict = f"{who.name} at {target.name}: {verdict}\n{each}"
    battle.rule(
        Ruling(
            verdict=verdict,
            rules=("direct-fire", *(shot.weapon for shot in volley.shots), "chits"),
            measurements=tuple(shot.measurement for shot in volley.shots),
            modifiers=tuple(dict.fromkeys(modifier for shot in volley.shots for modifier in shot.modifiers)),
            marks=tuple(mark("sight", shot.firer.at, shot.target.at) for shot in volley.shots),
        )
    )
    battle.check_the_tape(range_checks(battle, volley.shots))


def _shot_text(battle: Battle, shot: Shot) -> str:
    return f"{shot.firer.name} {shot.weapon} at {shot.target.name}, {shot.dice}: {percent(kill_chance(battle, shot))}"


def _shot_data(battle: Battle, shot: Shot) -> dict[str, object]:
    results = chances(battle.book.rules.chits.pot, shot.draw)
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
    slots={"WEAPON": Slot("nuke or ortillery", NAME, words=lambda view: _TEMPLATES)},
)
def blast(battle: Battle, template: str, target: Target) -> None:
    """Show who would be under a nuke's three zones, or under ortillery that did not scatter. It needs no firer."""
    if template not in _TEMPLATES:
        raise Refusal(f"{template} has no template. Choose {listed(_TEMPLATES, 'or')}.")
    below = isinstance(target.fixture, Tunnel) if isinstance(target, Place) else all(e.below for e in target.models)
    if template == "nuke" and below:
        _blast_below(battle, target)
        return
    at = aim_point(battle, target, radii(battle)[1] if template == "nuke" else battle.book.rules.ortillery.radius)
    if template == "nuke":
        zones, marks = zones_about(battle, at)._asdict(), zone_marks(battle, at)
        draws = {zone: [(e, nuke_draw(battle, e, zone)) for e in elements] for zone, elements in zones.items()}
    else:
        zones, marks = {"under it": beaten(battle, at)}, beaten_marks(battle, at)
        draws = {"under it": [(e, shell_draw(battle, e, "mak") or Draw(0, (), 1)) for e in zones["under it"]]}
    victims = [element for elements in zones.values() for element in elements]
    holes = [hole.name for hole in holes_closed_by(battle, at)] if template == "nuke" else []
    parts = [_zone_text(battle, zone, some) for zone, some in draws.items() if some] or ["Nobody is under it."]
    battle.rule(
        Ruling(
            verdict=" ".join(
                [f"{template.title()} on {at}.", *parts, *([f"It would close {listed(holes)}."] * bool(holes))]
            ),
            rules=("nukes" if template == "nuke" else "ortillery",),
            measurements=tuple(Measurement(what=f"{e.name} from the burst", value=e.at.distance(at)) for e in victims),
            marks=(*marks, *(mark("victim", element.at) for element in victims)),
        )
    )
    battle.data = {"victims": [element.name for element in victims], "holes": holes}
    if template == "nuke":
        battle.data["zones"] = {zone: [element.name for element in elements] for zone, elements in zones.items()}


def _zone_text(battle: Battle, zone: str, draws: list[tuple[Element, Draw | None]]) -> str:
    dead = sum(chances(battle.book.rules.chits.pot, draw)["kill"] if draw else 1 for _, draw in draws)
    units = listed(dict.fromkeys(element.unit for element, _ in draws))
    who = listed(element.name for element, _ in draws) if len(draws) <= 5 else f"{len(draws)} of {units}"
    return f"{zone.capitalize()}: {who} ({float(dead):.1f} killed on average)."


def _blast_below(battle: Battle, target: Target) -> None:
    berth = target.models[0].berth if isinstance(target, Party) else berth_near(battle.state, target.at)
    assert berth
    sections = sections_at(battle, berth if isinstance(target, Party) else berth._replace(section=target.name))
    holes = holes_on(battle, sections, berth.at)
    victims = sorted(buried_by(battle, sections, holes), key=lambda element: element.at.distance(berth.at))
    units = listed(dict.fromkeys(element.unit for element in victims))
    verdict = f"A nuke there would destroy {listed(s.name for s in sections)}, close {listed(h.name for h in holes)}"
    marks = tuple(mark("blocked", section.start, section.end) for section in sections)
    battle.rule(Ruling(verdict=f"{verdict}, and kill {len(victims)} of {units}.", rules=("tunnel-nukes",), marks=marks))
    doomed = [element.name for element in victims]
    battle.data = {
        "victims": doomed,
        "holes": [h.name for h in holes],
        "zones": {"inner": doomed, "middle": [], "outer": []},
    }


@command(Kind.LOOK, "cohesion [WHO]", aliases=["integrity"], examples=["cohesion", "cohesion a"])
def cohesion(battle: Battle, who: Who | None = None) -> None:
    """Unit integrity: who is outside the unit's largest chain."""
    units = battle.state.by_unit()
    chosen = [units[name] for name in dict.fromkeys(element.unit for element in who.models)] if who else units.values()
    out = [(unit, Chain(battle, unit).out) for unit in chosen]
    battle.data = {"out": [element.name for _, some in out for element in some]}
    for unit, some in out:
        if who or some:
            battle.rule(ruling := integrity_ruling(battle, unit))
            battle.check_the_tape(ruling.measurements)
    if not battle.entries:
        battle.rule(Ruling(verdict="Every unit has integrity.", rules=("integrity",)))


COMMANDS = [sight, odds, blast, cohesion]

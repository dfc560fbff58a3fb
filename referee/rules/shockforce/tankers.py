"""Shaking Ground, and the tanker that may burst out of it."""

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.forces import enlist
from referee.engine.grammar import Form, read_words
from referee.engine.names import spare_name
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.slots import SLOTS, read_spot
from referee.rules.shockforce.attacks import Aim, aim, attacker
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.drift import scatter_from
from referee.rules.shockforce.fences import crush_fences
from referee.rules.shockforce.figures import profile, side_of, weapons_of
from referee.rules.shockforce.landings import crush_under
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.results import Declared
from referee.rules.shockforce.shooting import nearest_fault
from referee.rules.shockforce.state import Battle, Due, Figure
from referee.rules.shockforce.templates import best_target, burst
from referee.rules.shockforce.words import WORDS
from referee.table.bases import Base, free_spot, nearest_first
from referee.table.geometry import Point, within
from referee.table.notation import compass, read_direction
from referee.table.paths import Walker
from referee.table.routes import Route

_FLAME_ANSWER = [Form("WHO [RESULT]", {**SLOTS, **WORDS})]


def all_tankers_are_up(battle: Battle) -> bool:
    plan = battle.scenario.reinforcements
    return sum(figure.profile == plan.tanker for figure in battle.state.on_table()) >= plan.tankers


def shake_ground(battle: Battle, due: Due) -> None:
    assert due.at
    if due.needs:
        throw = battle.roll(f"Shaking Ground, a tanker on {due.needs}+", D6)
        comes = throw.total >= due.needs
        verdict = f"Shaking Ground: rolled {throw.total}, needing {due.needs}. {'A tanker!' if comes else 'No tanker.'}"
        battle.rule(Ruling(verdict=verdict, rules=("shaking-card",), rolls=(rolled("Tanker", D6, throw),)))
        if not comes:
            return
    tanker = _surface(battle, scatter_from(battle, "The tanker", due.at))
    for survivor in crush_under(battle, tanker, "eruption", BUGS):
        battle.change(survivor, reserve=0)
    crush_fences(battle, tanker, Route([tanker.at]))
    tanker = battle.change(tanker, facing=battle.ask(_facing_question(battle, tanker)))
    battle.say(f"{tanker.name} faces {compass(tanker.facing)}.")
    offer_fire_at_arrivals(battle, [tanker])
    tanker = battle.latest(tanker)
    for weapon in [] if tanker.fate else weapons_of(battle, tanker)[:1]:
        who = attacker(battle, tanker, weapon, still=False)
        aims = [aim(battle, who, human) for human in side_of(battle, MI)]
        if any(not shot.fault for shot in aims) and (chosen := battle.ask(_flame_question(battle, aims))):
            burst(battle, *chosen)


def _surface(battle: Battle, wanted: Point) -> Figure:
    """Brings the tanker up on the nearest ground that is on the table and clear of buildings, rock and ships."""
    name = battle.scenario.reinforcements.tanker
    ground, kind = battle.ground, battle.book.profiles[name]
    radius = kind.base / 2
    walker = Walker(ground, Base("", Point(-1000, -1000), radius), mobility=kind.mobility, allowance=0)
    buildings = [feature.shape for feature in ground.features if feature.kind.shelter]
    fixed = [battle.base(figure) for figure in battle.state.on_table() if profile(battle, figure).solid]

    def allowed(spot: Point) -> bool:
        clear = all(within(radius, building.distance(spot)) for building in buildings)
        return clear and ground.holds(spot, radius) and walker.can_stand(spot)

    nearest = ground.clamp(wanted, radius)
    spot = free_spot(nearest, radius, fixed, allowed) or nearest
    tanker: Figure = enlist(battle, spare_name(battle, kind.prefix), name, spot)
    shifted = "" if spot == wanted else ", the nearest clear ground"
    marks = (mark("template", spot, radius=radius),)
    battle.rule(
        Ruling(verdict=f"{tanker.name} bursts out at {spot}{shifted}.", rules=("shaking-card",), marks=marks)
    )
    return tanker


def _facing_question(battle: Battle, tanker: Figure) -> Question[float]:
    def read(answer: str) -> float:
        if answer.partition(".")[0] in battle.state.units and answer not in ("n", "e", "s", "w"):
            return tanker.at.bearing(read_spot(battle, answer))
        return read_direction(answer)

    humans = nearest_first(
        tanker.at, (base for f in side_of(battle, MI) if not (base := battle.base(f)).shelter)
    )
    return Question(
        key=f"facing {tanker.name}",
        text=f"Bugs: which way does {tanker.name} face? Give a direction, or a unit to face.",
        examples=["w", "8h"],
        read=read,
        default=lambda: tanker.at.bearing(humans[0].at) if humans else 0,
        owner=BUGS,
    )


def _flame_question(battle: Battle, aims: list[Aim]) -> Question[tuple[Aim, Declared | None] | None]:
    who, legal = aims[0].attacker, [shot for shot in aims if not shot.fault]
    targets = [shot.target.name for shot in legal]

    def read(answer: str) -> tuple[Aim, Declared | None] | None:
        if answer in ("pass", "none"):
            return None
        words = read_words(_FLAME_ANSWER, battle, answer)
        named = [shot for shot in aims if shot.target.name in {model.name for model in words["who"].models}]
        if not named:
            raise Refusal(f"That is not an enemy. Choose from {listed(targets, 'or')}, or pass.")
        if (fault := nearest_fault([named])) and "result" not in words:
            battle.breach(f"No attack: {fault.reason}.", *fault.rules, marks=fault.marks)
        return best_target(battle, named), words.get("result")

    def claims(verb: str, words: str) -> str | None:
        firer, _, rest = words.lower().partition(" ")
        return rest or None if verb in ("flame", "fire") and who.name.startswith(firer) else None

    return Question(
        key=f"flame {who.name}",
        text=f"Bugs: whom does {who.name} flame? {listed(targets, 'or')}.",
        examples=[targets[0], f"{targets[0]} kill 1", "pass"],
        read=read,
        default=lambda: (best_target(battle, legal), None),
        claims=claims,
        words=[*targets, "pass"],
        marks=[mark("victim", shot.target.at) for shot in legal],
        owner=BUGS,
    )

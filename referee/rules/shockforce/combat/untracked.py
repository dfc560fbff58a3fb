"""With tracking off: what the umpire is told to measure, and asked about whatever covers an area."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.audience import UMPIRE
from referee.engine.questions import Question
from referee.engine.rulings import Measurement, Ruling
from referee.engine.speech import kind_named, opening, pointed_out
from referee.geometry.notation import inches
from referee.mechanics.declared_results import MODEL_OR_KIND, Declared, Tally, any_hit, read_tally
from referee.mechanics.losses import rank_and_file_first, share_out
from referee.rules.shockforce.book import Weapon
from referee.rules.shockforce.combat.attacks import Aim, Attacker, area_aim, can_be_struck, in_cover
from referee.rules.shockforce.combat.volleys import ShotResult, Volley, resolve
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.vocabulary import OUTCOMES

_SOME = rf"(?:[0-9]{{1,3}}|{MODEL_OR_KIND})(?:[\s,]+{MODEL_OR_KIND})*"
_Answer = tuple[list[Figure], Declared | None]
"""Those under it besides its target, or else the result."""


def _span(weapon: Weapon) -> str:
    return f"{inches(weapon.minimum)} to {inches(weapon.range or 0)}" if weapon.minimum else inches(weapon.range or 0)


def range_call(play: ShockPlay, attackers: Iterable[Attacker]) -> str:
    """What these need in order to attack, such as `Measure 12", or 24" for the sniper, with a clear line.`"""
    firers = [(play.book.weapons[who.weapon], who.figure.profile) for who in attackers if who.figure]
    if not firers:
        return ""
    weapon, spans = firers[0][0], dict[str, list[str]]()
    if weapon.range is None:
        return "Only those in base contact attack."
    for arms, kind in firers:
        spans.setdefault(_span(arms), []).append(kind_named(play, kind))
    usual, *others = sorted(spans, key=lambda span: -len(spans[span]))
    reach = "".join([usual, *(f", or {span} for the {listed(dict.fromkeys(spans[span]))}" for span in others)])
    arc = f", in its forward {weapon.arc:g} degrees" if weapon.arc < 360 else ""
    return f"Measure {reach}{arc}{'' if weapon.maddens else ', with a clear line'}."


def volley_call(play: ShockPlay, aims: Sequence[Aim]) -> str:
    """The range, and what moving and cover would do."""
    first, call = aims[0], range_call(play, (aim.attacker for aim in aims))
    weapon = play.book.weapons[first.attacker.weapon]
    if any(aim.attacker.stands_still for aim in aims):
        call += f" Any who move roll {counted(play.book.rules.standing_still.dice, 'die', 'dice')} fewer."
    covered, modifier = in_cover(play, first.target.name, first.defence)
    if weapon.range is None or weapon.maddens or first.cover or not modifier:
        return call
    return f"{call} In cover, the defence is {covered.in_words}."


def template_call(play: ShockPlay, who: Attacker, *, has_target: bool) -> str:
    weapon = play.book.weapons[who.weapon]
    most, centre = (weapon.victims - 1, "the target: who else") if has_target else (weapon.victims, "the spot: who")
    return f"{inches(weapon.radius)} round {centre} is under it, up to {'the nearest' if most == 1 else most}?"


def strike_area(
    play: ShockPlay, who: Attacker, volley: Volley, declared: Declared | None, target: Figure | None = None
) -> ShotResult:
    """Attacks the target, and whoever the table says is under the template. The volley gives only the words."""
    others = _could_be_under(play, who, target)
    under: list[Figure] = []
    if not declared and others:
        under, declared = play.ask(_question(play, who, volley, target, others))
    struck = [target, *under] if target else under
    if not (struck or any_hit(declared)):
        play.rule(Ruling(verdict="Nobody is lost." if declared else "Nobody is under it.", rules=(who.weapon,)))
        return ShotResult()
    spare = _meant(play, who, declared.values(), target, others, own=len(struck)) if declared else []
    shots, spares = ([area_aim(play, who, f, Measurement(f.name, 0)) for f in some] for some in (struck, spare))
    return resolve(play, replace(volley, shots=[[aim] for aim in shots], spare=spares, measure=""), declared)


def crush_untracked(play: ShockPlay, who: Attacker, giant: Figure) -> None:
    """Something big has come down, or up, on any number of models."""
    size = inches(play.book.profiles[giant.profile].base)
    measure = f"Who is under its {size} base? Set any survivors beside it."
    volley = Volley(pointed_out(play, giant), "strikes those in its way", [], [], measure=measure)
    strike_area(play, who._replace(shots=len(play.state.on_table())), volley, None)


def _could_be_under(play: ShockPlay, who: Attacker, target: Figure | None) -> list[Figure]:
    """The likeliest first."""
    rank, apart = rank_and_file_first(play), {who.name, target.name if target else ""}
    others = (f for f in play.state.on_table() if f.name not in apart and can_be_struck(play, who.side, f))
    return sorted(others, key=lambda f: (not target or f.unit != target.unit, play.side(f) == who.side, rank(f)))


def _meant(
    play: ShockPlay, who: Attacker, tallies: Iterable[Tally], target: Figure | None, others: list[Figure], own: int = 0
) -> list[Figure]:
    """Those whom an answer could mean. A bare count is of the target's unit, or of the only enemy unit there is."""
    enemy_units = {figure.unit for figure in others if play.side(figure) != who.side}
    usual = {target.unit} if target else enemy_units if len(enemy_units) == 1 else set()
    named, bare = set[str](), 0
    for tally in tallies:
        named |= {*tally.named, *(name for group in tally.groups for name in group.members)}
        bare += tally.count - len(tally.named) - sum(group.count or 1 for group in tally.groups)
    if bare > own + sum(figure.unit in usual for figure in others):
        raise Refusal(f"Say which units they belong to, as in {_example(others)}.")
    return [figure for figure in others if figure.name in named or figure.unit in usual]


def read_some(play: ShockPlay, answer: str, among: Sequence[Figure]) -> Tally:
    """Figures by number, type, unit or name: `2 w1, sniper, b`. A unit with no number is all of it."""
    if not re.fullmatch(_SOME, answer):
        raise Malformed(
            f"{quoted(answer)} does not say who. Give numbers and units, such as {_example(among)}, or none."
        )
    tally, names = read_tally(play, answer), {figure.name for figure in among}
    groups = [
        replace(g, count=len(g.members & names) or 1) if g.is_several and not g.count else g for g in tally.groups
    ]
    more = sum(new.count or 1 for new in groups) - sum(old.count or 1 for old in tally.groups)
    return Tally(tally.count + more, tally.named, tuple(groups))


def _example(others: Sequence[Figure]) -> str:
    return ", ".join(f"1 {unit}" for unit in list(dict.fromkeys(figure.unit for figure in others))[:2])


def _question(
    play: ShockPlay, who: Attacker, volley: Volley, target: Figure | None, others: list[Figure]
) -> Question[_Answer]:
    most = (who.shots or play.book.weapons[who.weapon].victims) - bool(target)

    def read(answer: str) -> _Answer:
        if answer in ("none", "nobody", "pass"):
            return [], None
        if declared := OUTCOMES.read_answer(play, answer):
            return [], declared
        tally = read_some(play, answer, others)
        if tally.count > most:
            play.breach(f"That is {tally.count}, and it strikes at most {most}.", "templates", cure="Give the nearest")
        among = _meant(play, who, [tally], target, others)
        return share_out(play, {"under": tally}, {"under": among})["under"], None

    dice = f" Each takes {who.pool.in_words}. Say who, or just the result." if play.table_dice else ""
    return Question(
        key=f"under {who.weapon} {target.name if target else who.name}",
        text=f"{opening(volley.headline)}. {volley.measure}{dice}",
        examples=["kill 2" if target else f"kill 1 {others[0].unit}", _example(others), "none"],
        read=read,
        default=lambda: ([], None),
        passes_by_default=True,
        words=[*OUTCOMES.words, "none", *dict.fromkeys(figure.unit for figure in others)],
        owner=who.side or UMPIRE,
    )

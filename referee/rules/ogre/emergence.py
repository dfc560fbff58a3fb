"""Tarantuloids, who come up out of the craters."""

import re
from collections import Counter
from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.parties import side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.state import REMOVED
from referee.rules.ogre.attacks import Gun, plan, silence
from referee.rules.ogre.book import GUN
from referee.rules.ogre.damage import Target
from referee.rules.ogre.firing import resolve
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.muster import mix_in_words, recruit_mix
from referee.rules.ogre.pieces import apart, enemies, is_infantry, label, marked, profile, weapons
from referee.rules.ogre.results import roll
from referee.rules.ogre.scenario import Emerging
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import army
from referee.rules.ogre.words import WORDS
from referee.table.hexes import Hex


def cup(battle: Battle, plan: Emerging) -> list[str]:
    """Swarms that are destroyed go back in. Emplacements do not."""
    pieces = (piece for piece in battle.state.models.values() if battle.side(piece) == plan.side)
    out = (p.profile for p in pieces if not p.fate or not (is_infantry(battle, p) or p.fate.how == REMOVED))
    return list((Counter(plan.cup) - Counter(out)).elements())


def emerge(battle: Battle, plan: Emerging) -> None:
    """All are placed, each with any free attack on it, before any moves."""
    first_turn, used = battle.state.turn == 1, set[Hex]()
    listed_first = list(plan.opening) * first_turn
    count = len(listed_first) + plan.drawn if first_turn else _how_many(battle, plan)
    # One that is shot as it emerges goes back in the cup, but too late for this turn.
    left = cup(battle, plan)
    for number in range(count):
        free = _free_craters(battle, used)
        if not (left and free):
            battle.say("The cup is empty." if free else "Every crater is taken.")
            return
        kind = listed_first[number] if listed_first[number:] and listed_first[number] in left else _draw(battle, left)
        left.remove(kind)
        chosen = first_turn and kind in plan.placed and not army(battle, plan.side).automatic
        hex, dice = (_chosen(battle, plan, kind, free), []) if chosen else _rolled(battle, kind, free)
        (piece,) = set_down(battle, recruit_mix(battle, plan.side, [kind]), hex)
        used.add(hex)
        verdict = f"{piece.unit}, {profile(battle, piece).title.lower()}, emerges in {hex}."
        battle.rule(
            Ruling(verdict=verdict, rules=("emergence",), rolls=tuple(dice), marks=(marked(battle, "victim", hex),))
        )
        if plan.free_attack:
            _free_attacks(battle, piece)


def _how_many(battle: Battle, plan: Emerging) -> int:
    title, count = side_title(battle, plan.side), plan.later[0]
    if len(set(plan.later)) > 1:
        die = roll(battle, f"Reinforcements for the {title}")
        count = plan.later[die.total - 1]
        verdict = f"The {title} roll {die.total}: {counted(count, 'reinforcement')}."
        battle.rule(Ruling(verdict=verdict, rules=("emergence",), rolls=(die,)))
    count = min(count, len(cup(battle, plan))) or count
    if not plan.up_to or army(battle, plan.side).automatic or not cup(battle, plan):
        return count
    choices = {str(number): number for number in range(count, -1, -1)}
    return battle.ask(choice_question(f"{title}: how many emerge?", choices, str(count), owner=plan.side))


def _free_craters(battle: Battle, used: set[Hex]) -> list[Hex]:
    taken = used | {piece.hex for piece in battle.state.on_surface()}
    table = dict.fromkeys(battle.book.rules.emergence.table)
    return [hex for hex in table if hex not in taken and hex in battle.board.grid]


def _draw(battle: Battle, left: Sequence[str]) -> str:
    kinds = {kind: kind for kind in left}
    if len(kinds) == 1:
        return left[0]
    question = choice_question(f"Draw from the cup, which holds {mix_in_words(left)}.", kinds, left[0])
    return battle.ask(
        Question(
            key="cup",
            text=question.text,
            examples=question.examples,
            read=question.read,
            default=lambda: left[battle.streams.below(len(left), "cup")],
            rolled=None,
            words=kinds,
        )
    )


def _chosen(battle: Battle, plan: Emerging, kind: str, free: Sequence[Hex]) -> Hex:
    default = free[battle.streams.below(len(free), "cup")]
    return battle.ask(
        choice_question(f"In which crater does a {kind} emerge?", {h: h for h in free}, default, owner=plan.side)
    )


def _rolled(battle: Battle, kind: str, free: Sequence[Hex]) -> tuple[Hex, list[Roll]]:
    """The first die picks the table's column, and the second its row. An occupied crater is rolled again."""
    table, dice, again = battle.book.rules.emergence.table, list[Roll](), ""

    def read(answer: str) -> tuple[int, ...]:
        if not re.fullmatch(r"[1-6][\s,]*[1-6]", answer):
            raise Malformed(f"{quoted(answer)} is not two dice. Give the first and then the second: 3 5")
        return int(answer[0]), int(answer[-1])

    while True:
        text = f"{again}Emergence of a {kind}: roll two dice, one after the other."
        faces = battle.ask(
            Question(
                key=text,
                text=text,
                examples=["3 5"],
                read=read,
                default=lambda: battle.streams.roll(Pool(2)).faces,
                rolled=None,
            )
        )
        hex = table[(faces[0] - 1) // 2 * 6 + faces[1] - 1]
        dice.append(Roll(what=f"Emergence Table, {hex}", pool="2d6", total=sum(faces), faces=faces))
        if hex in free:
            return hex, dice
        again = f"{hex} is taken. "


def _free_attacks(battle: Battle, piece: Piece) -> None:
    """Improved Tactics: each squad beside it may fire once, alone or with others."""
    foes = enemies(battle, battle.side(piece))
    squads = [s for s in foes if profile(battle, s).is_squad and apart(battle, s.hex, piece.hex) == 1]
    ready = [squad for squad in squads if not silence(battle, squad.but(idle=False))]
    while ready and not battle.latest(piece).fate:
        guns = battle.ask(_who_fires(battle, still_there(battle, ready), piece))
        if not guns:
            return
        attacks = plan(battle, guns, Target((battle.latest(piece),)))
        resolve(battle, attacks, free=True, because=Ruling(verdict="", rules=("improved-tactics",)))
        ready = [squad for squad in ready if all(gun.piece.name != squad.name for gun in guns)]


def _who_fires(battle: Battle, squads: Sequence[Piece], piece: Piece) -> Question[list[Gun]]:
    everyone, names = [Gun(squad) for squad in squads], {squad.name for squad in squads}

    def read(answer: str) -> list[Gun]:
        if answer in ("all", "pass", "no", "none"):
            return everyone * (answer == "all")
        if not re.fullmatch(
            WORDS["GUNS"].pattern, who := re.sub(rf"\s+{piece.unit}(\.1)?$", "", answer).replace(" ", ",")
        ):
            raise Malformed(f"{quoted(answer)} names no squads. Say all, pass, or some of them: {squads[0].name}")
        picked = [(squad, pick.part or GUN) for pick in WORDS["GUNS"].read(battle, who) for squad in pick.pieces]
        guns = {s.name: Gun(s, weapon) for s, weapon in picked if s.name in names and weapon in weapons(battle, s)}
        if not guns:
            raise Refusal(f"None of those can fire now. Choose among {listed(sorted(names))}.")
        return list(guns.values())

    heavy = [f"{squad.unit}.{weapon}" for squad in squads for weapon in weapons(battle, squad) if weapon != GUN]
    return Question(
        key=f"free attack {piece.name} {listed(sorted(names))}",
        text=f"Free attack on {piece.unit} in {piece.hex}, by {label(battle, squads)}. Who fires together?",
        examples=["all", *[squads[0].name] * (len(squads) > 1), *heavy[:1], "pass"],
        read=read,
        default=lambda: everyone,
        passing="all",
        claims=lambda verb, words: words if verb == "fire" else None,
        words=["all", "pass", *names],
        marks=[marked(battle, "sight", squad.hex, piece.hex) for squad in squads],
        owner=battle.side(squads[0]),
    )

"""Tarantuloids, who come up out of the craters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from referee.chance.dice import Pool
from referee.common.errors import Malformed
from referee.common.wording import counted, quoted
from referee.engine.parties import side_title
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.state import REMOVED
from referee.geometry.hexes import Hex
from referee.rules.ogre.combat.results_table import roll
from referee.rules.ogre.jump_trooper.improved_tactics import free_attacks
from referee.rules.ogre.scenario import Emerging
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked, mix_in_words
from referee.rules.ogre.units.new_units import recruit_mix
from referee.rules.ogre.units.pieces import is_infantry
from referee.rules.ogre.units.positions import set_down


def cup(play: OgrePlay, emergence: Emerging) -> list[str]:
    """Swarms that are destroyed go back in. Emplacements do not."""

    def is_back(piece: Piece) -> bool:
        return piece.fate is not None and (is_infantry(play, piece) or piece.fate.how == REMOVED)

    drawn = (piece for piece in play.state.models.values() if play.side(piece) == emergence.side)
    return list((Counter(emergence.cup) - Counter(piece.profile for piece in drawn if not is_back(piece))).elements())


def emerge(play: OgrePlay, emergence: Emerging) -> None:
    """All are placed, each with any free attack on it, before any moves."""
    first_turn, used = play.state.turn == 1, set[Hex]()
    opening = list(emergence.opening) if first_turn else []
    # One that is shot as it emerges goes back in the cup, but too late for this turn.
    left = cup(play, emergence)
    for _ in range(len(opening) + emergence.drawn if first_turn else _how_many(play, emergence, len(left))):
        free = _free_craters(play, used)
        if not (left and free):
            play.say("The cup is empty." if free else "Every crater is taken.")
            return
        kind = opening.pop(0) if opening and opening[0] in left else _draw(play, left)
        left.remove(kind)
        piece = _come_up(play, emergence, kind, free)
        used.add(piece.hex)
        if emergence.free_attack:
            free_attacks(play, piece)


def _come_up(play: OgrePlay, emergence: Emerging, kind: str, free: Sequence[Hex]) -> Piece:
    title = play.book.profiles[kind].title
    if play.state.turn == 1 and kind in emergence.placed and not army_of(play, emergence.side).automatic:
        hex, dice = _chosen(play, emergence, title, free), list[Roll]()
    else:
        hex, dice = _rolled(play, title, free)
    (piece,) = set_down(play, recruit_mix(play, emergence.side, [kind]), hex)
    verdict, marks = f"{piece.unit}, a {title}, emerges in {hex}.", (marked(play, "victim", hex),)
    play.rule(Ruling(verdict=verdict, rules=("emergence",), rolls=tuple(dice), marks=marks))
    return piece


def _how_many(play: OgrePlay, emergence: Emerging, in_the_cup: int) -> int:
    title, count = side_title(play, emergence.side), emergence.later[0]
    if len(set(emergence.later)) > 1:
        die = roll(play, f"Reinforcements for the {title}")
        count = emergence.later[die.total - 1]
        verdict = f"The {title} roll {die.total}: {counted(count, 'reinforcement')}."
        play.rule(Ruling(verdict=verdict, rules=("emergence",), rolls=(die,)))
    most = min(count, in_the_cup)
    if not (emergence.up_to and most) or army_of(play, emergence.side).automatic:
        return count
    choices = {str(number): number for number in range(most, -1, -1)}
    text = f"{title}: how many emerge, from 0 to {most}?"
    return play.ask(choice_question(text, choices, str(most), owner=emergence.side))


def _free_craters(play: OgrePlay, used: set[Hex]) -> list[Hex]:
    taken = used | {piece.hex for piece in play.state.on_surface()}
    table = dict.fromkeys(play.book.rules.emergence.table)
    return [hex for hex in table if hex not in taken and hex in play.board.grid]


def _draw(play: OgrePlay, left: Sequence[str]) -> str:
    kinds = {kind: kind for kind in left}
    if len(kinds) == 1:
        return left[0]
    question = choice_question(f"Draw from the cup, which holds {mix_in_words(left)}.", kinds, left[0])
    return play.ask(
        replace(question, key="cup", default=lambda: left[play.streams.below(len(left), "cup")], rolled=None)
    )


def _chosen(play: OgrePlay, emergence: Emerging, title: str, free: Sequence[Hex]) -> Hex:
    def read(answer: str) -> Hex:
        if answer not in free:
            raise Malformed(f"{quoted(answer)} is not a free crater. Choose from {' '.join(free)}.")
        return answer

    return play.ask(
        Question(
            key=f"crater for a {title}",
            text=f"In which crater does a {title} emerge?",
            examples=free[:6],
            read=read,
            default=lambda: free[play.streams.below(len(free), "cup")],
            words=free,
            owner=emergence.side,
        )
    )


def _rolled(play: OgrePlay, title: str, free: Sequence[Hex]) -> tuple[Hex, list[Roll]]:
    """The first die picks the table's column, and the second its row. An occupied crater is rolled again."""
    table, dice, again = play.book.rules.emergence.table, list[Roll](), ""

    def read(answer: str) -> tuple[int, ...]:
        if not re.fullmatch(r"[1-6][\s,]*[1-6]", answer):
            raise Malformed(f"{quoted(answer)} is not two dice. Give the first and then the second: 3 5")
        return int(answer[0]), int(answer[-1])

    while True:
        text = f"{again}Emergence of a {title}: roll two dice, one after the other."
        faces = play.ask(
            Question(
                key=text,
                text=text,
                examples=["3 5"],
                read=read,
                default=lambda: play.streams.roll(Pool(2)).faces,
                rolled=None,
            )
        )
        hex = table[(faces[0] - 1) // 2 * 6 + faces[1] - 1]
        dice.append(Roll(what=f"Emergence Table, {hex}", pool="2d6", total=sum(faces), faces=faces))
        if hex in free:
            return hex, dice
        again = f"{hex} is taken. "

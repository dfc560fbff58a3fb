"""Tarantuloids, who come up out of the craters."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from referee.chance.dice import Pool
from referee.common.errors import Malformed, Refusal
from referee.common.fields import NAME
from referee.common.wording import counted, listed, quoted, slug
from referee.engine.parties import side_title
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.speech import announce, kind_named
from referee.engine.state import REMOVED
from referee.geometry.hexes import HEX, Hex
from referee.rules.ogre.asking import die_question, faces_in_words, put_to, read_by, thrown
from referee.rules.ogre.jump_trooper.improved_tactics import free_attacks
from referee.rules.ogre.scenario import Emerging
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked, mix_named
from referee.rules.ogre.units.new_units import recruit_mix
from referee.rules.ogre.units.pieces import is_infantry
from referee.rules.ogre.units.positions import set_down

_PLACE = rf"{HEX}(?![0-9])|[1-6][\s,]*[1-6](?![0-9])"


class _Place(NamedTuple):
    hex: Hex
    faces: tuple[int, ...] = ()
    """None if the crater itself was named."""


class _Arrivals(NamedTuple):
    """What the table has called out: the counters that it drew, and their craters, each in order."""

    kinds: list[str]
    places: list[_Place]

    @property
    def number(self) -> int:
        return max(len(self.kinds), len(self.places))


def cup(play: OgrePlay, emergence: Emerging) -> list[str]:
    """Swarms that are destroyed go back in. Emplacements do not."""

    def is_back(piece: Piece) -> bool:
        return piece.fate is not None and (is_infantry(play, piece) or piece.fate.how == REMOVED)

    drawn = (piece for piece in play.state.models.values() if play.side(piece) == emergence.side)
    return list((Counter(emergence.cup) - Counter(piece.profile for piece in drawn if not is_back(piece))).elements())


def emerge(play: OgrePlay, emergence: Emerging) -> None:
    """All are placed, each with any free attack on it, before any moves."""
    _Emergence(play, emergence).bring_all_up()


class _Emergence:
    """One turn's arrivals. Each question takes just its own answer, or those for any number still to come."""

    def __init__(self, play: OgrePlay, plan: Emerging) -> None:
        self.play, self.plan, self.title = play, plan, side_title(play, plan.side)
        self.is_played = not army_of(play, plan.side).automatic
        # One that is shot as it emerges goes back in the cup, but too late for this turn.
        self.left = cup(play, plan)
        self.opening = list(plan.opening) if play.state.turn == 1 else []
        self.used, self.called, self.to_come = set[Hex](), _Arrivals([], []), 0

    def bring_all_up(self) -> None:
        play = self.play
        self.to_come = len(self.opening) + self.plan.drawn if play.state.turn == 1 else self._how_many()
        while self.to_come:
            if not (self.left and self._free()):
                play.say("The cup is empty." if self._free() else "Every crater is taken.")
                return
            kind = self.opening.pop(0) if self.opening and self.opening[0] in self.left else self._draw()
            self.left.remove(kind)
            piece = self._come_up(kind)
            self.to_come -= 1
            if self.plan.free_attack:
                free_attacks(play, piece)

    def _free(self) -> list[Hex]:
        taken = self.used | {piece.hex for piece in self.play.state.on_surface()}
        table = dict.fromkeys(self.play.book.rules.emergence.table)
        return [hex for hex in table if hex not in taken and hex in self.play.board.grid]

    def _example(self, count: int, *, drawn: bool) -> list[str]:
        """The outcome of the first few."""
        kinds = [f"{kind} " if drawn and len(set(self.left)) > 1 else "" for kind in self.left]
        some = [kind + hex for kind, hex in zip(kinds[: min(count, 2)], self._free(), strict=False)]
        return [", ".join(some)] if some and not self.called.places else []

    # Reading what is called out

    def _read(self, answer: str) -> _Arrivals:
        table, arrivals, free = self.play.book.rules.emergence.table, _Arrivals([], []), self._free()
        text = re.sub(r"(?<=[a-z])[\s_]+(?=[a-z])", "-", answer) if slug(answer) in self.left else answer
        for place, kind, stray in re.findall(rf"({_PLACE})|({NAME})|([^\s,/])", text):
            if stray:
                raise Malformed(
                    f"{quoted(answer)} is not two dice, or a crater. Give the first and then the second: 3 5"
                )
            if kind:
                arrivals.kinds.append(self._kind(slug(kind)))
            elif re.fullmatch(HEX, place):
                if place not in free or any(place == other.hex for other in (*self.called.places, *arrivals.places)):
                    raise Malformed(f"{quoted(place)} is not a free crater. Choose from {' '.join(free)}.")
                arrivals.places.append(_Place(place))
            else:
                first, second = int(place[0]), int(place[-1])
                arrivals.places.append(_Place(table[(first - 1) // 2 * 6 + second - 1], (first, second)))
        if short := Counter([*self.called.kinds, *arrivals.kinds]) - Counter(self.left):
            choices = listed(dict.fromkeys(self.left), "or")
            raise Malformed(f"The cup has too few of {quoted(next(iter(short)))}. Choose from {choices}.")
        return arrivals

    def _kind(self, word: str) -> str:
        """By its name, or its first letter and some of the rest: `light`, `lh` or `lhwz` for `light-howitzer`."""
        if word in self.play.book.profiles:
            return word
        kinds = list(dict.fromkeys(self.left))
        meant = [kind for kind in kinds if re.match(".*?".join(map(re.escape, word)), kind)]
        if len(meant) != 1:
            raise Malformed(f"{quoted(word)} is no counter in the cup. Choose from {listed(kinds, 'or')}.")
        return meant[0]

    def _keep(self, arrivals: _Arrivals) -> None:
        whole = _Arrivals([*self.called.kinds, *arrivals.kinds], [*self.called.places, *arrivals.places])
        if whole.number > self.to_come:
            raise Malformed(
                f"That is {whole.number} arrivals, with only {self.to_come} to come. Give no more than that."
            )
        self.called = whole

    # How many

    def _how_many(self) -> int:
        play, later = self.play, self.plan.later
        count = self._rolled_number() if len(set(later)) > 1 else later[0]
        most = min(count, len(self.left))
        if not (self.plan.up_to and most and self.is_played) or self.called.number:
            return count
        choices = {str(number): number for number in range(most, -1, -1)}
        text = f"{self.title}: how many emerge, from 0 to {most}?"
        question = choice_question(text, choices, str(most), owner=self.plan.side)
        if not play.table_dice:
            return play.ask(question)

        def read(answer: str) -> int:
            if not re.search(HEX, answer):
                return question.read(answer)
            self.called = self._places(answer, most)
            return self.called.number

        return play.ask(replace(question, text=f"{text} Or roll for each, and name their craters.", read=read))

    def _rolled_number(self) -> int:
        play, later = self.play, self.plan.later
        runs = groupby(range(1, len(later) + 1), key=lambda face: later[face - 1])
        table = ", ".join(f"{count or 'none'} on {faces_in_words(list(faces))}" for count, faces in runs)
        purpose = f"how many {self.title} emerge ({table}). Or say what came up, and where"
        none = {"none": later.index(0) + 1} if 0 in later else {}
        question = die_question(play, self.plan.side, f"Reinforcements for the {self.title}", purpose, 1, none)

        def read(answer: str) -> Roll:
            if rolled_first := re.fullmatch(r"([1-6])[\s,/]+([a-z].*)", answer):
                die, self.to_come = question.read(rolled_first[1]), later[int(rolled_first[1]) - 1]
                self._keep(self._read(rolled_first[2]))
                return die
            if not re.search(rf"{HEX}|[a-z] [1-6]", answer):
                return question.read(answer)
            if (arrivals := self._read(answer)).number not in later:
                numbers = listed(map(str, sorted(set(later))), "or")
                raise Refusal(f"No roll brings {arrivals.number}. Give {numbers} of them.")
            self.called = arrivals
            return Roll("", "", later.index(arrivals.number) + 1)

        examples = [*question.examples, *self._example(min(filter(None, later)), drawn=True)]
        die = play.ask(read_by(question, read, question.default, examples=examples, words=[*none, *self.left]))
        count, roll = later[die.total - 1], f", on a roll of {die.total}" if die.faces else ""
        verdict = f"The {self.title} get {counted(count, 'reinforcement')}{roll}."
        announce(play, Ruling(verdict=verdict, rules=("emergence",), rolls=thrown(die)))
        return count

    # What, and where

    def _draw(self) -> str:
        play, left = self.play, self.left

        def read(answer: str) -> None:
            if not (arrivals := self._read(answer)).kinds:
                raise Malformed(f"Say first what was drawn: {listed(dict.fromkeys(left), 'or')}.")
            self._keep(arrivals)

        if not self.called.kinds and len(set(left)) > 1:
            question = Question(
                key="cup",
                text="",
                examples=[*dict.fromkeys(left), *self._example(self.to_come, drawn=True), "rest"],
                read=read,
                default=lambda: self.called.kinds.append(left[play.streams.below(len(left), "cup")]),
                rolled=None,
                words=dict.fromkeys(left),
            )
            count = min(self.to_come, len(left))
            draw = f"draw {counted(count, 'counter')} from the cup, which holds {mix_named(play, left)}"
            play.ask(put_to(play, self.plan.side, question, f"{draw}. Roll 2 dice for the crater of each."))
        return self.called.kinds.pop(0) if self.called.kinds else left[0]

    def _is_placed(self, kind: str) -> bool:
        return self.play.state.turn == 1 and kind in self.plan.placed and self.is_played

    def _come_up(self, kind: str) -> Piece:
        play, title, places = self.play, self.play.book.profiles[kind].title, self.called.places
        if not places:
            self._keep(play.ask(self._to_choose(kind) if self._is_placed(kind) else self._to_roll(title)))
        tried = [self.called.places.pop(0)]
        while tried[-1].hex not in self._free():
            tried += play.ask(self._to_roll(title, taken=tried[-1].hex)).places
        hex = tried[-1].hex
        self.used.add(hex)
        (piece,) = set_down(play, recruit_mix(play, self.plan.side, [kind]), hex)
        dice = (Roll(f"Emergence Table, {each.hex}", "2d6", sum(each.faces), each.faces) for each in tried)
        verdict, marks = f"The {kind_named(play, kind)} {piece.unit} emerges in {hex}.", (marked(play, "victim", hex),)
        announce(play, Ruling(verdict=verdict, rules=("emergence",), rolls=thrown(*dice), marks=marks))
        return piece

    def _places(self, answer: str, most: int) -> _Arrivals:
        arrivals = self._read(answer)
        if arrivals.kinds or not arrivals.places:
            raise Malformed(f"{quoted(answer)} is not two dice, or a crater. Give the first and then the second: 3 5")
        if len(arrivals.places) > most:
            raise Malformed(f"That is {len(arrivals.places)} craters, and this is for {most}. Give no more than that.")
        return arrivals

    def _to_choose(self, kind: str) -> Question[_Arrivals]:
        play, free, title = self.play, self._free(), self.play.book.profiles[kind].title
        most = 1 + next((n for n, other in enumerate(self.opening) if not self._is_placed(other)), len(self.opening))
        what = mix_named(play, [kind, *self.opening[: most - 1]])
        return Question(
            key=f"crater for a {title}",
            text=f"{self.title}: choose {'craters, in turn,' if most > 1 else 'a crater'} for {what}.",
            examples=[*free[:3], " ".join(free[:most])] if most > 1 else free[:6],
            read=lambda answer: self._places(answer, most),
            default=lambda: _Arrivals([], [_Place(free[play.streams.below(len(free), "cup")])]),
            words=free,
            owner=self.plan.side,
        )

    def _to_roll(self, title: str, taken: Hex = "") -> Question[_Arrivals]:
        """The first die picks the table's column, and the second its row. An occupied crater is rolled again."""
        play, again = self.play, f"{taken} is taken. " if taken else ""
        placed = (number for number, kind in enumerate(self.opening, start=1) if self._is_placed(kind))
        most = 1 if taken else next(placed, self.to_come)
        question = Question(
            key=f"{again}Emergence of a {title}: roll two dice, one after the other.",
            text="",
            examples=["3 5", *self._example(most, drawn=False), *(["3 5, 6 1", "rest"] if most > 1 else [])],
            read=lambda answer: self._places(answer, most),
            default=lambda: self._read(" ".join(map(str, play.streams.roll(Pool(2)).faces))),
            rolled=None,
        )
        others = f", and so on for the next {most - 1}" if most > 1 else ""
        purpose = f"2 dice, one after the other, for the crater of a {title}{others}. {again}Or name the crater."
        return put_to(play, self.plan.side, question, purpose)

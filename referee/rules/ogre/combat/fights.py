"""A fight to the finish in one hex, which the players may play out on the table and report in one answer."""

from collections.abc import Sequence
from dataclasses import replace
from types import TracebackType
from typing import Any, Self, TypeVar

from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.rules.ogre.asking import Ask
from referee.rules.ogre.combat.called_losses import LOST, CalledLoss, read_losses
from referee.rules.ogre.combat.damage import Target, apply_result, disable, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import X
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, label, report_effects
from referee.rules.ogre.units.pieces import counters, is_ogre, is_post
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.units.record_sheets import weapons

T = TypeVar("T")


class _Reported(Exception):
    """Ends the fight at whatever question it has reached."""


class Fight:
    """Every question that is put through `ask` also takes the losses of the whole fight."""

    def __init__(self, play: OgrePlay, side: str, hex: str, rule: str, ask: Ask) -> None:
        self._play, self._side, self._hex, self._rule, self._ask = play, side, hex, rule, ask
        self._is_over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        return isinstance(error, _Reported)

    def ask(self, question: Question[T], /) -> T:
        play = self._play
        there = occupants(play, self._hex)

        def read(answer: str) -> Any:
            if not answer.startswith(f"{LOST} ") or LOST in play.state.units:
                return question.read(answer)
            self._end_with(read_losses(play, answer, there), there)
            return None

        beaten = ",".join(dict.fromkeys(piece.unit for piece in there if play.side(piece) != self._side))
        answer = self._ask(
            replace(
                question,
                text=f"{question.text} Or fight it out, and name all that is {LOST}.",
                examples=[*question.examples, f"{LOST} {beaten}"],
                words=[*question.words, LOST],
                read=read,
            )
        )
        if self._is_over:
            raise _Reported
        return answer

    def _end_with(self, losses: Sequence[CalledLoss], there: Sequence[Piece]) -> None:
        play, effects = self._play, list[Effect]()
        enemy = next(play.side(piece) for piece in there if play.side(piece) != self._side)

        def credit(piece: Piece) -> str:
            return enemy if play.side(piece) == self._side else self._side

        for loss in losses:
            if loss.part:
                effects.append(lose_parts(play, loss.piece, loss.part, loss.number, credit(loss.piece)))
            elif loss.result != X:
                disable(play, loss.piece)
                effects.append(Effect(loss.piece, f"{loss.piece.unit} is disabled"))
        for group in counters(play, (loss.piece for loss in losses if not loss.part and loss.result == X)):
            effects += apply_result(play, Target(group), X, credit(group[0]))
        self._check_the_end()
        verdict = "The fight is over, as reported from the table."
        report_effects(play, effects, Ruling(verdict=verdict, rules=(self._rule,), marks=loss_marks(play, there)))
        self._is_over = True

    def _check_the_end(self) -> None:
        """An Ogre with nothing left to fire is the only thing that outlasts its enemies' fire."""
        play = self._play
        left = [piece for piece in occupants(play, self._hex) if weapons(play, piece) or not is_ogre(play, piece)]
        can_fight = any(weapons(play, piece) or is_post(play, piece) for piece in left)
        if can_fight and len({play.side(piece) == self._side for piece in left}) > 1:
            verdict = f"That leaves {label(play, left)} still fighting, and it ends only when one side is gone."
            play.breach(verdict, self._rule, cure="Name the rest of the losses")

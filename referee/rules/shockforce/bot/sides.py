"""What the two bots have in common."""

from collections.abc import Callable, Iterator
from typing import Any

from referee.engine.bot import Bot, Choice, Choices, best_first
from referee.engine.questions import Question
from referee.mechanics.activations import side_to_act
from referee.rules.shockforce.bot.groups import units_waiting
from referee.rules.shockforce.bot.shots import best_blast
from referee.rules.shockforce.bot.survey import Survey
from referee.rules.shockforce.combat.attacks import attacker
from referee.rules.shockforce.state import ShockPlay

Answerer = Callable[[Survey, Question[Any]], Choices]


class ShockBot(Bot[ShockPlay]):
    QUITTING = ("takeoff",)

    def is_due(self) -> bool:
        return bool(self.ready()) and side_to_act(self.play) in (self.side, None)

    def ready(self) -> list[str]:
        return units_waiting(self.play, self.side)

    def survey(self) -> Survey:
        return Survey(self.play, self.side)

    def answerers(self) -> dict[str, Answerer]:
        """By how the question's key begins."""
        return {"target for ": _targets, "splash ": _splash}

    def answer(self, question: Question[Any]) -> Choices:
        answerer = next((each for start, each in self.answerers().items() if question.key.startswith(start)), None)
        return answerer(self.survey(), question) if answerer else ()


def _targets(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """For a tanker that has just come up, or a ship that is about to leave."""
    play, firer = survey.play, survey.play.state.models[question.key.split()[-1]]
    weapon = survey.rating(firer).weapon
    if weapon and play.book.weapons[weapon].radius:
        if found := best_blast(survey, attacker(play, firer, weapon, still=False)):
            yield Choice(found[0].name, f"it expects to kill {found[1]:.1f}")
        return
    offered = (foe for foe in survey.foes if foe.name in question.words)
    yield from best_first(
        Choice(foe.name, "its shots are worth most there", foe.worth / foe.toughness) for foe in offered
    )


def _splash(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """The enemies that are worth most, and no friends."""
    play, most = survey.play, len(question.examples[0].split())
    near = (play.state.models[word] for word in question.words if word in play.state.models)
    foes = (figure for figure in near if play.side(figure) != survey.side)
    chosen = sorted(foes, key=lambda figure: -survey.value_of(figure) / survey.rating(figure).toughness)[:most]
    yield Choice(" ".join(figure.name for figure in chosen) or "none", "it strikes the best targets, and no friends")

"""Exercise T's command post, from which players call for reinforcements."""

import sys
from collections.abc import Sequence

from referee.engine.parties import side_title
from referee.engine.questions import choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.state import Award
from referee.rules.ogre.entries import has_a_free_entry, roll_for_entry
from referee.rules.ogre.muster import mix_in_words, recruit_mix
from referee.rules.ogre.pieces import apart, label, standing_post
from referee.rules.ogre.results import roll
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.state import Battle
from referee.rules.ogre.terms import count_of


def holders(battle: Battle) -> set[str]:
    """The sides with a unit beside it that is not disabled."""
    post = standing_post(battle)
    beside = (piece for piece in battle.state.on_surface() if post and apart(battle, piece.hex, post) == 1)
    return {battle.side(piece) for piece in beside if not piece.is_disabled}


def call(battle: Battle, exercise: Exercise, side: str) -> None:
    present, title = holders(battle), side_title(battle, side)
    if side not in present or battle.state.turn < exercise.first_call:
        return
    alone = present == {side}
    text = f"{title} is {'alone beside' if alone else 'beside'} the command post. Radio for reinforcements?"
    if not battle.ask(choice_question(text, {"yes": True, "no": False}, "yes", owner=side, optional=True)):
        return
    mix, dice = (exercise.sole_prize, []) if alone and exercise.sole_prize else _rolled(battle, exercise, alone=alone)

    def report(outcome: str) -> None:
        battle.rule(Ruling(verdict=f"{title} radios the command post: {outcome}.", rules=("radio",), rolls=tuple(dice)))

    if not mix:
        report("no counters are left to send")
    elif has_a_free_entry(battle, exercise):
        report(f"it sends {mix_in_words(mix)}")
        pieces = recruit_mix(battle, side, mix, entry=roll_for_entry(battle, exercise, side, occupy=False))
        battle.say(f"Due to come on: {label(battle, pieces)}.")
    else:
        points = sum(battle.book.profiles[name].points for name in mix)
        battle.update(awards=(*battle.state.awards, Award(side=side, points=points, reason="reinforcements cashed in")))
        report(f"every entry point is busy, so it gives {points} VP in place of {mix_in_words(mix)}")


def _rolled(battle: Battle, exercise: Exercise, *, alone: bool) -> tuple[Sequence[str], list[Roll]]:
    """If the counters for it have run out, the die is rolled again."""
    mixes = [mix * (exercise.sole_times if alone else 1) for mix in exercise.calls]
    limit, in_play = count_of(battle, "counters", sys.maxsize), [piece.profile for piece in battle.state.on_table()]
    in_stock = [all(in_play.count(name) + mix.count(name) <= limit for name in mix) for mix in mixes]
    if not any(in_stock):
        return (), []
    dice = [roll(battle, "Reinforcements")]
    while not in_stock[dice[-1].total - 1]:
        dice.append(
            roll(battle, f"Too few counters for {mix_in_words(mixes[dice[-1].total - 1])}. Reinforcements again")
        )
    return mixes[dice[-1].total - 1], dice

"""Calling for reinforcements from Exercise T's command post."""

import sys
from collections.abc import Sequence

from referee.engine.parties import side_title
from referee.engine.questions import choice_question
from referee.engine.rulings import Roll, Ruling
from referee.rules.ogre.combat.damage import award
from referee.rules.ogre.combat.results_table import roll
from referee.rules.ogre.exercise_t.command_post import holders
from referee.rules.ogre.exercise_t.entry_points import has_a_free_entry, roll_for_entry
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.setup.variants import count_of
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.labels import label, mix_in_words
from referee.rules.ogre.units.new_units import points_of, recruit_mix


def call(play: OgrePlay, exercise: Exercise, side: str) -> None:
    present, title = holders(play), side_title(play, side)
    if side not in present or play.state.turn < exercise.first_call:
        return
    alone = present == {side}
    text = f"{title} is {'alone beside' if alone else 'beside'} the command post. Radio for reinforcements?"
    if not play.ask(choice_question(text, {"yes": True, "no": False}, "yes", owner=side, optional=True)):
        return
    mix, dice = (exercise.sole_prize, []) if alone and exercise.sole_prize else _rolled(play, exercise, alone=alone)

    def report(outcome: str) -> None:
        play.rule(Ruling(verdict=f"{title} radios the command post: {outcome}.", rules=("radio",), rolls=tuple(dice)))

    if not mix:
        report("no counters are left to send")
    elif has_a_free_entry(play, exercise):
        report(f"it sends {mix_in_words(mix)}")
        pieces = recruit_mix(play, side, mix, entry=roll_for_entry(play, exercise, side, occupy=False))
        play.say(f"Due to come on: {label(play, pieces)}.")
    else:
        points = points_of(play, mix)
        award(play, side, points, "reinforcements cashed in")
        report(f"every entry point is busy, so it gives {points} VP in place of {mix_in_words(mix)}")


def _rolled(play: OgrePlay, exercise: Exercise, *, alone: bool) -> tuple[Sequence[str], list[Roll]]:
    """If the counters for it have run out, the die is rolled again."""
    mixes = [mix * (exercise.sole_times if alone else 1) for mix in exercise.calls]
    limit, in_play = count_of(play, "counters", sys.maxsize), [piece.profile for piece in play.state.on_table()]
    in_stock = [all(in_play.count(name) + mix.count(name) <= limit for name in mix) for mix in mixes]
    if not any(in_stock):
        return (), []
    dice = [roll(play, "Reinforcements")]
    while not in_stock[dice[-1].total - 1]:
        dice.append(roll(play, f"Too few counters for {mix_in_words(mixes[dice[-1].total - 1])}. Reinforcements again"))
    return mixes[dice[-1].total - 1], dice

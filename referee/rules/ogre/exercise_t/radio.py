"""Calling for reinforcements from Exercise T's command post."""

import re
import sys
from collections.abc import Sequence

from referee.engine.commands.slots import WHO
from referee.engine.parties import side_title
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.speech import announce
from referee.rules.ogre.asking import Event, die_question, read_by, thrown
from referee.rules.ogre.combat.damage import award
from referee.rules.ogre.exercise_t.command_post import holders
from referee.rules.ogre.exercise_t.entry_points import has_a_free_entry, send_in
from referee.rules.ogre.exercise_t.waves import give_up, surrenders_first
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.setup.variants import count_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, mix_in_words, mix_named
from referee.rules.ogre.units.new_units import points_of
from referee.rules.ogre.vocabulary import read_pieces


def call(play: OgrePlay, event: Event, exercise: Exercise, side: str) -> None:
    if play.state.turn < exercise.first_call or not _wants_to(play, event, side):
        return
    player, alone = play.state.players[side], holders(play) == {side}
    play.update(players={**play.state.players, side: player.but(radioed=play.state.turn)})
    mix, dice = (exercise.sole_prize, []) if alone and exercise.sole_prize else _rolled(play, event, exercise, side)

    def report(outcome: str) -> None:
        verdict = f"{player.title} radios the command post: {outcome}."
        announce(play, Ruling(verdict=verdict, rules=("radio",), rolls=thrown(*dice)))

    if not mix:
        report("no counters are left to send")
    elif has_a_free_entry(play, exercise):
        report(f"it sends {mix_named(play, mix)}")
        announce(play, f"Due to come on: {label(play, send_in(play, event, exercise, side, mix))}.")
    else:
        points = points_of(play, mix)
        award(play, side, points, "reinforcements cashed in")
        report(f"every entry point is busy, so it gives {points} VP in place of {mix_named(play, mix)}")


def _wants_to(play: OgrePlay, event: Event, side: str) -> bool:
    """Units surrender before the radio, so that order is taken as an answer, and he is then asked again."""
    while side in holders(play):
        answer = event.ask(_question(play, side))
        if isinstance(answer, bool):
            return answer
        with play.forcing(play.answers[-1].forced):
            give_up(play, event, answer)
    return False


def _question(play: OgrePlay, side: str) -> Question[bool | list[Piece]]:
    where = "alone beside" if holders(play) == {side} else "beside"
    text = f"{side_title(play, side)} is {where} the command post. Radio for reinforcements?"
    if play.table_dice:
        text += " Add the dice for them and for their entry point, if you like, as in yes / 3 / 5."
    choice = choice_question(text, {"yes": True, "no": False}, "yes", owner=side, optional=True)

    def read(answer: str) -> bool | list[Piece]:
        verb, _, who = answer.partition(" ")
        return read_pieces(play, who) if verb == "surrender" and re.fullmatch(WHO, who) else choice.read(answer)

    def claims(verb: str, words: str) -> str | None:
        return f"{verb} {words}" if verb == "surrender" and surrenders_first(play) else None

    return read_by(choice, read, choice.default, claims=claims)


def _rolled(play: OgrePlay, event: Event, exercise: Exercise, side: str) -> tuple[Sequence[str], list[Roll]]:
    """If the counters for it have run out, the die is rolled again."""
    mixes = [mix * (exercise.sole_times if holders(play) == {side} else 1) for mix in exercise.calls]
    limit, in_play = count_of(play, "counters", sys.maxsize), [piece.profile for piece in play.state.on_table()]
    in_stock = [all(in_play.count(name) + mix.count(name) <= limit for name in mix) for mix in mixes]
    if not any(in_stock):
        return (), []
    faces = {face: mix for face, mix in enumerate(mixes, start=1) if in_stock[face - 1]}
    table = ", ".join(f"{face} is {mix_named(play, mix)}" for face, mix in faces.items())
    outcomes = {mix[0]: face for face, mix in faces.items() if mix}
    dice = [event.ask(die_question(play, side, "Reinforcements", f"the reinforcements: {table}", 1, outcomes))]
    while not in_stock[dice[-1].total - 1]:
        what = f"Too few counters for {mix_in_words(mixes[dice[-1].total - 1])}. Reinforcements again"
        purpose = f"other reinforcements, as the counters for those have run out: {table}"
        dice.append(event.ask(die_question(play, side, what, purpose, 1, outcomes)))
    return mixes[dice[-1].total - 1], dice

"""Figures are pointed out, dice are instructions, and the outcome comes first."""

import random

import pytest

from referee.chance.dice import best_of, read_pool
from referee.engine.rulings import Entry
from referee.engine.speech import outcome_first, pointed_out
from referee.engine.state import KILLED, Fate
from tests.reading.tables import fresh
from tests.umpire import Umpire

IN_A_FILE = (
    "add w6 warrior 50,10; add w6 warrior 50,16; add w6 warrior 50,12; add w6 warrior 50,14; add w6 warrior 50,18"
)


def described(game, *names, viewer="umpire"):
    play = game.executor("umpire").playing()
    return pointed_out(play, [play.state.models[name] for name in names], viewer)


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["w6.5"], "the northernmost warrior of w6 (w6.5)"),
        (["w6.3"], "the second southernmost warrior of w6 (w6.3)"),
        (["w6.2", "w6.5"], "2 warriors of w6, the northernmost (w6.2,5)"),
        (["w6.1", "w6.4"], "2 warriors of w6, the first and third from the south (w6.1,4)"),
        (["w6.1", "w6.2", "w6.3", "w6.4", "w6.5"], "w6"),
        (["t1.1"], "the tanker t1"),
    ],
)
def test_figures_are_counted_off_from_the_nearest_side(names, words):
    assert described(fresh("sf", IN_A_FILE), *names) == words


def test_the_only_one_of_its_kind_is_called_by_it_and_a_whole_unit_by_its_title():
    game = fresh("sf")
    squad = game.position.table.on_table("a")
    sniper = next(model.name for model in squad if model.profile == "sniper")
    assert described(game, sniper) == f"Alpha's sniper ({sniper})"
    assert described(game, *(model.name for model in squad)) == "Alpha (a)"


def test_all_of_one_kind_are_given_no_count_which_would_read_back_as_a_figures_number():
    game = fresh("sf")
    words = described(game, "a.4", "a.5", "a.6")
    assert words == "Alpha's troopers (a.4-6)"
    assert removed_by("sf", game, words) == {"a.4", "a.5", "a.6"}


def test_the_fallen_still_count_until_the_table_has_heard_of_them():
    play = fresh("sf", IN_A_FILE).executor("umpire").playing()
    play.change(play.state.models["w6.5"], fate=Fate(how=KILLED, turn=1))
    assert pointed_out(play, play.state.models["w6.2"]) == "the second northernmost warrior of w6 (w6.2)"
    assert described(fresh("sf", IN_A_FILE, "kill w6.5"), "w6.2") == "the northernmost warrior of w6 (w6.2)"


def test_a_disguised_bug_is_only_a_bug_to_the_players():
    game = fresh("ds")
    for model in game.position.table.on_table("w1"):
        words = described(game, model.name, viewer="public")
        assert " bug of w1" in words
        assert not {"warrior", "worker"} & set(words.split())


def removed_by(table, game, words):
    trial = fresh(table)
    trial.position = game.position
    trial.send(f"remove {words}")
    before, after = ({model.name for model in each.position.table.on_table()} for each in (game, trial))
    return before - after


@pytest.mark.parametrize("table", ["sf", "ds", "ogre"])
@pytest.mark.parametrize("seed", range(2))
def test_what_is_said_of_a_figure_means_that_figure_when_it_is_typed_back(table, seed):
    game, chance = fresh(table), random.Random(seed)
    if table != "ogre" and seed:
        for model in game.position.table.on_surface():
            game.send(
                f"place {model.name} {model.at.x + chance.uniform(-2, 2):.1f},{model.at.y + chance.uniform(-2, 2):.1f}!"
            )
    known = game.executor("umpire").looking()
    for model in chance.sample(known.state.on_surface(), 10):
        words = pointed_out(known, model)
        assert removed_by(table, game, words) == {model.name}, words
        # Without its short name, it may be offered as one of two readings.
        assert removed_by(table, game, words.partition(" (")[0]) <= {model.name}, words


@pytest.mark.parametrize(
    ("pool", "words"),
    [
        ("d8", "a d8"),
        ("3d6", "3 dice"),
        ("2d10+1", "2 d10s, add 1"),
        ("4d6kh3", "4 dice, drop the lowest"),
        ("5d6kh3", "5 dice, drop the 2 lowest"),
        ("5d6dl1dh1", "5 dice, drop the lowest and the highest"),
    ],
)
def test_dice_are_instructions(pool, words):
    assert read_pool(pool).in_words == words


def test_dice_of_which_one_counts_do_not_read_as_a_sum():
    assert [best_of([12]), best_of([12, 6])] == ["a d12", "the higher of a d12 and a d6"]


def test_an_outcome_goes_ahead_of_its_detail_but_not_of_its_heading():
    said = [Entry("roll"), Entry("lost", is_outcome=True), Entry("Turn 2", "heading"), Entry("die")]
    told = outcome_first([*said, Entry("arrives", is_outcome=True)])
    assert [entry.text for entry in told] == ["lost", "roll", "Turn 2", "arrives", "die"]


def test_figures_above_and_below_ground_are_pointed_out_together():
    game = Umpire("dirtside-blank").game
    assert game.send("hole h1 20,20; add a squad 20,24; bury a.2 h1").ok
    assert described(game, "a.2", "a.3", "a.4", "a.5") == "a's combat suits (a.2-5)"
    assert described(game, "a.2", "a.3").startswith("2 combat suits of a")


def test_a_plural_title_takes_only_an_apostrophe():
    assert described(Umpire("counterattack").game, "g.1", "g.2") == "Engineers' engineer teams (g.1-2)"

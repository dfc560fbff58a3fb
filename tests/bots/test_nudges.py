"""Which layouts a nudge tries, and what is said of their results."""

import math

import pytest

from referee import Unusable
from referee.bots.findings import nudge_layout
from referee.bots.nudges import nudged_trials
from referee.bots.variations import Bench
from referee.geometry.points import centre
from tests.bots.made_up import made_up


def plain(name):
    return Bench(name, options={}).plain


def places(trial):
    state = trial.opened(1).position.state
    return {
        **{piece.name: centre(piece.points) for piece in state.terrain},
        **{fixture.name: fixture.at for fixture in state.fixtures()},
        **{name: centre(model.at for model in models) for name, models in state.by_unit().items()},
    }


def moves(first, trial):
    """How far east and north each thing has gone, if it has."""
    before, after = places(first), places(trial)
    shifts = {name: (round(after[name].x - at.x, 3), round(after[name].y - at.y, 3)) for name, at in before.items()}
    return {name: shift for name, shift in shifts.items() if any(shift)}


def test_one_thing_is_moved_an_inch_every_way_and_nothing_else_is():
    first = plain("vip-hunt")
    assert {trial.label: moves(first, trial) for trial in nudged_trials(first, "LZ", 1)[0]} == {
        "lz 1n": {"lz": (0, 1)}, "lz 1e": {"lz": (1, 0)}, "lz 1s": {"lz": (0, -1)}, "lz 1w": {"lz": (-1, 0)},
    }  # fmt: skip


def test_a_hole_moves_with_its_cliff_which_stays_against_the_tables_edge():
    first = plain("vip-hunt")
    assert [moves(first, trial) for trial in nudged_trials(first, "h1", 1)[0]] == [
        {"north-cliff": (1, 0), "h1": (1, 0)},
        {"north-cliff": (-1, 0), "h1": (-1, 0)},
    ]


def test_each_gives_every_thing_a_layout_of_its_own_and_names_what_cannot_move():
    first = plain("tutorial")
    trials, stuck = nudged_trials(first, "each", 1)
    assert [list(moves(first, trial)) for trial in trials] == [
        ["relay"],
        ["rocks"],
        ["scrub"],
        ["a"],
        ["b"],
        ["w1"],
        ["w2"],
    ]
    assert stuck == ["cliff"]


def test_the_default_moves_everything_by_an_inch_in_four_layouts_that_the_seed_repeats():
    first = plain("tutorial")
    trials = nudged_trials(first, "all", 1)[0]
    assert len({trial.set_up for trial in trials}) == 4
    # A model may step aside from something that it would have stood on.
    assert [math.hypot(*shift) for shift in moves(first, trials[0]).values()] == pytest.approx([1] * 7, abs=0.1)
    assert nudged_trials(first, "all", 1)[0] == trials


def test_on_hexes_a_counter_goes_to_a_neighbour_where_it_may_set_up():
    """The post is in 0802."""
    trials = nudged_trials(plain("ogre-mk3"), "cp", 1)[0]
    hexes = {trial.opened(1).position.state.on_table("cp")[0].hex for trial in trials}
    assert len(hexes) == len(trials) > 3
    assert hexes <= {"0801", "0803", "0701", "0702", "0703", "0901", "0902", "0903"}


def test_a_unit_is_not_nudged_out_of_its_deployment_zone(tmp_path):
    scenario = tmp_path / "zone.toml"
    scenario.write_text(
        'ruleset = "shock-force"\ntitle = "Zone"\nturns = 2\ndeployment.mi = { edge = "west", depth = 6 }\n'
        'units = [{ name = "a", squad = "trooper", at = "5.3,20" }]\n',
        encoding="utf-8",
    )
    assert [trial.label for trial in nudged_trials(plain(str(scenario)), "a", 1)[0]] == ["a 1n", "a 1s", "a 1w"]


def test_what_is_laid_at_random_is_left_alone():
    with pytest.raises(Unusable, match="set place"):
        nudged_trials(plain("bug-hunt"), "h1", 1)


def judged(*runs):
    def play(trials):
        return [made_up(winners, trial.label) for trial, winners in zip(trials, runs, strict=True)]

    return nudge_layout(plain("tutorial"), "rocks", 1, play).nudging


def winning(first, count):
    """100 games, of which the M.I. win so many in a row."""
    return ("b" * first + "m" * count).ljust(100, "b")


def test_layouts_that_differ_from_each_other_count_though_none_stands_out_from_the_plain_one():
    """Seven games each way is 1 in 64, short of the 1 in 160 that a layout needs. But all 14 games agree."""
    nudging = judged(*(winning(0, won) for won in (40, 47, 47, 33, 33)))
    assert not any(each.changes_wins for each in nudging.comparisons)
    assert nudging.matters
    assert "wins for M.I. run from 33% (rocks 1s) to 47% (rocks 1e)" in nudging.verdict


def test_a_swing_that_chance_does_not_explain_is_blamed_on_the_layout():
    nudging = judged(*(winning(0, won) for won in (40, 41, 68, 38, 40)))
    assert nudging.matters
    assert nudging.verdict.startswith("The result hangs on the exact layout: rocks 1e moved it")


def test_a_swing_that_would_pass_alone_does_not_among_four_nudges():
    # Six gained and none lost has a chance of 1 in 32. Its interval ends at 6/102 + 1.96 * 0.0271, or 11.2%.
    nudging = judged(winning(0, 0), winning(0, 6), winning(10, 3), winning(20, 3), winning(30, 3))
    assert not nudging.matters
    assert nudging.verdict.startswith("No evidence")
    assert nudging.verdict.endswith("A change of up to 11% is not ruled out.")

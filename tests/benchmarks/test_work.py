"""On the most awkward tables, the work of one line is bounded. These count calls, and never time."""

import pytest

from referee.engine.state import State
from referee.geometry.obstacles import Obstacle
from referee.geometry.shapes import Area, Line
from referee.geometry.tunnels import Section
from referee.rules.shockforce.combat import reserve_sight
from tests.benchmarks import worst_tables


@pytest.fixture
def at_most(monkeypatch):
    """Fails as soon as a function has been called too often, so that a slow line need not finish."""

    def limit(most, owner, name):
        function, calls = getattr(owner, name), []

        def counted(*arguments, **keywords):
            calls.append(name)
            if len(calls) > most:
                pytest.fail(f"{name} was called over {most} times")
            return function(*arguments, **keywords)

        monkeypatch.setattr(owner, name, counted)
        return calls

    return limit


def models_of(game, unit):
    return [model for model in game.view.models if model.unit == unit]


@pytest.mark.parametrize("line", ["move w1 to a", "move x1 to a", "move a 68,4!"])
def test_a_move_among_200_rocks_tests_a_limited_number_of_legs(at_most, line):
    game = worst_tables.rocks(10).game
    at_most(40_000, Obstacle, "stops")
    assert game.send(line).ok


def test_a_move_whose_search_gives_up_says_so_and_leaves_every_base_clear_of_the_rocks():
    game = worst_tables.rocks(10).game
    reply, bugs = game.send("move w1 to a"), models_of(game, "w1")
    radius = game.ruleset.book.profiles["warrior"].base / 2
    assert min(rock.shape.distance(bug.at) for rock in game.view.ground.features for bug in bugs) > radius - 0.001
    assert "too many ways to try" in reply.text


def test_a_refusal_does_not_claim_that_there_is_no_way_if_the_search_gave_up():
    reply = worst_tables.rocks(10).game.send("move w1 4,10")
    assert not reply.ok
    assert "No way was found" in reply.text


def test_what_was_worked_out_before_does_not_change_where_a_search_gives_up():
    game, ends = worst_tables.rocks(10).game, []
    for _ in range(2):
        game.send("move a 68,4!")
        ends.append([model.at for model in models_of(game, "a")])
        game.send("undo")
    assert ends[0] == ends[1]


@pytest.mark.parametrize("times", [1, 10])
def test_the_work_of_choosing_a_way_up_is_in_step_with_the_holes(at_most, times):
    game = worst_tables.warren(times).game
    at_most(100 * len(game.position.table.holes), Section, "ends_at")
    assert game.send("move w1 to a").ok


def test_a_slope_that_another_hill_has_paid_for_is_not_measured(at_most):
    game = worst_tables.hills(10).game
    at_most(3_000, Area, "edge_distances")
    assert game.send("move w1 to a1").ok


def test_breaking_one_fence_does_not_rebuild_the_rest(at_most):
    game = worst_tables.fences(10).game
    built = at_most(len(game.position.table.terrain), Line, "__init__")
    assert game.send("move t to a").ok
    assert built


def test_a_move_that_is_run_again_after_an_answer_is_not_watched_again(at_most):
    game = worst_tables.reserves(1).game
    game.send("move w1 to a1")
    game.send("= a1 miss")
    game.send("undo")
    at_most(0, reserve_sight, "first_glimpse")
    game.send("move w1 to a1")
    assert game.question


def test_a_view_of_counters_does_not_search_the_map_for_each_of_them(at_most):
    game = worst_tables.hexes(1).game
    at_most(len(game.position.table.units), State, "on_table")
    assert game.send("state").ok

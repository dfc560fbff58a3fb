import math
import random

import pytest

from referee.geometry.bases import Crowd
from referee.geometry.first_sight import STEP, first_glimpse
from referee.geometry.points import Point
from referee.geometry.routes import Route
from referee.geometry.sight import look
from tests.geometry.layouts import base, rect, scattered, standing, table


def glimpse(ground, start, end, reach):
    run, eye = Route([Point(*start), Point(*end)]), base(20, 10)
    return first_glimpse(ground, Crowd([eye]), eye, run, lambda along: base(*run.at(along)), reach=reach)


def test_a_runner_is_first_seen_on_coming_into_range():
    assert glimpse(table(), (36, 16), (21, 16), 12) == pytest.approx(16 - math.sqrt(12**2 - 6**2))


def test_a_runner_is_first_seen_on_clearing_a_rock():
    # The line from the eye past the corner at 22,15 meets the run at x=24.
    assert glimpse(table(rect("rocks", 22, 11, 40, 15)), (30, 20), (10, 20), 30) == pytest.approx(6, abs=0.03)


def test_a_runner_who_stays_hidden_is_never_seen():
    assert glimpse(table(rect("rocks", 0, 12, 40, 15)), (30, 20), (10, 20), 30) is None


@pytest.mark.parametrize("seed", range(8))
def test_skipping_through_shadows_finds_what_a_look_at_every_step_does(seed):
    chance, verdicts = random.Random(seed), set()
    ground = table(*scattered(chance, ["rocks", "rocks", "woods", "hill", "cliff", "bunker"], 6))

    def somewhere():
        return Point(chance.uniform(0, 30), chance.uniform(0, 30))

    crowd = Crowd(standing(ground, *somewhere()) for _ in range(20))
    for eye in [*crowd] * 4:
        run = Route([somewhere(), somewhere()])

        def runner(along, run=run):
            return standing(ground, *run.at(along))

        steps = [*(i * STEP for i in range(math.ceil(run.length / STEP))), run.length]
        seen = next((along for along in steps if look(ground, crowd, eye, runner(along)).visible), None)
        found = first_glimpse(ground, crowd, eye, run, runner, reach=50)
        assert found is None if seen is None else seen - STEP < found <= seen
        verdicts.add(seen and True)
    assert verdicts == {None, 0, True}

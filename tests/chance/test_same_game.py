"""A seed gives one game on every version of Python."""

import builtins
import inspect
from pathlib import Path

import pytest

import referee


@pytest.fixture
def float_sums(monkeypatch):
    """Where the program gives floats to `sum`, which rounds them differently from Python 3.12. It needs `math.fsum`."""
    places, plain_sum, package = set(), sum, Path(referee.__file__).parent

    def watched_sum(things, /, start=0):
        things = list(things)
        if any(isinstance(thing, float) for thing in things):
            caller = inspect.currentframe().f_back
            if (file := Path(caller.f_code.co_filename)).is_relative_to(package):
                places.add(f"{file.relative_to(package)}, line {caller.f_lineno}")
        return plain_sum(things, start)

    monkeypatch.setattr(builtins, "sum", watched_sum)
    return places


@pytest.mark.parametrize("bots", ["bot all", "bot all random"])
@pytest.mark.parametrize("scenario", ["vip-hunt", "bug-hunt", "meeting-engagement", "badlands", "diversion"])
def test_no_rule_or_bot_adds_floats_in_a_way_that_depends_on_the_python(float_sums, scenario, bots):
    game = referee.open_game(scenario, seed=1)
    assert game.send(bots).ok
    while game.position.table.turn < 4 and not game.position.table.result:
        reply = game.send("=" if game.question else "next")
        assert reply.ok, reply.text
    assert not float_sums

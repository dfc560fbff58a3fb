"""Both kinds of surface answer the same questions, and a game has only the fixtures that it asks for."""

from random import Random

import pytest
from pydantic import ValidationError

from referee.common.errors import Malformed
from referee.engine.ruleset import Ruleset
from referee.engine.scenario import Scenario
from referee.engine.state import Fixture, State
from referee.files.house_rules import printed_book
from referee.game.commands.shared_commands import shared_commands
from tests.umpire import Umpire


@pytest.fixture
def table():
    return Umpire("shock-force-blank").game.view.surface


@pytest.fixture
def hexes():
    umpire = Umpire("ogre-blank")
    umpire.do("map 5 4")
    return umpire.game.view.surface


def test_a_place_is_named_as_it_was_typed(table, hexes):
    assert table.read("30,20") == ("30,20", (30, 20))
    assert table.name(table.read("30,20")[1]) == "30,20"
    assert hexes.name(hexes.read("0302")[1]) == "0302"


def test_a_hex_is_no_place_on_a_table(table):
    with pytest.raises(Malformed, match="X,Y"):
        table.read("0302")


def test_cells_cover_the_whole_surface(table, hexes):
    assert table.cell_middles(3) == [(12, 12), (12, 36), (36, 12), (36, 36), (60, 12), (60, 36)]
    assert table.cell_middle(table.read("25,23")[1], 3) == (36, 12)
    assert len({hexes.name(middle) for middle in hexes.cell_middles(3)}) == 5 * 4


@pytest.mark.parametrize("scenario", ["vip-hunt", "ogre-mk3"])
def test_a_random_place_can_be_typed(scenario):
    view, luck = Umpire(scenario).game.view, Random(1)
    for model in view.models:
        place = view.surface.random_place(model, luck)
        assert view.surface.read(place)[0] == place


def test_only_a_game_with_holes_has_their_commands():
    plain = Ruleset(printed_book("shock-force"), Scenario(ruleset="plain", title="Plain"), seed=0)
    without, with_holes = ([c.verb for c in shared_commands(rules)] for rules in (plain, Umpire().game.ruleset))
    assert [verb for verb in with_holes if verb not in without] == ["hole", "landmark"]


def test_a_state_finds_its_fixtures_by_their_type():
    class WithFlags(State):
        flags: tuple[Fixture, ...] = ()
        cards: tuple[str, ...] = ()

    state = WithFlags(width=24, depth=24, flags=[{"name": "red", "at": "3,4"}], cards=["ace"])
    assert state.names() == ["red"]


def test_a_game_without_holes_reads_only_empty_lists_of_them():
    plain = {"ruleset": "plain", "title": "Plain"}
    assert Scenario.model_validate({**plain, "holes": [], "landmarks": []}) == Scenario(**plain)
    with pytest.raises(ValidationError):
        Scenario.model_validate({**plain, "holes": [{"name": "h1", "at": "3,4"}]})

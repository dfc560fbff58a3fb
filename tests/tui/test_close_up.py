"""The close-up beside the map: every figure in the action can be named from it."""

import re

import pytest

from referee import open_game
from referee.geometry.points import Point
from referee.tui.map.action import Disc, action_of, in_brief
from referee.tui.map.framing import framed
from referee.tui.map.viewport import CutViewport, Seat
from tests.screens import Mouse, on_screen, terminal

SIZES = [(80, 24), (120, 40)]
MELEE = (
    "add a squad 28,20",
    "add b squad 28,25",
    "add w1 warriors 34,19",
    "add w2 warriors 34,25",
    "add w3 warriors 31,14",
    "add far warriors 66,44",
    "c w1 a kill 0",
    "c w2 b kill 0",
)
TUNNEL = ("hole h1 10,10", "hole h2 30,10", "tunnel h1 h2", "add w1 pack 11,20", "bury w1 h1", "add a squad 10,8")


def played(*lines, game="shock-force-blank", **settings):
    opened = open_game(game, seed=1, **settings)
    for line in lines:
        assert opened.send(line).ok, line
    return opened


def close_up(keyboard):
    rows = keyboard.rows(keyboard.screen.sidebar)
    return next((rows[top + 1 :] for top, row in enumerate(rows) if row.startswith("Close-up")), [])


def picture(keyboard):
    """Without the lines beneath it."""
    return [row for row in close_up(keyboard) if not re.match(r"Take off|Lost below|Under it|\S+\d→\w", row)]


def names(rows):
    return re.findall(r"[a-z]\w*\.\d+", " ".join(rows))


def place_of(name, rows):
    return next((row.index(name), y) for y, row in enumerate(rows) if name in row)


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_every_figure_of_a_melee_is_named_once_with_the_whole_table_in_view(size):
    async with terminal(played(*MELEE), size) as keyboard:
        await keyboard.enter("c w3 a kill 0")
        fighting = [model.name for model in keyboard.game.view.models if model.unit != "far"]
        assert len(fighting) == 24
        assert sorted(names(picture(keyboard))) == sorted(fighting)
        assert "far" in keyboard.text(keyboard.screen.map)


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_a_question_shows_who_shoots_whom_and_its_answer_who_comes_off(size):
    game = played("add a trooper 10,20", "add b trooper 10,30", "add w1 warrior 20,20", dice="table")
    async with terminal(game, size) as keyboard:
        await keyboard.enter("fire a w1")
        assert "a.1→w1.1" in close_up(keyboard)[-1]
        (left, row), (right, same_row) = (place_of(name, picture(keyboard)) for name in ("a.1", "w1.1"))
        assert row == same_row
        assert re.search("[\u2801-\u28ff]→", picture(keyboard)[row][left:right])
        await keyboard.enter("= kill 1")
        assert "✗w1.1" in " ".join(picture(keyboard))
        assert close_up(keyboard)[-1].strip() == "Take off w1.1"


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_a_template_lists_those_under_it(size):
    async with terminal(
        played("add w1 warrior 30,20", "add w2 warrior 30,23", "add w3 warrior 50,20"), size
    ) as keyboard:
        await keyboard.enter("blast air 30,21")
        assert names(picture(keyboard)) == ["w2.1", "w1.1"]
        assert close_up(keyboard)[-1].strip() == "Under it: w1.1 w2.1"


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_those_who_fight_at_one_place_in_a_tunnel_are_each_named(size):
    async with terminal(played(*TUNNEL, game="dirtside-blank"), size) as keyboard:
        await keyboard.enter("enter a h1", "fire a w1")
        everyone = [*(f"a.{n}" for n in range(1, 6)), *(f"w1.{n}" for n in range(1, 11))]
        assert sorted(names(picture(keyboard))) == sorted(everyone)


@on_screen
async def test_what_the_umpire_saw_is_not_shown_as_lost_when_the_view_changes():
    async with terminal(played(*TUNNEL, game="dirtside-blank")) as keyboard:
        await keyboard.enter("state w1")
        assert "w1.1" in names(picture(keyboard))
        await keyboard.enter("view public")
        assert "w1" not in keyboard.text(keyboard.screen.sidebar)


@on_screen
async def test_escape_puts_it_away_and_a_click_in_it_selects():
    async with terminal(played("add a trooper 10,20", "add w1 warrior 20,20")) as keyboard:
        await keyboard.enter("sight a.1 w1.1")
        (column, row), sidebar = place_of("a.1", picture(keyboard)), keyboard.screen.sidebar.region
        await Mouse(keyboard).click((sidebar.x + column, sidebar.bottom - len(close_up(keyboard)) + row))
        assert keyboard.screen.selection == ("a.1", "")
        await keyboard.enter("sight a.1 w1.1")
        await keyboard.press("escape")
        assert not close_up(keyboard)


def test_a_renamed_unit_has_not_fallen():
    game = played("add a squad 10,20")
    before = game.view
    assert game.send("rename a rico").ok
    assert action_of(game.view, (), before) is None


@pytest.mark.parametrize("up", [0, 90, 180, 270])
def test_the_ground_between_distant_groups_is_cut_out(up):
    ends = [Point(5, 5), Point(65, 40)]
    viewport = framed([Disc(end, 0.5) for end in ends], Seat(72, 48, up), 28, 10, may_widen=False)
    assert isinstance(viewport, CutViewport)
    assert [viewport.shows(point) for point in (*ends, Point(35, 22))] == [True, True, False]
    assert viewport.scale >= 2.5
    assert all(viewport.point(*viewport.exact(end)).distance(end) < 1e-9 for end in ends)


def test_runs_of_names_are_joined():
    models = played("add w1 swarm 20,20", game="dirtside-blank").view.models
    assert in_brief(models[n - 1] for n in (10, 1, 2, 3, 5, 6, 11, 12)) == ["w1.1-3", "w1.5", "w1.6", "w1.10-12"]


def test_the_question_for_a_nukes_chits_has_its_rings_and_those_under_it():
    game = played("add a squad 20,20", "add b1 brain 60,40", "add w1 worker 23,22", game="dirtside-blank", dice="table")
    assert game.send("give w1 nuke; detonate w1").ok
    action = action_of(game.view, game.question.marks, None)
    assert len([mark for mark in action.marks if mark.kind == "template"]) == 3
    assert {model.unit for model in action.victims} == {"a"}

"""Play by mouse, through the real screen. Each gesture must leave in the log a line that could be typed."""

import math

import pytest
from textual import events

from referee import open_game
from tests.screens import Mouse, on_screen, terminal

FIELD = "add a nuke-squad 10,24 facing e; add w1 warriors 24,24; add t1 tanker 50,10; hole h1 40,40"


def field(lines=FIELD, game="shock-force-blank", **arguments):
    game = open_game(game, seed=1, view="public", **arguments)
    assert game.send(lines).ok
    return game


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
@on_screen
async def test_a_click_selects_a_second_sizes_up_a_target_and_the_menu_attacks_it(size):
    async with terminal(field(dice="table"), size) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.click(mouse.at("a.1"))
        assert "> select a " in mouse.log
        assert mouse.menu[:2] == ["reserve a", "hold a"]
        await mouse.click(mouse.at("w1.1"))
        assert ": a at w1." in keyboard.game.clients["umpire"].last_rulings[0].text
        await mouse.choose("» fire a w1")
        await mouse.choose("» = kill 1")
        assert [entry.text for entry in keyboard.game.log if entry.tone == "order"][-2:] == ["fire a w1", "= kill 1"]
        assert len(keyboard.game.view.units[1].models) == 3


@on_screen
async def test_a_target_s_range_sight_cover_and_odds_are_shown():
    async with terminal(field("add a commander 10,10; add w1 warrior 18,10; terrain woods circle 19,10 2")) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.click(mouse.at("a.1"))
        await mouse.click(mouse.at("w1.1"))
        assert '> sight a w1; odds a w1 a.1 to w1.1: 8", clear, soft cover from woods.' in mouse.log
        assert "to kill" in mouse.log


@on_screen
async def test_a_drag_shows_its_ruler_and_reach_and_then_moves_the_squad():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        (x, y), start = mouse.middle("a"), mouse.model("a.2").at
        await mouse.hold(mouse.at("a.2"), end := mouse.at((start.x, start.y + 6)))
        await keyboard.await_preview()
        assert [ring.radius for ring in mouse.previewed("ring")] == [9]
        assert (len(mouse.previewed("ghost")), mouse.middle("a")) == (6, (x, y))
        assert mouse.previewed("ruler")[0].label in keyboard.text(keyboard.screen.map)
        await mouse._post(events.MouseUp, end, 1)
        assert "> move a " in mouse.log
        assert math.dist(mouse.middle("a"), (x, y + 6)) < 1.6


@on_screen
async def test_a_drag_that_is_too_long_goes_as_far_as_it_can():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        start = mouse.middle("a")
        await mouse.drag(mouse.at("a.2"), mouse.at((12, 45)))
        assert "> move a to " in mouse.log
        assert math.dist(mouse.middle("a"), start) == pytest.approx(9, abs=0.3)


@on_screen
async def test_a_drag_on_to_an_enemy_makes_contact_and_offers_the_attack():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.drag(mouse.at("w1.1"), mouse.at("a.2"))
        assert "> move w1 to a" in mouse.log
        assert "fire w1 a" in mouse.menu


@on_screen
async def test_a_second_click_picks_out_one_model_to_drag():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        before = {model.name: model.at for model in keyboard.game.view.models}
        await mouse.click(mouse.at("a.2"))
        await mouse.click(mouse.at("a.2"))
        await mouse.drag(mouse.at("a.2"), mouse.at((14, 30)))
        assert [model.name for model in keyboard.game.view.models if model.at != before[model.name]] == ["a.2"]


@pytest.mark.parametrize(("grab", "name"), [("t1.1", "t1"), ((40, 40), "h1")])
@on_screen
async def test_the_right_button_corrects_and_spends_no_activation(grab, name):
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.drag(mouse.at(grab), mouse.at((62, 30)), button=3)
        assert f"> place {name} " in mouse.log
        assert {unit.activation for unit in keyboard.game.view.units} == {"ready"}


@on_screen
async def test_a_drag_over_bare_ground_is_a_tape_and_one_let_go_off_the_map_is_nothing():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        before = keyboard.game.position.state
        await mouse.drag(mouse.at((30, 5)), mouse.at((42, 5)))
        assert "> sight " in mouse.log
        await mouse.drag(mouse.at("a.2"), (118, 20))
        assert (keyboard.game.position.state, keyboard.screen.map.preview) == (before, None)


@pytest.mark.parametrize(("weapon", "radius"), [("nuke", 5), ("flame", 3), ("air", 5)])
@on_screen
async def test_a_template_follows_the_mouse_and_shows_who_is_under_it(weapon, radius):
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.click(mouse.at("a.1"))
        await mouse.choose(f"» blast {weapon}")
        await mouse.hover(mouse.at((60, 40)))
        assert "nobody is under it" in mouse.hint
        await mouse.hover(mouse.at("w1.1"))
        assert [mark.radius for mark in mouse.previewed("template")] == [radius]
        assert {mark.label[:3] for mark in mouse.previewed("victim")} == {"w1."}
        await mouse.click(mouse.at("w1.1"))
        assert f"> blast {weapon} w1." in mouse.log
        assert any(line.startswith("nuke a w1.") for line in mouse.menu)


@on_screen
async def test_the_wheel_zooms_about_the_pointer_and_a_drag_then_slides_the_map():
    async with terminal(field()) as keyboard:
        mouse, table = Mouse(keyboard), keyboard.screen.map
        cell = mouse.at((40, 20))
        for _ in range(4):
            await mouse.wheel(cell)
        assert table.zoom == pytest.approx(1.25**4)
        assert math.dist(mouse.at((40, 20)), cell) <= 3
        await mouse.drag(cell, (cell[0] - 12, cell[1]))
        assert mouse.at((40, 20))[0] == pytest.approx(cell[0] - 12, abs=3)
        for _ in range(5):
            await mouse.wheel(cell, events.MouseScrollDown)
        assert table.zoom == 1


@pytest.mark.parametrize(
    ("edge", "nearer", "further", "left", "right"),
    [
        ("south", (36, 5), (36, 40), (5, 24), (60, 24)),
        ("north", (36, 40), (36, 5), (60, 24), (5, 24)),
        ("west", (5, 24), (60, 24), (36, 40), (36, 5)),
        ("east", (60, 24), (5, 24), (36, 5), (36, 40)),
    ],
)
@on_screen
async def test_the_map_turns_to_the_umpire_s_edge_and_the_mouse_turns_with_it(edge, nearer, further, left, right):
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await keyboard.enter(f"sit {edge}")
        await keyboard.pilot.pause()
        assert mouse.at(nearer)[1] > mouse.at(further)[1]
        assert mouse.at(left)[0] < mouse.at(right)[0]
        x, y = mouse.at((40, 40))
        assert keyboard.rows()[y][x] == "◎"
        await mouse.click(mouse.at((60, 30)))
        assert math.dist([float(part) for part in keyboard.typed.split(",")], (60, 30)) < 2


@on_screen
async def test_a_typed_command_is_previewed_until_it_is_sent_or_wiped():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await keyboard.type("m a 6n")
        await keyboard.await_preview()
        assert 'a moves 6" north' in mouse.hint
        assert keyboard.text(keyboard.screen.map).count("○") >= 5
        await keyboard.press("escape")
        assert "○" not in keyboard.text(keyboard.screen.map)


@on_screen
async def test_the_keyboard_can_do_what_the_mouse_does():
    async with terminal(field(f"{FIELD}; terrain rocks circle 20,34 3")) as keyboard:
        mouse = Mouse(keyboard)
        await keyboard.enter("select a w1")
        assert "fire a w1" in mouse.menu
        await keyboard.press("f5")
        assert "╱" in keyboard.text(keyboard.screen.map)
        await keyboard.press("f5")
        await keyboard.press("escape")
        assert ("╱" in keyboard.text(keyboard.screen.map), mouse.menu) == (False, [])


@on_screen
async def test_a_turn_of_vip_hunt_by_mouse_alone():
    async with terminal(open_game("vip-hunt", seed=5, view="public")) as keyboard:
        mouse, game = Mouse(keyboard), keyboard.game

        async def let_the_program_decide():
            while game.question:
                await mouse.choose("Enter alone")

        await mouse.choose("next (n)")
        await let_the_program_decide()
        for unit in game.view.units:
            first = unit.models[0]
            await mouse.drag(
                mouse.at(first.name), mouse.at((first.at.x + (8 if unit.side == "mi" else -12), first.at.y))
            )
            await let_the_program_decide()
            if unit.side == "mi":
                await mouse.choose(f"» reserve {unit.name}")
        assert "ready" not in {unit.activation for unit in game.view.units}
        assert all(mouse.middle(unit)[0] > 9 for unit in "abcd")
        await mouse.choose("next (n)")
        await let_the_program_decide()
        assert game.view.turn == 2


@on_screen
async def test_dirtside_is_played_by_the_same_gestures():
    lines = "set opportunity-fire off; add a squad 20,10; swarm w1 12 8 20,30; hole h1 26,16"
    async with terminal(field(lines, "dirtside-blank")) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.drag(mouse.at("a.2"), mouse.at((22, 14)))
        assert "put hole h1" in mouse.log
        await mouse.click(mouse.at("w1.1"))
        await mouse.choose("» fire a w1")
        assert "a fires at w1" in mouse.log

import pytest
from textual import events

from referee import open_game
from tests.screens import on_screen, terminal

SIZES = [(80, 24), (120, 40)]


def blank(*lines, dice="table"):
    game = open_game("shock-force-blank", seed=1, dice=dice)
    for line in (*lines, "view public"):
        assert game.send(line).ok, line
    return game


def duel():
    return blank("add a squad 10,10 facing e", "add w1 warriors 19,10")


@on_screen
async def test_a_bad_line_gets_a_message_stays_editable_and_changes_nothing():
    async with terminal(duel(), (80, 24)) as keyboard:
        before = keyboard.game.position.state
        await keyboard.enter("mvoe a 3n")
        assert "Did you mean move?" in keyboard.text()
        assert keyboard.typed == "mvoe a 3n"
        assert keyboard.game.position.state is before

        await keyboard.press("home", "right", "delete", "right", "v", "enter")
        assert keyboard.typed == ""
        assert "Did you mean" not in keyboard.text()
        assert "to 10,13" in keyboard.text()


@on_screen
async def test_the_number_of_a_reading_sends_it_with_one_key():
    async with terminal(duel()) as keyboard:
        await keyboard.enter("mvoe a 3n")
        await keyboard.type("1")
        assert keyboard.typed == ""
        assert "to 10,13" in keyboard.text()


@on_screen
async def test_a_refused_move_goes_through_once_an_override_is_added():
    async with terminal(duel()) as keyboard:
        await keyboard.enter("move a 12n", "!")
        assert "Overridden" in keyboard.text()
        assert "to 10,22" in keyboard.text()


@on_screen
async def test_a_new_order_is_typed_straight_over_one_that_broke_the_rules():
    async with terminal(duel()) as keyboard:
        await keyboard.enter("move a 12n", "move a 3n")
        assert "to 10,13" in keyboard.text()


@on_screen
async def test_editing_keys_in_a_burst_keep_their_order():
    async with terminal(blank()) as keyboard:
        for key in ["x", "ctrl+u", *"notx", "backspace", *"e a", "enter"]:
            keyboard.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await keyboard.type("")
        assert keyboard.game.log[-1].text == "Note: a"


@on_screen
async def test_lines_typed_without_a_pause_are_kept_apart():
    async with terminal(blank()) as keyboard:
        for character in "note one\rnote two\r":
            keyboard.app.post_message(events.Key("enter" if character == "\r" else character, character))
        await keyboard.type("")
        assert [entry.text for entry in keyboard.game.log if entry.tone == "note"] == [
            "Note: one",
            "Note: two",
        ]


@on_screen
async def test_an_answer_needs_no_equals_sign_and_enter_alone_takes_the_default():
    async with terminal(duel()) as keyboard:
        await keyboard.enter("fire a.mg w1.1", "18 v 3")
        assert "(w1.1): 18 v 3." in keyboard.text(keyboard.screen.log_panel)
        await keyboard.enter("fire a.1 w1")
        assert keyboard.game.question
        await keyboard.enter("")
        assert not keyboard.game.question


@on_screen
async def test_a_command_is_not_mistaken_for_an_answer_that_names_the_same_units():
    game = blank("add a trooper 10,10", "add c trooper 10,14", "add w1 warrior 30,10", "add w2 warrior 24,30")
    async with terminal(game) as keyboard:
        await keyboard.enter("r a", "r c", "m w1 10w", "odds a w1")
        assert "to kill" in keyboard.text()
        await keyboard.enter("c w1 a miss!", "pass")
        assert "the warrior w1 assaults" in keyboard.text(keyboard.screen.log_panel)
        await keyboard.enter("c w2 c")
        assert "w2 is heading" in keyboard.text()
        assert "Reserve fire at the warrior w2" in keyboard.game.question.text
        await keyboard.enter("c")
        assert "(c), from reserve," in keyboard.game.question.text


@on_screen
async def test_tab_completes_and_the_arrows_recall():
    async with terminal(duel()) as keyboard:
        await keyboard.type("coh", "tab")
        assert keyboard.typed == "cohesion "
        await keyboard.type(
            "w",
            "tab",
        )
        assert keyboard.typed == "cohesion w1 "
        await keyboard.press("enter")
        await keyboard.type("sight a.m")
        assert "a.mg" in keyboard.text(keyboard.screen.hints)
        await keyboard.press("escape", "up")
        assert keyboard.typed == "cohesion w1"
        await keyboard.press("down")
        assert keyboard.typed == ""


@on_screen
async def test_control_z_undoes_and_control_y_redoes():
    async with terminal(duel()) as keyboard:
        before = keyboard.game.position.state
        await keyboard.enter("m a 3n")
        after = keyboard.game.position.state
        await keyboard.press("ctrl+z")
        assert keyboard.game.position.state == before != after
        assert "Put a.1 at" in keyboard.text()
        await keyboard.press("ctrl+y")
        assert keyboard.game.position.state == after


@on_screen
async def test_the_roster_shows_who_has_acted_who_is_on_reserve_and_who_is_out_of_cohesion():
    game = blank(*(f"add {unit} squad 10,{y}" for unit, y in zip("abcd", (6, 16, 26, 36), strict=True)))
    async with terminal(game, (80, 24)) as keyboard:
        await keyboard.enter("r a", "m b 2e; r", "place d.6 40,36", "m c 2e")
        rows = {row[2]: row for row in keyboard.rows(keyboard.screen.sidebar) if row[0] in "○▶✓"}
    assert [rows[unit][0] for unit in "abcd"] == ["✓", "✓", "▶", "○"]
    assert "R+6" in rows["a"]
    assert "R6" in rows["b"]
    assert "out:1" in rows["d"]


@on_screen
async def test_every_unit_of_a_large_force_is_on_the_roster_at_the_smallest_size():
    game = blank(*(f"add w{n} warriors {6 * (n % 10) + 6},{8 * (n // 10) + 6}" for n in range(1, 33)))
    async with terminal(game, (80, 24)) as keyboard:
        roster = keyboard.text(keyboard.screen.sidebar)
    assert all(f"○w{n}×4" in roster for n in range(1, 33))


@pytest.mark.parametrize("size", SIZES)
@on_screen
async def test_a_drawn_card_appears_as_a_card_and_its_marker_is_owed(size):
    async with terminal(open_game("vip-hunt", seed=1, dice="table", view="public"), size) as keyboard:
        await keyboard.enter("n", "1", "n", "air")
        face = keyboard.rows(keyboard.screen.sidebar)
        assert face[0].startswith("╭─")
        assert face[1].strip("│ ") == "Air Support"
        await keyboard.enter("36,20", "1")
        assert "Air strike on 36,20" in keyboard.text(keyboard.screen.sidebar)
        assert "air strike" in keyboard.text(keyboard.screen.map)


@on_screen
async def test_only_the_umpires_view_shows_the_clock_and_secret_notes():
    async with terminal(open_game("vip-hunt", seed=1, view="public")) as keyboard:
        await keyboard.type("note secret zanzibar")
        assert "zanzibar" not in keyboard.text()
        await keyboard.press("enter", "up")
        assert "zanzibar" not in keyboard.text()
        assert "missile" not in keyboard.text().lower()

        await keyboard.press("escape", "f2")
        await keyboard.enter("rule missile")
        for secret in ("UMPIRE VIEW", "end of turn 15", "14 cards left", "zanzibar", "plasma"):
            assert secret in keyboard.text()

        await keyboard.press("f2")
        for secret in ("missile", "turn 15", "cards left", "zanzibar", "plasma"):
            assert secret not in keyboard.text().lower()


@pytest.mark.parametrize("name", ["Squad [/]", "Squad [red]", "Squad [b"])
@on_screen
async def test_names_and_notes_are_never_read_as_markup(name, tmp_path):
    path = tmp_path / "named.toml"
    unit = f'{{ name = "a", title = "{name}", squad = "trooper", at = "5,5" }}'
    path.write_text(f'ruleset = "shock-force"\ntitle = "{name}"\nunits = [{unit}]', encoding="utf-8")
    async with terminal(open_game(path)) as keyboard:
        await keyboard.enter(f"note {name}")
        screen = keyboard.screen
        for panel in (screen.title_bar, screen.sidebar, screen.log_panel):
            assert name in keyboard.text(panel)


@pytest.mark.parametrize("size", [(60, 20), *SIZES])
@on_screen
async def test_a_question_and_the_command_line_stay_in_view_at_any_size(size):
    async with terminal(duel(), (100, 30)) as keyboard:
        await keyboard.enter("fire a w1")
        await keyboard.pilot.resize_terminal(*size)
        await keyboard.type("kill")
        assert " ".join(keyboard.game.question.text.split()) in keyboard.text()
        assert keyboard.rows()[-2].startswith("> kill")
        assert "w1" in keyboard.text(keyboard.screen.map)


@on_screen
async def test_help_is_read_from_its_top_paged_and_put_away():
    async with terminal(duel(), (80, 24)) as keyboard:
        before = keyboard.game.position.state, keyboard.game.position.history
        await keyboard.press("f1")
        assert "move, m" in keyboard.text()
        assert "PgDn" in keyboard.text()
        await keyboard.press(*["pagedown"] * 8)
        assert "help move" in keyboard.text()
        await keyboard.press("escape")
        assert "○ w1" in keyboard.text()
        assert (keyboard.game.position.state, keyboard.game.position.history) == before


@on_screen
async def test_key_explains_the_signs_and_quit_leaves():
    async with terminal(duel()) as keyboard:
        await keyboard.enter("key")
        assert all(sign in keyboard.text() for sign in ("★ commander", "♣ woods", "✓ has acted", "R+4 with"))
        await keyboard.enter("quit")
    assert keyboard.app.return_code == 0


@on_screen
async def test_a_tiny_terminal_does_not_stop_the_game():
    async with terminal(duel(), (12, 5)) as keyboard:
        await keyboard.enter("m a 3n", "help", "zoom a", "fire a w1", "miss")
        assert (
            keyboard.game.log[-1].text.startswith("No effect: a fires at w1")
            or "no target" in keyboard.game.log[-1].text
        )


@on_screen
async def test_every_screen_command_in_a_line_is_obeyed_and_none_in_a_refused_one():
    async with terminal(duel()) as keyboard:
        screen = keyboard.app.screen
        await keyboard.enter("sit north; select a")
        assert (screen.map.up, screen.selection) == (180, ("a", ""))
        await keyboard.enter("sit south; select w1; fire a zz")
        assert (screen.map.up, screen.selection) == (180, ("a", ""))


@on_screen
async def test_a_loss_stays_in_view_while_the_detail_after_it_scrolls_away():
    async with terminal(duel(), (80, 24)) as keyboard:
        await keyboard.enter("; ".join(["fire a.mg w1.1 kill 1", *(f"note Detail {n}" for n in range(20))]))
        shown = keyboard.text(keyboard.screen.log_panel)
        assert shown.startswith("✗ a's MG trooper (a.2) killed")
        assert "more lines: PgUp" in shown
        assert "Detail 19" in shown

"""The command's arguments and output. What needs a real process is in test_process."""

import json
import sys
from types import ModuleType

import pytest

from referee.game.opening.catalogue import scenario_files

BLANK = "shock-force-blank"


def replies(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_odds_gives_win_tie_and_lose(referee):
    result = referee("odds", "4d6kh3", "3d6", "--json")
    [odds] = replies(result)
    assert (result.status, odds["win"], round(odds["tie"], 4)) == (0, 29029 / 46656, 0.0856)
    assert odds["win"] + odds["tie"] + odds["lose"] == pytest.approx(1)
    assert "62.22%" in referee("odds", "4d6kh3", "3d6").out


def test_list_names_scenarios_and_saves(referee, home):
    (home / "saves").mkdir(parents=True)
    referee("run", BLANK, "--save", home / "saves" / "friday.referee", typed=b"next\n")
    [listing] = replies(referee("list", "--json"))
    assert {"vip-hunt", BLANK} <= {scenario["name"] for scenario in listing["scenarios"]}
    assert [(save["name"], save["turn"]) for save in listing["saves"]] == [("friday", 2)]
    assert all(name in referee("list").out for name in ("vip-hunt", "friday"))


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        (b"", 0),
        (b"add a trooper 5,5\n", 0),
        (b"nonsense\nadd a trooper 5,5\n", 1),
        (b"roll d6; move nobody 3n\n= 4\n", 1),
    ],
)
def test_run_fails_if_it_refused_any_line(referee, typed, status):
    assert referee("run", BLANK, "--dice", "table", typed=typed).status == status


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run"], "GAME"),
        (["run", "vip-hnut"], "Did you mean vip-hunt?"),
        (["run", BLANK, "--seed", "x"], "--seed"),
        (["run", BLANK, "--dice", "loaded"], "--dice"),
        (["run", BLANK, "--view", "nobody"], "public, umpire, mi or bugs"),
        (["run", BLANK, "--view", "mi; next"], "no view"),
        (["run", BLANK, "--set", "rout-tests"], "has no value"),
        (["run", BLANK, "--set", "rout-test=off"], "referee: There is no option"),
        (["run", BLANK, "--set", "rout-tests=maybe"], "on or off"),
        (["run", BLANK, "--save", "no/such/folder/game"], "no folder"),
        (["play"], "GAME"),
        (["play", "vip-hnut"], "Did you mean vip-hunt?"),
        (["play", "x" * 5000], "xxx"),
        (["play", "vip-hunt"], "referee run"),
        ([], "needs a terminal"),
        (["odds", "3d6"], "DEFENCE"),
        (["odds", "3d6", "lots"], "like 3d6"),
        (["dance"], "No such command"),
    ],
)
def test_unusable_arguments_exit_with_two_and_a_reason(referee, home, arguments, message):
    result = referee(*arguments)
    assert (result.status, result.out, home.exists()) == (2, "", False)
    assert message in result.err


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"{}", b"[[[", b'ruleset = "chess"'])
def test_an_unusable_file_exits_with_two_and_is_named(referee, tmp_path, content):
    (tmp_path / "odd").write_bytes(content)
    result = referee("run", tmp_path / "odd")
    assert (result.status, result.out) == (2, "")
    assert "odd" in result.err


def test_save_never_overwrites(referee, tmp_path):
    precious, save = tmp_path / "precious", tmp_path / "save"
    precious.write_bytes(b"keep")
    referee("run", BLANK, "--save", save)
    saved = save.read_bytes()
    for game, target in [(BLANK, precious), (save, precious), (save, save), (BLANK, save), (BLANK, tmp_path)]:
        assert referee("run", game, "--save", target, typed=b"next\n").status == 2
    assert (precious.read_bytes(), save.read_bytes()) == (b"keep", saved)


def test_run_saves_only_when_told_to_or_opened_on_a_save(referee, home, tmp_path):
    referee("run", BLANK, typed=b"next\n")
    assert not home.exists()
    referee("run", BLANK, "--save", tmp_path / "game", typed=b"next\n")
    referee("run", tmp_path / "game", typed=b"next\n")
    assert replies(referee("run", tmp_path / "game", "--json", typed=b"state"))[0]["data"]["turn"] == 3


def test_every_line_in_gets_exactly_one_line_of_json(referee):
    lines = [
        b"",
        b"  ",
        b"# chat",
        b"help",
        b"next; next",
        b"nonsense",
        b"\xff\x00",
        b"note a\xe2\x80\xa8b\r",
        b";",
    ]
    answers = replies(referee("run", BLANK, "--json", typed=b"\n".join([*lines, b"x" * 9000])))
    assert [reply["ok"] for reply in answers] == [True] * 5 + [False, False, True, True, False]
    for reply in answers:
        assert (type(reply["text"]), reply["question"], type(reply["data"])) == (str, None, dict)


def test_plain_text_shows_the_question_and_how_to_answer_even_on_resuming(referee, tmp_path):
    asked = referee("run", BLANK, "--dice", "TABLE", "--save", tmp_path / "game", typed=b"roll 2d6\n").out
    assert "roll 2 dice" in asked
    assert "= alone" in asked
    assert referee("run", tmp_path / "game").out == asked


def test_a_seed_makes_a_run_repeatable(referee):
    first, again, other = (referee("run", BLANK, "--seed", n, typed=b"roll 30d6").out for n in (0, 0, 1))
    assert first == again != other


def test_run_opens_a_scenario_file_on_the_umpire_s_view_with_the_options_given(referee):
    arguments = ["run", scenario_files()["vip-hunt"], "--set", "Rout-Tests=off", "--json"]
    options = replies(referee(*arguments, typed=b"state"))[0]["data"]["options"]
    public = replies(referee(*arguments, "--view", "public", typed=b"state"))[0]["data"]["options"]
    assert (options["rout-tests"], "last-ship" in options, "last-ship" in public) == ("off", True, False)


def test_play_opens_on_the_public_view_and_always_saves(referee, home, monkeypatch):
    screen, games = ModuleType("screen"), []
    screen.run_app = lambda game, pages: games.append(game)
    monkeypatch.setitem(sys.modules, "referee.tui.app", screen)
    monkeypatch.setattr("referee.cli.commands.require_terminal", lambda: None)
    assert referee("play", "vip-hunt").status == 0
    with games[0] as game:
        assert (game.viewer, game.dice, game.journal.path.parent) == ("public", "auto", home / "saves")

"""`referee replay` with no screen."""

import json
from pathlib import Path

import pytest

from referee import open_game

SAMPLES = Path(__file__).parents[1] / "files" / "samples" / "format-1"
DUEL = (
    "add a trooper 10,10",
    "add w1 warrior 18,10",
    "move a 2e",
    "move w1 1n",
    "undo",
    "fire a w1",
    "= 12 v 5",
    "next",
)


@pytest.fixture
def saved(tmp_path):
    def play(*lines, game="shock-force-blank", name="game", **settings):
        with open_game(game, seed=7, save=(path := tmp_path / f"{name}.referee"), **settings) as opened:
            for line in lines:
                assert opened.send(line).ok, line
        return path

    return play


@pytest.fixture
def steps(referee):
    def replay(*arguments):
        done = referee("replay", *arguments, "--json")
        assert done.status == 0, done.err
        return [json.loads(line) for line in done.out.splitlines()]

    return replay


def state_of(path, view="umpire"):
    with open_game(path, view=view) as game:
        return json.loads(json.dumps(game.send("state").data))


def test_each_step_that_stands_has_its_turn_words_working_and_table(saved, steps):
    path = saved(*DUEL, dice="table")
    before = path.read_bytes()
    told = steps(path)
    assert [step["order"] for step in told] == [*DUEL[:3], "fire a w1", "next"]
    assert [step["turn"] for step in told] == [1, 1, 1, 1, 2]
    assert [[model["x"] for model in step["state"]["models"]] for step in told] == [
        [10],
        [10, 18],
        [12, 18],
        [12],
        [12],
    ]
    assert "killed" in told[3]["text"]
    assert "12" in told[3]["why"]
    assert path.read_bytes() == before


@pytest.mark.parametrize("view", ["public", "umpire"])
@pytest.mark.parametrize("name", ["vip-hunt", "dirtside", "ogre"])
def test_a_released_save_replays_to_the_table_that_it_opens_at(name, view, steps, tmp_path):
    path = tmp_path / "old.referee"
    path.write_bytes((SAMPLES / f"{name}.referee").read_bytes())
    told = steps(path, "--view", view)
    with open_game(path, view=view) as game:
        if game.question:
            assert game.send("undo").ok
    assert told[-1]["state"] == state_of(path, view)


def test_secret_steps_leave_no_trace_in_the_public_replay(saved, steps):
    secrets = ("/note The Brain is under the ridge", "/remove w2")
    quiet = saved("next", "move a 1n", game="bug-hunt", name="quiet")
    busy = saved("next", *secrets, "move a 1n", secrets[0], game="bug-hunt", name="busy")
    assert steps(busy) == steps(quiet) == steps(busy, "--view", "public")
    assert [step["order"] for step in steps(busy, "--view", "umpire")][1:3] == list(secrets)


def test_a_branch_goes_on_from_its_step_with_the_settings_and_the_undo_of_that_time(saved, steps, referee, tmp_path):
    path, branch = saved(DUEL[0], "dice table", *DUEL[1:], "dice auto"), tmp_path / "other.referee"
    assert referee("replay", path, "--step", 3, "--branch", branch).status == 0
    assert steps(branch) == steps(path)[:3]
    with open_game(branch) as game:
        assert (game.dice, game.notices) == ("table", [])
        assert game.send("fire a w1 miss; undo; undo").ok
        assert [model.at.x for model in game.view.models] == [10, 18]


def test_a_branch_from_a_players_view_keeps_the_secrets_in_the_game_and_out_of_sight(saved, referee, tmp_path):
    path, branch = saved("next", "/remove w2", "move a 1n", "move b 1n", game="bug-hunt"), tmp_path / "other.referee"
    assert referee("replay", path, "--step", 2, "--branch", branch).status == 0
    assert "w2" not in [unit["name"] for unit in state_of(branch)["units"]]
    with open_game(branch, view="public") as game:
        assert [entry.text for entry in game.log if entry.tone == "order"] == ["next", "move a 1n"]


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["--json", "--view", "martians"], "public"),
        (["--json", "--step", "2"], "from 0 to 1"),
        (["--branch", "SAVE"], "already exists"),
        ([], "--json"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(saved, referee, arguments, cure):
    path = saved(DUEL[0])
    before = path.read_bytes()
    done = referee("replay", path, *(path if each == "SAVE" else each for each in arguments))
    assert (done.status, done.out, path.read_bytes()) == (2, "", before)
    assert cure in done.err


def test_a_scenario_is_not_a_save(referee):
    assert "is not a saved game" in referee("replay", "vip-hunt", "--json").err

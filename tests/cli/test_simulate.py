"""`referee simulate`."""

import json
import os
import subprocess
import sys

import pytest

from referee import open_game
from referee.bots.simulation import play_all
from referee.cli import simulating

ONE_CORE = ("--jobs", 1)


def figures(referee, *arguments):
    return json.loads(referee("simulate", "tutorial", *ONE_CORE, "--json", *arguments).out)


def test_wins_and_draws_add_up_to_the_games(referee):
    data = figures(referee, "--games", 5, "--seed", 7)
    assert sum(data["wins"].values()) + data["draws"] == data["games"] == 5
    assert [game["seed"] for game in data["results"]] == [7, 8, 9, 10, 11]
    assert data["scores"]["mi"]["mean"] == sum(game["score"]["mi"] for game in data["results"]) / 5


def test_the_report_says_whose_results_they_are(referee):
    assert "bots' results, not people's" in referee("simulate", "tutorial", "--games", 2, *ONE_CORE).out


def test_the_figures_are_the_same_on_any_number_of_cores_and_in_any_process(referee):
    command = [sys.executable, "-m", "referee", "simulate", "tutorial", "--games", "4", "--jobs", "2", "--json"]
    apart = subprocess.run(command, capture_output=True, check=True, env={**os.environ, "PYTHONHASHSEED": "1"})
    assert json.loads(apart.stdout) == figures(referee, "--games", 4)


def test_ctrl_c_gives_the_games_so_far(referee, monkeypatch):
    def interrupted(trials, seeds, jobs):
        yield from play_all(trials, seeds[:2], jobs)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulating, "play_all", interrupted)
    data = figures(referee, "--games", 500)
    assert (data["games"], data["stopped"]) == (2, True)


def test_any_one_game_can_be_saved_and_opened(referee, tmp_path):
    second = figures(referee, "--games", 2)["results"][1]
    figures(referee, "--games", 1, "--seed", 2, "--save", tmp_path / "game")
    with open_game(tmp_path / "game") as game:
        state = game.send("state").data
    assert (state["over"], state["score"]) == (True, second["score"])


def test_an_option_is_varied_on_the_same_seeds(referee):
    short, long = figures(referee, "--games", 2, "--vary", "turns=1,3")["vary"]
    assert [(game["seed"], game["turns"]) for game in short["results"] + long["results"]] == [
        (1, 1), (2, 1), (1, 3), (2, 3),
    ]  # fmt: skip


def test_each_later_value_has_its_paired_difference_from_the_first(referee):
    short, long = figures(referee, "--games", 2, "--vary", "turns=1,2")["vary"]
    assert short["difference"] is None
    wins, scores = long["difference"]["wins"]["mi"], long["difference"]["scores"]["mi"]
    assert (wins["mean"], wins["evident"]) == ((long["wins"]["mi"] - short["wins"]["mi"]) / 2, False)
    assert scores["mean"] == long["scores"]["mi"]["mean"] - short["scores"]["mi"]["mean"]


def test_the_search_for_an_even_game_reports_the_nearest_in_full(referee):
    data = figures(referee, "--games", 1, "--even", "turns=1..2")
    tried = {each["value"]: each["results"] for each in data["even"]["tried"]}
    assert list(tried) == ["turns=1", "turns=2"]
    assert data["results"] == tried[data["even"]["nearest"]]


def test_a_bare_nudge_plays_four_more_layouts(referee):
    data = figures(referee, "--games", 1, "--set", "turns=1", "--nudge")["nudge"]
    assert ([layout["games"] for layout in data["layouts"]], data["matters"]) == ([1] * 4, False)


def test_a_force_is_varied_by_whole_units(referee):
    one, two = figures(referee, "--games", 1, "--set", "turns=1", "--vary", "a=1,2")["vary"]
    assert two["survivors"]["mi"]["mean"] >= one["survivors"]["mi"]["mean"] + 4


def test_a_rule_is_varied_as_by_a_house_rule(referee):
    printed, tough = figures(referee, "--games", 2, "--vary", "profiles.warrior.defence=3d6,30d6")["vary"]
    assert "Warrior killed" in printed["items"]["mi"]
    assert "Warrior killed" not in tough["items"]["mi"]


def test_the_page_has_charts_and_a_map_of_each_sides_dead(referee, tmp_path):
    referee("simulate", "tutorial", "--games", 3, *ONE_CORE, "-o", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert page.count("<figure><svg") == 2
    assert "not people" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("shock-force-blank", "free play"),
        ("tutorial --vary turns=3", "2 to 12 values"),
        ("tutorial --vary turnz=3,4", "turns"),
        ("tutorial --vary a=1,lots", "not a number"),
        ("tutorial --vary profiles.warrior.move=3,far", "cannot be far"),
        ("tutorial --even turns=4", "turns=1..6"),
        ("tutorial --even a=0..50", "0 to 10"),
        ("tutorial --even turns=1..5000", "Narrow"),
        ("tutorial --even turns=1..3 --nudge", "one at a time"),
        ("tutorial --nudge rokcs", "rocks"),
        ("tutorial --nudge cliff", "no room"),
        ("tutorial --random bugz", "bugs"),
        ("tutorial --save game", "--games 1"),
    ],
)
def test_what_cannot_be_simulated_is_refused_with_its_cure(referee, arguments, message):
    result = referee("simulate", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err

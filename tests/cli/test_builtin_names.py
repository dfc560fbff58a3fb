"""The name of a bundled map or ruleset does wherever its file would."""

import json

import pytest

from referee import open_game

MAPS = {"classic": (15, 22), "Crossroads": (23, 22)}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def size_of(game):
    return game.position.state.hex_map.columns, game.position.state.hex_map.rows


@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_chosen_by_its_name_and_stays_with_the_save(referee, name):
    assert referee("run", "ogre-blank", "--map", name, "--save", "game.referee").status == 0
    with open_game("game.referee") as game:
        assert (game.position.state.map_name, size_of(game)) == (name.lower(), MAPS[name])


def test_the_chosen_map_outranks_a_variants(tmp_path):
    (tmp_path / "wide.toml").write_text('ruleset = "ogre"\n[maps.wide]\ncolumns = 30\nrows = 25\n', encoding="utf-8")
    assert size_of(open_game("exercise-t", options={"gev": "on"}, rules=["wide.toml", "wide"])) == (30, 25)


def test_a_file_of_the_same_name_comes_first_and_a_map_that_it_adds_can_be_named(tmp_path):
    (tmp_path / "mesas").write_text('ruleset = "ogre"\n[maps.mine]\ncolumns = 9\nrows = 8\n', encoding="utf-8")
    assert size_of(open_game("ogre-blank", rules=["mesas"])) == MAPS["classic"]
    assert size_of(open_game("ogre-blank", rules=["mesas", "mine"])) == (9, 8)


def test_every_job_takes_the_names(referee):
    assert referee("print", "ogre-mk3", "--map", "classic").status == 0
    assert referee("simulate", "tutorial", "--rules", "shock-force", "--games", 1, "--jobs", 1).status == 0
    assert json.loads(referee("check", "classic", "dirtside", "vip-hunt", "--json").out)["faults"] == []


@pytest.mark.parametrize(
    ("game", "name", "says"),
    [
        ("ogre-blank", "clasic", "Did you mean classic"),
        ("vip-hunt", "classic", "no hex maps"),
        ("vip-hunt", "ogre", "are for ogre"),
    ],
)
def test_a_name_that_does_not_fit_is_explained(referee, game, name, says):
    done = referee("run", game, "--map", name)
    assert (done.status, says in done.err) == (2, True)

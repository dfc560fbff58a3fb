"""Where `save` and `new` put a scenario, and what they never replace."""

import pytest

from referee import Unusable
from referee.game.commands.own_scenarios import new_scenario
from referee.game.opening.catalogue import bundled_scenarios, scenarios
from tests.umpire import Umpire


def test_a_saved_table_is_listed_and_opens_by_name(umpire):
    umpire.do("add a mg 3,3", "save Club Night")
    assert (scenarios()["club-night"].title, scenarios()["club-night"].own) == ("Club Night", True)
    assert Umpire("CLUB_NIGHT").at("a.1") == (3, 3)


def test_a_file_put_in_the_folder_opens_by_any_spelling(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "My Ridge.toml").write_bytes(b'ruleset = "shock-force"')
    assert Umpire("my-ridge").game.view.title == "My Ridge"


def test_save_replaces_only_when_told_to_and_keeps_a_backup(umpire, home):
    umpire.do("save mine", "add a mg 3,3")
    first = (home / "scenarios" / "mine.toml").read_bytes()
    assert "already exists" in umpire.refused("save mine")
    umpire.do("save mine!")
    assert list(Umpire("mine").models) == ["a.1"]
    assert (home / "scenarios" / "mine.toml.bak").read_bytes() == first


@pytest.mark.parametrize("name", ["vip-hunt", "a*b", "./", ".toml", "no/such/folder.toml", "~nobody-here/a.toml"])
def test_an_unusable_name_is_refused_and_writes_nothing(umpire, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    umpire.refused(f"save {name}")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_save_says_when_the_table_breaks_its_scenarios_rules():
    assert "1 fault" in Umpire("vip-hunt").do("place h1 5,45", "save mine").text


def test_new_changes_only_the_title():
    original = bundled_scenarios()["vip-hunt"].read_text(encoding="utf-8")
    copy = new_scenario("my-hunt", "vip-hunt").read_text(encoding="utf-8")
    assert copy == original.replace('title = "VIP Hunt"', 'title = "My hunt"')


def test_new_never_overwrites():
    path = new_scenario("mine", "vip-hunt")
    first = path.read_bytes()
    with pytest.raises(Unusable, match="already exists"):
        new_scenario("mine", "tutorial")
    assert path.read_bytes() == first


def test_new_keeps_comments_and_brings_a_house_rules_file_along(tmp_path):
    (tmp_path / "club.toml").write_bytes(b"[profiles.mg]\nmove = 4")
    (tmp_path / "old.toml").write_bytes(
        b'# Ours\nruleset = "shock-force"\nHouse_Rules = "club.toml"\n[table] # Small\n'
    )
    path = new_scenario("mine", str(tmp_path / "old.toml"))
    assert all(comment in path.read_bytes() for comment in (b"# Ours", b"# Small"))
    assert Umpire("mine").game.ruleset.book.profiles["mg"].move == 4

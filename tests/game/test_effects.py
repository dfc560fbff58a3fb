"""What a line does to files and links happens in order, and only once the line is saved."""

import pytest

from referee.common.errors import Refusal
from referee.files import writing
from referee.web.serving import Pages
from tests.umpire import Umpire


def test_a_refused_line_writes_no_file(umpire, tmp_path):
    file = tmp_path / "mine.toml"
    umpire.do(f"add a squad 10,10; save {file}")
    before = file.read_bytes()
    umpire.refused(f"remove a; save {file}!; fire a zz")
    assert file.read_bytes() == before
    assert list(tmp_path.iterdir()) == [file]


def test_a_refused_line_makes_no_folder(umpire, home):
    umpire.refused("save mine; fire a zz")
    assert not home.exists()


def test_each_file_holds_the_table_as_it_was_at_its_place_in_the_line(umpire, tmp_path):
    umpire.do(f"add a squad 10,10; save {tmp_path}/one.toml; add b squad 20,10; save {tmp_path}/two.toml; remove a")
    units = [[unit["name"] for unit in Umpire(tmp_path / name).state["units"]] for name in ("one.toml", "two.toml")]
    assert units == [["a"], ["a", "b"]]


@pytest.mark.parametrize("rest", ["save {0}/no/such.toml", "save {0}/one.toml; save {0}/one.toml", "links"])
def test_an_effect_that_is_bound_to_fail_refuses_its_whole_line(umpire, tmp_path, rest):
    Pages(umpire.game)
    umpire.refused(f"add a squad 10,10; {rest.format(tmp_path)}")
    assert list(tmp_path.iterdir()) == []


def test_no_file_is_written_if_the_game_cannot_be_saved(tmp_path, monkeypatch):
    def fail(record):
        raise Refusal("The disk is full.")

    umpire = Umpire(save=tmp_path / "game.referee")
    with umpire.game:
        monkeypatch.setattr(umpire.game.journal, "append", fail)
        umpire.refused(f"save {tmp_path}/mine.toml; add a squad 10,10")
    assert not (tmp_path / "mine.toml").exists()


def test_a_file_that_fails_after_the_line_is_saved_is_reported_as_not_done(umpire, monkeypatch):
    def fail(path, text):
        raise Refusal("The disk is full.")

    monkeypatch.setattr(writing, "write_file", fail)
    assert umpire.refused("save mine") == "The disk is full."
    reply = umpire.game.send("add a squad 10,10; save mine")
    assert (reply.ok, reply.data["refused"]) == (True, "save mine")
    assert "a.1" in umpire.models


def test_a_refused_line_neither_starts_the_pages_nor_revokes_a_link(umpire):
    with umpire.game:
        pages = Pages(umpire.game)
        umpire.refused("serve port 0; fire a zz")
        assert pages.server is None
        links = umpire.ask("serve port 0; links")["links"]
        umpire.refused("revoke bugs; fire a zz")
        assert umpire.ask("links")["links"] == links
        assert umpire.ask("revoke bugs; links")["links"]["bugs"] != links["bugs"]

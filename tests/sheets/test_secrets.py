"""Sheets and reports obey `--view`."""

import pytest

from tests.sheets.reading import source
from tests.umpire import Umpire
from tests.web.games import BRIEFED, BUGS_KNOW, OPEN_PLAY, OTHER_SECRETS, nest

VIEWS = ("public", "mi", "bugs", "umpire")


def readers(pages, secret):
    return [view for view, page in pages.items() if secret in page]


@pytest.mark.parametrize("job", ["print", "report"])
def test_the_bugs_secrets_reach_only_the_bugs_and_the_umpire(paper, tmp_path, job):
    nest(*OPEN_PLAY, save=tmp_path / "one.referee").game.close()
    nest(*OTHER_SECRETS, *OPEN_PLAY, save=tmp_path / "other.referee").game.close()
    one, other = (
        {view: source(paper(job, tmp_path / save, "--view", view)) for view in VIEWS}
        for save in ("one.referee", "other.referee")
    )
    for secret in BUGS_KNOW:
        assert readers(one, secret) == ["bugs", "umpire"], secret
    assert readers(one, "zznote") == ["umpire"]
    assert [view for view in VIEWS if one[view] == other[view]] == ["public", "mi"]


def test_vip_hunt_keeps_the_briefings_the_deck_and_the_missiles_clock(paper, tmp_path):
    umpire = Umpire("vip-hunt", dice="auto", save=tmp_path / "game.referee")
    with umpire.game:
        umpire.do("next")
        umpire.defaults()
    save = tmp_path / "game.referee"
    pages = {view: "".join(source(paper(job, save, "--view", view)) for job in ("print", "report")) for view in VIEWS}
    assert [readers(pages, words) for words in BRIEFED.values()] == [["mi", "umpire"], ["bugs", "umpire"], ["umpire"]]
    assert readers(pages, "issile") == ["mi", "umpire"]
    for secret in ("turn 15", "Shaking Ground 6+", "Cards left", "Power Armour"):
        assert readers(pages, secret) == ["umpire"], secret


def test_a_report_is_public_unless_asked_otherwise(paper, tmp_path):
    nest(save=tmp_path / "game.referee").game.close()
    assert "zzhole" not in source(paper("report", tmp_path / "game.referee"))

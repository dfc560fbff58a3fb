"""Paper and pages show no place that the program does not know."""

from referee.sheets.maps import map_svg
from tests.sheets.reading import words
from tests.umpire import Umpire

LINES = ("add a commander 11.3,17.9", "add w1 warrior 40,10", "set tracking off", "losses 1 w1")


def test_the_map_has_the_terrain_and_no_models():
    umpire = Umpire()
    umpire.do("terrain woods circle 30,30 4", *LINES[:2])
    assert "a.1" in map_svg(umpire.game.view)
    umpire.do(*LINES[2:])
    assert "a.1" not in map_svg(umpire.game.view)
    assert "woods" in map_svg(umpire.game.view)


def test_the_sheets_keep_the_rosters_and_the_report_its_losses(paper, tmp_path):
    umpire = Umpire(save=tmp_path / "game.referee")
    with umpire.game:
        umpire.do(*LINES)
    sheets, report = (paper(verb, tmp_path / "game.referee").read_text("utf-8") for verb in ("print", "report"))
    assert "a.1 commander" in words(sheets)
    assert "11.3" not in words(sheets)
    assert "killed: warrior" in words(report)
    assert "<title>a.1" not in report

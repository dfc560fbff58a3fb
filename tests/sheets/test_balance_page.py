"""The page that `simulate -o` writes, and the report beside it."""

import pytest

from referee.bots.findings import compare_trials, find_even_game, nudge_layout
from referee.bots.variations import Bench
from referee.cli.simulation_report import report
from referee.sheets.balance import Histogram, balance_html
from tests.bots.made_up import made_up, split
from tests.browser import overflow


def test_a_histogram_counts_every_game_on_one_round_scale():
    bars = Histogram.of({"mi": [-3, 0, 4, 5, 5], "bugs": [19, 20, 24, 25, 25]})
    assert list(bars.starts) == [-5, 0, 5, 10, 15, 20, 25]
    assert bars.counts == {"mi": [1, 2, 2, 0, 0, 0, 0], "bugs": [0, 0, 0, 0, 1, 2, 2]}
    assert Histogram.of({"mi": [7, 7]}).counts == {"mi": [2]}


def playing(*wins):
    left = list(wins)
    return lambda trials: [split(left.pop(0), label=trial.label) for trial in trials]


# 28 gained and none lost: 28/102 ± 1.96 * sqrt((30/102 - (28/102)**2) / 102).
GAIN = "+28% (+18% to +37%) *"


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        (lambda bench: compare_trials(bench.trials("a=1,2"), playing(40, 68)), [GAIN, "more wins for M.I."]),
        (lambda bench: nudge_layout(bench.plain, "rocks", 1, playing(40, 68, 40, 40, 40)), [GAIN, "hangs on"]),
        (lambda bench: find_even_game(bench, "a=1..3", 100, playing(10, 90, 52)), ["even game is a=2", "a=3"]),
    ],
    ids=["vary", "nudge", "even"],
)
def test_the_page_and_the_report_give_the_same_findings(ask, said):
    findings = ask(Bench("tutorial", options={}))
    for text in (balance_html(findings), "\n".join(report(findings, 100))):
        assert [words for words in said if words not in text] == []


def test_on_a_small_phone_the_page_fits_no_name_is_broken_and_every_bar_has_its_count(visit, tmp_path):
    scores = [-120, *range(0, 1500, 10), 1500, 1500, 1500]
    balances = [made_up("mb" * 77, f"profiles.warrior.move={move}", scores) for move in (12, 15)]
    findings = compare_trials(Bench("tutorial", options={}).trials("a=1,2"), lambda trials: balances)
    (tmp_path / "page.html").write_text(balance_html(findings), encoding="utf-8")
    page = visit((tmp_path / "page.html").as_uri(), (320, 640))
    assert overflow(page) == 0
    heights = page.get_by_text("M.I.", exact=True).evaluate_all("names => names.map(name => name.offsetHeight)")
    assert 0 < max(heights) < 25
    counts = page.locator(".bars").first.locator("span").all_inner_texts()
    assert [int(count) for count in counts] == [1, *[20] * 7, 13]

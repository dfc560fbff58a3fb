"""The search for an even game, on made-up results."""

import pytest

from referee.bots.even_game import search
from referee.bots.findings import find_even_game
from referee.bots.variations import Bench
from tests.bots.made_up import made_up, split


def searched(wins):
    """`wins` has those of the M.I., in 100 games at each value."""
    return search(len(wins), lambda place: split(wins[place], label=f"a={place}"))


@pytest.mark.parametrize("even", range(30))
@pytest.mark.parametrize("slope", [12, -12])
def test_it_finds_the_even_value_among_thirty_in_seven_runs(even, slope):
    found = searched([min(max(51 + slope * (place - even), 0), 100) for place in range(30)])
    assert found.nearest.label == f"a={even}"
    assert len(found.tried) <= 7


def test_it_names_the_values_that_the_games_cannot_tell_from_even():
    """In 100 tosses, 40 to 60 heads are within chance."""
    found = searched([10, 20, 39, 40, 53, 80, 90])
    assert found.as_data()["could_be_even"] == ["a=3", "a=4"]
    assert found.verdict.endswith("It could be even. So could a=3: more games would tell them apart.")


def test_it_says_when_the_advantage_jumps_over_the_even_game():
    found = searched([5, 39, 70, 95])
    assert (found.nearest.label, found.could_be_even) == ("a=1", [])
    assert "from Bugs at a=1 to M.I. at a=2" in found.verdict


def test_it_stops_at_the_ends_when_both_favour_one_side():
    found = searched([70, 80, 90, 95])
    assert [each.label for each in found.tried] == ["a=0", "a=3"]
    assert "favours M.I. at both ends" in found.verdict


def test_nothing_but_draws_is_not_called_even():
    assert "was a draw" in search(2, lambda place: made_up("----")).verdict


def test_a_value_that_was_cut_short_is_left_out_and_ends_the_search():
    runs = [(10, 100), (80, 100), (2, 4)]
    findings = find_even_game(
        Bench("tutorial", options={}), "turns=1..9", 100, lambda trials: [split(*runs.pop(0), trials[0].label)]
    )
    assert [each.label for each in findings.search.tried] == ["turns=1", "turns=9"]
    assert (findings.trials[0].options, findings.search.was_stopped) == ({"turns": "9"}, True)


@pytest.mark.parametrize(
    ("span", "values"), [("3..1", ["1", "2", "3"]), ("-1 .. 1", ["-1", "0", "1"]), ("0.9..1.1", ["0.9", "1.0", "1.1"])]
)
def test_a_range_goes_up_by_its_last_decimal_place(span, values):
    assert Bench("tutorial", options={}).range_of(f"turns={span}") == ("turns", values)

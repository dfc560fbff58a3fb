import pytest

from tests.rules.dirtside.tables import Table


def test_a_marker_goes_on_several_units_and_comes_off_one():
    table = Table("add a squad 10,10", "add b squad 30,10", "mark a,b under fire", "unmark a under-fire")
    assert table.state["under_fire"] == ["b"]


@pytest.mark.parametrize(
    ("line", "cure"),
    [("mark a leadership 4", "1 to 3"), ("unmark a leadership", "with mark"), ("mark a dmaged", "damaged")],
)
def test_a_wrong_marker_is_refused_with_its_cure(line, cure):
    assert cure in Table("add a squad 10,10").refused(line)

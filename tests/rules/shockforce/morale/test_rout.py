import pytest

from tests.rules.shockforce.tables import table

SQUAD = "add a squad 10,10"
HALVED = (SQUAD, "remove a.4,a.5,a.6 killed")


@pytest.mark.parametrize(
    ("lost", "reason"), [("a.1", "lost its leader"), ("a.4,a.5,a.6", "down to 3 of 6"), ("a.5,a.6", None)]
)
def test_a_squad_tests_on_losing_its_leader_or_falling_to_half(lost, reason):
    umpire = table(SQUAD, f"remove {lost} killed")
    assert umpire.question is None
    umpire.do("next")
    assert reason in umpire.question if reason else umpire.question is None


def test_a_squad_tests_once_and_not_again_without_a_new_loss():
    umpire = table(SQUAD, "remove a.1,a.5,a.6 killed", "next", "= pass", "next")
    assert umpire.question is None
    umpire.do("remove a.4 killed", "next")
    assert "down to 2 of 6" in umpire.question


@pytest.mark.parametrize("answer", ["10 9 11", "1 2 3 4, 1 2 3 3, 2 3 3 3", "fail a.2"])
def test_each_man_needs_ten_and_those_who_fail_leave_for_no_points(answer):
    umpire = table(*HALVED, "next", f"= {answer}")
    assert (list(umpire.models), umpire.score) == (["a.1", "a.3"], (0, 15))


def test_a_straggler_tests_on_his_own_mental_less_a_die():
    umpire = table(*HALVED, "place a.2 30,10", "next")
    assert "a.1 4d6, a.2 2d6 and a.3 4d6" in umpire.dice_asked
    umpire.do("= fail 1")
    assert list(umpire.models) == ["a.1", "a.3"]


def test_a_squad_tests_on_the_mental_of_a_vip_who_has_joined_it():
    umpire = table(*HALVED, "add v vip 13,13", "join v a", "next")
    assert umpire.dice_asked.count("5d6") == 4


@pytest.mark.parametrize(
    "lines",
    [
        ("add w1 warriors 10,10", "remove w1.1,w1.2,w1.3 killed"),
        ("add v vips 10,10", "remove v.1 killed"),
        (*HALVED, "set rout-tests off"),
        (SQUAD, "remove a.1,a.2,a.3"),
    ],
    ids=["bugs", "characters", "option", "correction"],
)
def test_who_never_tests(lines):
    umpire = table(*lines, "next")
    assert (umpire.question, umpire.state["turn"]) == (None, 2)


@pytest.mark.parametrize(
    ("answers", "left"),
    [
        (["all pass"], [5, 5, 5]),
        (["pass", "fail 1", "pass"], [5, 4, 5]),
        (["pass / fail 2 / fail"], [5, 3, 4]),
        (["fail 1 a, 2 c"], [4, 5, 3]),
        (["fail b.3"], [5, 4, 5]),
        (["fail a.2", "all pass"], [4, 5, 5]),
    ],
)
def test_all_of_a_turns_rout_tests_are_one_question(answers, left):
    umpire = table(SQUAD, "add b squad 30,10", "add c squad 50,10", "remove a.1,b.1,c.1 killed", "next")
    umpire.do(*(f"= {answer}" for answer in answers))
    assert ([len(umpire.unit(unit)) for unit in "abc"], umpire.question) == (left, None)


def test_more_cannot_flee_than_are_testing():
    umpire = table(*HALVED, "add b squad 30,10", "next")
    assert all("are testing" in umpire.refused(f"= fail {who}") for who in ("4", "b.1"))

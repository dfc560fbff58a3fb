"""Leaders and cohesion."""

import pytest

from tests.rules.shockforce.tables import table

LINE = "add a commander 10,10; add a trooper 12,10; add a mg 10,17; add a trooper 14,10"


def test_the_first_survivor_leads_with_his_own_radius_profile_and_points():
    umpire = table(LINE, "add w1 warrior 12,2")
    reply = umpire.do("remove a.1 killed")
    assert "(a.2) now leads a" in reply.text
    assert "Out of cohesion: a's MG trooper (a.3)" in reply.text
    assert umpire.dice("a.2 w1") == [("3d6", "3d6")]
    umpire.do("remove a.2 killed")
    assert umpire.score == (0, 10 + 5)


def test_the_owner_may_name_another_leader_once_the_commander_is_dead():
    umpire = table(LINE)
    assert "a.1 leads" in umpire.refused("lead a.mg")
    umpire.do("remove a.1 killed", "lead a.mg")
    assert [name for name in umpire.models if "leader" in umpire.status(name)] == ["a.3"]
    assert umpire.ask("cohesion")["out"] == ["a.2", "a.4"]


def test_warriors_follow_their_first_survivor():
    umpire = table(*(f"add w1 warrior {x},10" for x in (10, 16, 22)))
    assert umpire.ask("cohesion")["out"] == ["w1.3"]
    umpire.do("remove w1.1 killed")
    assert umpire.ask("cohesion")["out"] == []


def test_a_move_out_of_cohesion_is_flagged_and_not_refused():
    assert "Out of cohesion: the easternmost trooper of a (a.4)" in table(LINE).do("move a.4 5e").text


def test_a_lone_model_is_always_in_command():
    assert "always in command" in table("add a trooper 10,10").do("cohesion a").text


def test_a_vip_who_joins_a_squad_leads_it_with_his_own_radius():
    umpire = table("add a commander 10,10", "add a trooper 10,20", "add v vip 16,12")
    assert umpire.ask("cohesion")["out"] == ["a.2"]
    umpire.do("join v a")
    assert (umpire.ask("cohesion")["out"], umpire.status("v.1")) == ([], ["leader"])
    umpire.do("leave v.1")
    assert (umpire.ask("cohesion")["out"], umpire.status("a.1")) == (["a.2"], ["leader"])


def test_only_a_character_nearby_joins_a_squad():
    umpire = table(LINE, "add b trooper 16,10", "add v vip 40,10")
    assert "Only characters" in umpire.refused("join b a")
    assert "within 10" in umpire.refused("join v a")


def test_a_second_nuke_in_a_squad_draws_a_warning():
    assert "one nuke" in table("add a nuke-squad 10,10").do("add a nuker 15,10").text


def test_tankers_and_brains_are_units_by_themselves():
    for profile in ("tanker", "brain"):
        assert "alone" in table("add w1 warriors 10,10").do(f"add w1 {profile} 15,10").text


def test_squads_have_their_own_colours():
    assert len({unit.colour for unit in table(game="vip-hunt").game.view.units}) == 4


@pytest.mark.parametrize("profile", ["trooper", "warrior"])
@pytest.mark.parametrize(("x", "out"), [(8.3, []), (8.31, ["a.2"])])
def test_the_cohesion_ring_on_the_map_agrees_with_the_verdict_whatever_the_base(profile, x, out):
    # 8.3 - 2.3 comes to a hair over 6.
    reply = table(f"add a {profile} 2.3,10", f"add a {profile} {x},10").do("cohesion a")
    assert [(mark.points[0], mark.radius) for mark in reply.marks if mark.kind == "ring"] == [((2.3, 10), 6)]
    assert [mark.label for mark in reply.marks if mark.kind == "victim"] == reply.data["out"] == out

import json

import pytest

from tests.rules.dirtside.published import ON_VEHICLES


@pytest.mark.parametrize("case", ON_VEHICLES)
def test_one_hit_has_the_published_odds(referee, case):
    chits, valid, scale, armour, published = ON_VEHICLES[case]
    ran = referee("odds", "--chits", chits, "--valid", valid, "--armour", armour, "--scale", scale, "--json")
    firer, none, t, m, tm, d, dt, dm, dtm, kill = published
    expected = {
        "kill": kill,
        "firer_down": firer,
        "none": none,
        "damaged": d + dt + dm + dtm,
        "immobilised": m + tm + dm + dtm,
        "systems_down": t + tm + dt + dtm,
    }
    assert ran.status == 0
    assert json.loads(ran.out) == pytest.approx(expected, abs=2e-6)


@pytest.mark.parametrize(
    ("chits", "valid", "needed", "removed"),
    [
        (2, "r,y", 4, 0.158952),
        (3, "r,y", 5, 0.207783),
        (3, "r", 5, 0.08995),
        (2, "y", 5, 0.006409),
        (3, "all", 5, 0.380412),
    ],
)
def test_infantry_are_removed_by_an_equal_total_and_ignore_specials(referee, chits, valid, needed, removed):
    ran = referee("odds", "--chits", chits, "--valid", valid, "--armour", needed, "--infantry", "--json")
    others = dict.fromkeys(["damaged", "immobilised", "systems_down", "firer_down"], 0)
    assert json.loads(ran.out) == pytest.approx({"kill": removed, "none": 1 - removed, **others}, abs=1e-6)


def test_specials_alone_do_not_damage_armour_0(referee):
    odds = json.loads(referee("odds", "--chits", 1, "--valid", "all", "--armour", 0, "--json").out)
    assert odds["damaged"] == pytest.approx(0.0924, abs=5e-5)


def test_the_odds_are_shown_in_words(referee):
    lines = referee("odds", "--chits", 3, "--valid", "R+Y", "--armor", 2).out.splitlines()
    assert lines[0] == "3 chits, red+yellow v armour 2"
    assert lines[1].split() == ["kill", "63.87%"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--chits 3", "needs --chits, --valid and --armour"),
        ("--infantry", "needs --chits, --valid and --armour"),
        ("--chits 3 --valid red --armour 0 --infantry", "total of 1 or more"),
        ("--scale 2", "needs --chits, --valid and --armour"),
        ("--chits 3 --valid blue --armour 2", "no colour 'blue'"),
        ("--chits 3 --valid , --armour 2", "No colour is valid"),
        ("--chits 0 --valid red --armour 2", "cannot draw 0 chits"),
        ("--chits 120 --valid red --armour 2", "Give 1 to 10"),
        ("--chits two --valid red --armour 2", "not a valid integer"),
        ("--chits 3 --valid red --armour -1", "no armour -1"),
        ("--chits 3 --valid red --armour 2 --scale 0", "scale above 0"),
        ("--chits 3 --valid red --armour 2 --scale nan", "scale above 0"),
        ("--chits 3 --valid red --armour 2 --scale inf", "scale above 0"),
        ("3d6 3d6 --chits 3 --valid red --armour 2", "not both"),
    ],
)
def test_bad_arguments_are_refused(referee, arguments, complaint):
    ran = referee("odds", *arguments.split(), "--json")
    assert (ran.status, ran.out) == (2, "")
    assert complaint in ran.err

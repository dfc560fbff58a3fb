"""The sheets' tables, against the scenarios and the printed rules."""

import re

import pytest

from referee import open_game
from referee.sheets.printing import sheets_html
from tests.sheets.reading import sections_of, words


def printed(name, section, **arguments):
    return words(sections_of(sheets_html(open_game(name, seed=3, **arguments)))[section])


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "vip-hunt",
            [
                "Roll a d6 1 2 3 4 5 6 Bug squads 0 0 1 1 2 2",
                'a 24" stretch of the east edge',
                "M.I. Flown out trooper 20, commander 30, VIP 100",
                "2 VIPs run from h1 to bunker, with 4 warriors",
                'Warrior 15" 3d6',
                "Standing still turns 3d6, best 2 into 4d6, best 3",
                "Each model needs 10 or more on the leader's Mental",
            ],
        ),
        ("retake-compound", ["Bug squads 0 1 1 1 1 2", "Holding compound at the end 100", "ends with turn 16"]),
        (
            "bug-hunt",
            [
                "Superior d12 d10 d8 Enhanced d10 d8 d6 Basic d8 d6 d4",
                "Ground powered bug Basis open 1 1 tunnel 3 0.5",
                'Armed warrior 8 bug 2" 2 d10 d4 Enhanced HEL/3, APSW 3 0.5"',
                "Confident +0; Steady +1; Shaken +3",
                "defenders test confidence at +2.",
                "test confidence at +1, or +3 with half lost",
                "Leadership 1 2 3 Die d10 d8 d6 A nuke needs 4 or more",
                "in soft cover, red, yellow; in a tunnel, red",
                'DFFG/2 6 / 12 / 18" fire control 2: all; ×2 / ×1 / ×0.5',
                'Nuke, to 4" 5: all destroyed',
            ],
        ),
        (
            "diversion",
            [
                "Die 1-2 1-1 2-1 3-1 4-1 5-1 1 – – – D D X",
                "Drop drifts 1 drifts 2 drifts 3 lands lands disperses Drift N NE SE S SW NW",
                "3 or 4 0611 0711 0907 0907 0913 1004",
                "0 on 1; 1 on 2-5; 2 on 6",
                "0907 is in the table more than once",
                "D costs infantry a squad or destroys a Tarantuloid",
                "The attacking side is Terrans",
                "Terran victory 7 or more command posts destroyed A tie 5 or more",
            ],
        ),
        # A Mark III has 45 treads, and loses a point of speed for every 15.
        ("ogre-mk3", ["Ogre Mk III 3 with 31+, 2 with 16+, 1 with 1+", "Treads are hit on 5 or 6"]),
        ("return-to-tarantulos", ["A Retrieval Boat counts as 10 attack strength"]),
    ],
)
def test_the_quick_reference_has_the_scenarios_numbers(name, lines):
    reference = printed(name, "reference")
    assert [line for line in lines if line not in reference] == []


def test_high_ground_is_listed_with_its_level_and_flat_ground_is_not():
    layout = printed("vip-hunt", "layout")
    assert ("ridge hill, level 1 about" in layout, "scrub woods about" in layout) == (True, True)


def test_the_missiles_turn_and_points_are_on_the_umpires_page():
    secret = printed("vip-hunt", "secret")
    assert "The missile lands at the end of turn 15" in secret
    assert "Killed by the missile trooper 2, commander 5, VIP 25" in secret


def test_each_unit_has_its_quality_and_leadership_and_each_brain_its_command():
    assert re.search(r"Alpha: [^:]* veteran d10 2 CO ST SH BR RO", printed("bug-hunt", "rosters"))
    game = open_game("bug-hunt", seed=3)
    assert game.send("assign w1,w2,w3,w4 b1; assign w5,w6,w7,w8,w9,w10 b2").ok
    secret = words(sections_of(sheets_html(game))["secret"])
    assert "over w1, w2, w3 and w4" in secret
    assert (secret.count("under b1"), secret.count("under b2")) == (4, 6)


def test_a_wave_that_is_yet_to_come_has_record_sheets_for_each_player():
    # A Mark III without its anti-personnel guns.
    assert printed("exercise-t", "records").count("☐") == 3 * (1 + 4 + 2 + 45)


def meanings(markup):
    return {words(each) for each in re.findall(r"</svg>([^<]*)</span>", markup.partition('class="legend"')[2])}


@pytest.mark.parametrize(
    ("name", "section", "signs"),
    [
        (
            "vip-hunt",
            "layout",
            "cliff/hill/low-hill/bunker/woods/rocks/wall/fence/hole/landing point"
            "/Commander/MG trooper/Sniper/Trooper with a nuke/Trooper",
        ),
        (
            "badlands",
            "layout",
            "crater/slope/height 0/height 1/height 2/cliff/the line that the nukes lie west of"
            "/Command post/of unknown type",
        ),
        ("diversion", "layout", "crater/a platoon's target/Tarantuloid command post/Hardened Tarantuloid command post"),
    ],
)
def test_the_legend_has_each_sign_on_the_map_and_no_other(name, section, signs):
    assert meanings(sections_of(sheets_html(open_game(name)))[section]) == set(signs.split("/"))


def test_the_secret_map_has_a_legend_for_its_own_signs():
    sheets = sections_of(sheets_html(open_game("bug-hunt")))
    hidden = {"hole, not yet found", "tunnel", "mine", "unit below ground"}
    assert meanings(sheets["secret"]) - meanings(sheets["layout"]) == hidden

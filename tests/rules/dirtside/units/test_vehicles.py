"""A club's own vehicles: how they move, what their guns do, and how they are hit."""

import pytest

from referee.files.scenarios import check_file
from tests.rules.dirtside.club import club, dice, duel, first_shot, rules_file

KINDS = ("road", "", "scrub", "rough", "cultivated", "urban", "hill", "woods", "dense-woods", "mountain", "swamp")
KINDS += ("river", "ford", "water")
GOING = {
    "low-wheeled": "EPD-DPP-----D-",
    "high-wheeled": "ENPDPPP---DDD-",
    "tracked": "ENNPPPPD-D-DD-",
    "gev": "EEPDDDP---NDDE",
    "grav": "EENNNPP--DNEEE",
    # Its run makes normal going easy.
    "walker": "EEEEEDEPPPPEEP",
    "transport-walker": "NNNNNDNPPPPNN-",
}
INCHES_FOR_SIX_FACTORS = {"E": 12, "N": 6, "P": 3, "D": 2}


@pytest.mark.parametrize("mobility", GOING)
def test_each_mobility_has_its_going_in_every_terrain(tmp_path, mobility):
    table = club(tmp_path, own=f'mobility = "{mobility}"\nmove = 6')
    for kind, grade in zip(KINDS, GOING[mobility], strict=True):
        if grade == "-":
            assert table.game.ruleset.book.terrain[kind].crossing[mobility] == "barred", kind
            continue
        table.do(f"{f'terrain {kind} rect 1,1 70,47' if kind else 'terrain clear'}; add a own 10,20; move a e travel")
        assert table.at("a.1") == pytest.approx((10 + INCHES_FOR_SIX_FACTORS[grade], 20)), kind
        table.do("undo")
        while table.models or table.state["terrain"]:
            table.do("undo")


@pytest.mark.parametrize(
    ("own", "terrain", "mode", "inches"),
    [
        ("move = 8", ["road rect 1,18 14,22", "rough rect 16,1 40,40"], "travel", 8),
        ("move = 8", ["rough rect 1,1 40,40"], "", 4),
        ('mobility = "low-wheeled"\nmove = 10', ["cultivated rect 1,1 40,40"], "", 3),
        ('mobility = "gev"\nmove = 15', ["water rect 1,1 60,40"], "travel", 30),
        ("amphibious = true", ["water rect 12,0 60,48"], "", 2 + 5),
        ("sealed = true", ["fallout rect 12,0 60,48"], "", 12),
    ],
)
def test_a_whole_move_goes_as_far_as_the_book_says(tmp_path, own, terrain, mode, inches):
    table = club(tmp_path, *(f"terrain {piece}" for piece in terrain), "add a own 10,20", f"move a e {mode}", own=own)
    assert table.at("a.1") == pytest.approx((10 + inches, 20))


@pytest.mark.parametrize("kind", ["water", "fallout", "swamp"])
def test_a_plain_tank_stops_at_what_it_cannot_enter(tmp_path, kind):
    table = club(tmp_path, f"terrain {kind} rect 14,0 60,48", "add a tank 10,20", "move a e")
    assert 13 <= table.at("a.1")[0] <= 14


def test_a_walker_that_wades_cannot_fire(tmp_path):
    table = duel(tmp_path, "own", "deimos", 10, "terrain water circle 5,20 2", own='mobility = "walker"')
    assert "wading" in table.refused("fire a b")


@pytest.mark.parametrize("vehicle", ["tank", "deimos", "apc"])
def test_each_of_the_books_vehicles_rolls_a_d8(tmp_path, vehicle):
    assert dice(duel(tmp_path, "combat-suit", vehicle, 10), "a b with hel") == "d12 d8"


@pytest.mark.parametrize(
    ("own", "die"),
    [("size = 5", 4), ("size = 7", 4), ("size = 7\nstealth = 3", 6), ("stealth = 5", 12), ('mobility = "walker"', 6)],
)
def test_size_and_stealth_give_the_targets_die(tmp_path, own, die):
    assert dice(duel(tmp_path, "deimos", "own", 10, own=own), "a b with mdc") == f"d12 d{die}"


@pytest.mark.parametrize(
    ("firer", "weapon", "target", "apart", "more", "rolled", "hit", "kill"),
    [
        ("tank", "hkp", "deimos", 26, [], "d10 d8", 11 / 20, 0.314295),
        ("tank", "hkp", "deimos", 26, ["mark b hull-down"], "d10 d8 d10", 69 / 200, 0.314295),
        ("tank", "hkp", "deimos", 26, ["mark b turret-down"], "d10 d8 d12", 23 / 80, 0.314295),
        ("deimos", "mdc", "tank", 30, [], "d12 d8", 5 / 8, 0.822236),
        ("deimos", "mdc", "tank", 31, [], "d10 d8", 11 / 20, 0.635611),
        ("deimos", "gms", "tank", 48, [], "d8 d8 d8", 35 / 128, 0.748959),
        ("deimos", "gms", "own", 48, [], "d8 d8 d8", 35 / 128, 0.533333),
    ],
)
def test_a_shot_has_the_published_odds(tmp_path, firer, weapon, target, apart, more, rolled, hit, kill):
    table = duel(tmp_path, firer, target, apart, *more, own='armour-type = "reactive"')
    words = f"a b with {weapon}"
    assert (dice(table, words), first_shot(table, words)["hit"]) == (rolled, pytest.approx(hit))
    assert table.ask(f"odds {words}")["kill"] / hit == pytest.approx(kill, abs=1e-6)


def test_there_is_no_shot_beyond_long_range(tmp_path):
    assert 'reaches 54"' in duel(tmp_path, "deimos", "tank", 55).refused("fire a b with mdc")


@pytest.mark.parametrize(("apart", "die", "colours"), [(10, "d10", "red and yellow:"), (25, "d8", "red:")])
def test_a_damaged_gun_has_the_die_and_colours_of_the_next_band(tmp_path, apart, die, colours):
    table = duel(tmp_path, "tank", "deimos", apart, "mark a damaged", "fire a b with hkp")
    assert f"a {die} to beat a d8. A hit draws 3 chits, counting {colours}" in table.question


def test_a_damaged_gun_has_no_shot_at_long_range(tmp_path):
    assert dice(duel(tmp_path, "tank", "deimos", 35, "mark a damaged")) is None


@pytest.mark.parametrize(("weapon", "chits"), [("rfac-1", 2), ("slam-4", 4)])
def test_a_gun_reaches_infantry_at_twelve_inches_and_not_thirteen(tmp_path, weapon, chits):
    table = duel(tmp_path, "own", "infantry", 13, like="deimos", own=f'weapons = ["{weapon}"]')
    assert 'reaches 12"' in table.refused("fire a b")
    table.do("place b 17,20", "fire a b")
    assert f"{chits} chits, counting yellow: 4 or more kills" in table.question


@pytest.mark.parametrize(
    ("weapon", "apart", "own", "draw"),
    [
        ("hvc-3", 16, "", "3 chits, counting red and yellow: exactly 3"),
        ("hvc-3", 24, "", "3 chits, counting red: exactly 3"),
        ("hvc-3", 32, "", "3 chits, counting green: exactly 3"),
        ("dffg-5", 12, "", "5 chits, counting all colours, doubled: exactly 3"),
        ("hel-4", 50, 'armour-type = "ablative"', "4 chits, counting green: exactly 3"),
        ("slam-3", 10, 'armour-type = "reactive"', "3 chits, counting red: exactly 3"),
        ("slam-3", 10, "open-top = true", "3 chits, counting red and yellow: exactly 0"),
        ("mdc-1", 8, "open-top = true", "1 chit, counting all colours: exactly 3"),
        ("apsw", 12, "armour = 0", "3 chits, counting red and yellow: 5 or more"),
    ],
)
def test_the_band_and_the_armour_set_the_draw(tmp_path, weapon, apart, own, draw):
    gunner = f'\n[profiles.gunner]\nlike = "deimos"\nweapons = ["{weapon}"]'
    assert draw in duel(tmp_path, "gunner", "own", apart, "fire a b", own=own + gunner).question


@pytest.mark.parametrize(("chits", "status"), [("r3 y2 g3", None), ("r3 y1 g3", []), ("r1 r1 m", ["immobilised"])])
def test_small_arms_destroy_an_unarmoured_vehicle_on_five_and_specials_count(tmp_path, chits, status):
    table = duel(tmp_path, "deimos", "own", 10, "fire a b with apsw", f"= {chits}", own="armour = 0")
    assert table.models.get("b.1", {}).get("status") == status


@pytest.mark.parametrize(("rolls", "hits"), [("7 v 3, 5 v 3", 2), ("7 v 6, 5 v 1", 1)])
def test_a_twin_mount_rolls_twice_against_the_targets_one_roll(tmp_path, rolls, hits):
    table = duel(tmp_path, "own", "deimos", 10, "fire a b", f"= {rolls}", own='weapons = ["hkp-3", "hkp-3"]')
    assert f"{hits} hit" in table.do("= miss").text


def test_a_twin_mounts_odds_allow_for_that_one_roll(tmp_path):
    table = duel(tmp_path, "own", "deimos", 26, own='weapons = ["hkp-3", "hkp-3"]')
    survives = sum((1 - (10 - roll) / 10 * 0.314295) ** 2 for roll in range(1, 9)) / 8
    assert table.ask("odds a b")["kill"] == pytest.approx(1 - survives, abs=2e-6)


@pytest.mark.parametrize(("apart", "caught"), [(12, set()), (24, {"c.1"}), (36, {"c.1", "d.1"})])
def test_a_slam_spills_one_inch_at_medium_range_and_two_at_long(tmp_path, apart, caught):
    near = (f"add c worker {5 + apart},21", f"add d worker {5 + apart},18")
    table = duel(tmp_path, "own", "worker", apart, *near, "fire a b", "= hit", own='weapons = ["slam-3"]')
    if caught:
        assert f"{5 if apart == 24 else 6} or more is hit" in table.question
        table.do("= all")
    table.do("= " + ", ".join(["boom r0 r0"] * (1 + len(caught))))
    assert set(table.models) == {"a.1", "c.1", "d.1"} - caught


def test_a_unit_of_the_users_own_profiles_is_legal(tmp_path):
    lines = ("add s own 10,5", "add s own 12,5", "add w deimos 10,30", "add a combat-suit 20,5")
    faults = club(tmp_path, *lines, like="combat-suit", own="move = 14").ask("forces")["faults"]
    assert [fault.split()[0] for fault in faults if "Brain" not in fault] == ["a"]


@pytest.mark.parametrize(
    ("own", "complaint"),
    [("armour = 4", "size 3 cannot carry armour 4"), ('[rules.fires]\nlit-by = ["hell"]', "no weapon 'hell'")],
)
def test_an_impossible_design_is_a_fault(tmp_path, own, complaint):
    [fault] = check_file(rules_file(tmp_path, own))
    assert complaint in fault.message


def test_the_users_own_gun_may_have_the_name_of_one_that_no_profile_carries(tmp_path):
    table = club(tmp_path, own='[weapons.hel-4]\nlike = "hel-3"\nbands = [50]')
    assert table.game.ruleset.book.weapons["hel-4"].chits == 3

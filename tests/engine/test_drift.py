"""Estimated positions, the tape, and quick repairs."""

import math

import pytest

from tests.rules.dirtside.tables import Table
from tests.umpire import Umpire

DOUBT = "check the tape"


def closing(to, **arguments):
    """A trooper with a 12" rifle, and a warrior that the program has moved 10" to stand this far from him."""
    umpire = Umpire(**arguments)
    umpire.do("add a trooper 10,10", f"add w1 warrior {20 + to},10", "move w1 10w")
    return umpire


def apart(umpire, one="a.1", other="w1.1"):
    return math.dist(umpire.at(one), umpire.at(other))


class TestAnEstimate:
    def test_grows_with_each_move_up_to_a_limit(self):
        umpire = closing(12)
        assert (umpire.models["a.1"]["error"], umpire.models["w1.1"]["error"]) == (0, 0.25 + 10 * 0.03)
        for way in "nsns":
            umpire.do("next", f"move w1 10{way}")
        assert umpire.models["w1.1"]["error"] == 2

    def test_becomes_a_measurement_when_the_model_is_placed(self):
        umpire = closing(12)
        assert "estimated" in umpire.do("state w1").text
        assert "estimated" not in umpire.do("place w1.1 22,10", "state w1").text

    def test_is_what_a_squad_set_down_about_a_point_is(self, umpire):
        umpire.do("add a squad 10,10")
        assert {model["error"] for model in umpire.models.values()} == {0.25}

    def test_is_owned_up_to_by_sight(self):
        assert closing(8).ask("sight a w1")["error"] == 0.55


class TestAVerdictNearALimit:
    @pytest.mark.parametrize("line", ["fire a w1", "odds a w1"])
    @pytest.mark.parametrize(("distance", "doubted"), [(11.4, False), (11.8, True), (12.5, True), (12.6, False)])
    def test_is_doubted_only_within_the_error(self, line, distance, doubted):
        text = closing(distance).game.send(line).text
        assert (f'about {distance}", against 12": {DOUBT}' in text) == doubted

    def test_is_not_doubted_between_measured_models(self, umpire):
        assert DOUBT not in umpire.do("add a trooper 10,10", "add w1 warrior 21.99,10", "fire a w1").text

    def test_can_be_on_cohesion(self, umpire):
        umpire.do("add a commander 10,10", "add a trooper 11.5,10")
        assert DOUBT in umpire.do("move a.2 6.6e").text

    def test_can_be_on_a_template_s_edge(self):
        umpire = closing(12)
        assert DOUBT in umpire.do("add w2 warrior 22,15.2", "blast nuke w1.1").text

    def test_can_be_on_a_range_band(self):
        table = Table("add a combat-suit 10,10", "add w1 worker 10,22.1", "move w1 6s")
        assert f'about 6.1", against 6": {DOUBT}' in table.do("odds a w1 with dffg").text


class TestTheTape:
    def test_lets_a_refused_shot_go_ahead(self):
        umpire = closing(12.3)
        umpire.refused("fire a w1")
        umpire.do("tape 11.9")
        assert "the trooper (a) fires" in umpire.question
        assert (umpire.at("a.1"), umpire.at("w1.1")) == ((10, 10), pytest.approx((21.9, 10)))
        assert DOUBT not in umpire.do("odds a w1").text

    def test_that_agrees_with_a_refusal_upholds_it(self):
        umpire = closing(12.3)
        umpire.refused("fire a w1")
        reply = umpire.game.send("tape 12.4")
        assert (reply.data["refused"], umpire.question) == ("fire a w1", None)
        assert apart(umpire) == pytest.approx(12.4)

    def test_stops_a_shot_that_is_waiting_for_its_dice(self):
        umpire = closing(11.8)
        assert "is dropped" in umpire.do("fire a w1", "tape 12.2").text
        assert umpire.question is None

    def test_takes_back_a_shot_that_the_program_has_rolled(self):
        umpire = next(
            u for seed in range(99) if "killed" in (u := closing(11.8, dice="auto", seed=seed)).do("f a w1").text
        )
        assert "Undone: f a w1" in umpire.game.send("tape 12.2").text
        assert apart(umpire) == pytest.approx(12.2)

    def test_leaves_a_shot_alone_if_it_confirms_it(self):
        umpire = next(
            u for seed in range(99) if "killed" not in (u := closing(11.8, dice="auto", seed=seed)).do("f a w1").text
        )
        assert "Undone" not in umpire.do("tape 11.6").text
        assert "already attacked" in umpire.refused("fire a w1")

    def test_can_run_between_any_two_models(self):
        umpire = closing(8)
        umpire.do("tape w1.1 a.1 9½")
        assert umpire.at("w1.1") == pytest.approx((19.5, 10))

    def test_alone_needs_a_doubt(self):
        assert "No distance is in doubt" in closing(8).refused("tape 8")


class TestADeclaredHit:
    def test_pulls_an_estimated_unit_into_range_and_says_so(self):
        umpire = closing(15)
        umpire.do("add w1 warrior 27,13", "place w1 26.01,11.5")
        spacing = apart(umpire, "w1.1", "w1.2")
        assert "w1 is now taken to be 3" in umpire.do("fire a w1 stop 1").text
        assert 11.9 < apart(umpire) <= 12
        assert (apart(umpire, "w1.1", "w1.2"), umpire.at("a.1")) == (pytest.approx(spacing), (10, 10))

    def test_says_nothing_of_a_pull_too_small_to_measure(self):
        umpire = closing(12.03)
        assert "nearer" not in umpire.do("fire a w1 stop 1").text
        assert 11.9 < apart(umpire) <= 12

    def test_in_close_assault_pulls_it_into_contact(self):
        umpire = closing(3)
        umpire.do("fire w1 a kill 1")
        assert math.dist(umpire.at("w1.1"), (10, 10)) == pytest.approx(0.5 + 0.75, abs=0.1)

    def test_leaves_measured_models_where_they_are(self, umpire):
        umpire.do("add a trooper 10,10", "add w1 warrior 25,10")
        assert "Taken as declared" in umpire.do("fire a w1 stop 1").text
        assert umpire.at("w1.1") == (25, 10)

    def test_is_not_what_a_miss_is(self):
        umpire = closing(15)
        umpire.do("fire a w1 miss")
        assert apart(umpire) == pytest.approx(15)

    def test_does_the_same_in_dirtside(self):
        table = Table("add a combat-suit 10,10", "add w1 unarmed-warrior 10,26", "move w1 6s", "fire w1 a damage 1")
        assert 7.9 < apart(table) <= 8


class TestPlacing:
    @pytest.fixture
    def umpire(self):
        umpire = Umpire()
        umpire.do("add a trooper 10,10", "add b trooper 20,20", "landmark mast 50,0")
        return umpire

    @pytest.mark.parametrize(
        ("words", "point"),
        [
            ("3e of a.1", (13, 10)),
            ("5 from a", (10 + 5 / 2**0.5, 10 + 5 / 2**0.5)),
            ("30 from sw 40 from mast", (18, 24)),
            ("30 from south-west 30 from nw", (18, 24)),
            ("50 from se 30 from s", (32, 30)),
            ("12 from east 6in from north", (60, 42)),
            ("1ft from west", (12, 20)),
        ],
    )
    def test_by_the_tape(self, umpire, words, point):
        umpire.do(f"place b {words}")
        assert umpire.at("b.1") == pytest.approx(point)

    def test_takes_the_nearer_of_two_points_that_fit(self, umpire):
        umpire.do("landmark pole 16,10", "place b 5 from a 5 from pole")
        assert umpire.at("b.1") == pytest.approx((13, 14))

    @pytest.mark.parametrize(("words", "cause"), [("5 from sw 5 from se", "No point"), ("5 from b", "itself")])
    def test_by_readings_that_cannot_be(self, umpire, words, cause):
        assert cause in umpire.refused(f"place b {words}")

    def test_shoulders_an_estimated_model_aside(self, umpire):
        umpire.do("add c trooper 13,15", "move c 5s", "place b 3e of a")
        assert (umpire.at("b.1"), apart(umpire, "b.1", "c.1") >= 1) == ((13, 10), True)

    def test_two_models_the_other_way_round(self, umpire):
        umpire.do("swap a b")
        assert (umpire.at("a.1"), umpire.at("b.1")) == ((20, 20), (10, 10))
        assert "two different models" in umpire.refused("swap a a")


class TestSync:
    @pytest.fixture
    def umpire(self):
        umpire = Umpire()
        umpire.do("add a squad 10,10", "add w1 warriors 40,10", "add w2 warriors 40,30")
        return umpire

    def middle(self, umpire, unit):
        places = [(model["x"], model["y"]) for model in umpire.state["models"] if model["unit"] == unit]
        return len(places), *(sum(parts) / len(places) for parts in zip(*places, strict=True))

    def test_asks_each_unit_s_count_and_place_and_keeps_the_score(self, umpire):
        untouched = self.middle(umpire, "w2")
        umpire.do("sync", "= 4 30,20", "= 0", "=")
        assert self.middle(umpire, "a") == pytest.approx((4, 30, 20))
        assert (self.middle(umpire, "w2"), "w1.1" in umpire.models, "a.1" in umpire.models) == (untouched, False, True)
        assert umpire.state["score"] == {"mi": 4 * 1, "bugs": 2 * 5}
        assert all(unit["activation"] == "ready" for unit in umpire.state["units"])

    def test_brings_back_those_that_were_not_lost_after_all(self, umpire):
        umpire.do("remove w1.1,w1.2 killed", "sync w1", "= 3")
        assert (self.middle(umpire, "w1")[0], umpire.state["score"]["mi"]) == (3, 1)

    def test_can_be_for_one_side_and_stop_early(self, umpire):
        umpire.do("sync bugs", "= 50,12", "= done")
        assert (self.middle(umpire, "w1"), umpire.question) == (pytest.approx((4, 50, 12)), None)

    @pytest.mark.parametrize(
        ("answer", "cause"), [("9", "never had more than 6"), ("lots", "not a count"), ("3 99,9", "off")]
    )
    def test_refuses_what_cannot_be(self, umpire, answer, cause):
        umpire.do("sync")
        assert cause in umpire.refused(f"= {answer}")

    def test_never_asks_about_a_hidden_unit(self):
        table = Table("hole h1 30,30", "swarm w1 8 2 10,10", "bury w1 h1", "add a squad 60,10", "sync", "=")
        assert table.question is None


def test_deck_clock_and_score_work_with_no_model_ever_moved():
    umpire, kills = Umpire("vip-hunt", dice="auto"), 0
    while not umpire.state["over"]:
        umpire.do("next")
        umpire.defaults()
        if warriors := [name for name, model in umpire.models.items() if model["profile"] == "warrior"]:
            kills += umpire.game.send(f"fire b.1 {warriors[0]} kill 1").ok
            umpire.defaults()
    items = {item["what"]: item["count"] for item in umpire.ask("score")["items"] if item["side"] == "mi"}
    assert (umpire.state["turn"], len(umpire.state["drawn"])) == (15, 14)
    assert items["Warrior killed"] >= kills > 5

"""Two games of Badlands that differ only in a secret look the same to the attacker, until a rule gives it away."""

import json

import pytest

from tests.rules.ogre.players import Table, scenario, side

USUAL = ("hvy", "3 inf", ["1206", "0101"])
SECRETS = {
    "the types": ("3 inf", "hwz", USUAL[2]),
    "the number of squads": ("inf", "2 inf", USUAL[2]),
    "the nukes' hexes": (*USUAL[:2], ["0505", "1204"]),
}
LOOKS = (
    *("state", "state u1", "state u1.2", "state u2.3", "state u1.hvy", "score", "owed", "forces", "briefing", "why"),
    *("sight u1 h1", "sight h1 u2", "odds h1 u1", "odds u1 h1", "odds h1 u2.2", "blast nuke 1106", "blast nuke n1"),
    *("blast cruise 1105", "overlay u1", "state n1"),
)
SET_UP = (
    "place u1 1103",
    "place u1 1007",
    "place u2 1104",
    "place u2.2 1102",
    "load u2 u1",
    "unload u1",
    "record u1 heavy 0",
)
MOVES = (
    *("move h1 1406", "move g1 to u1", "= pass", "move i1 to 1106", "= pass", "move o1 1204 1205", "= n3", "= pass"),
    *("move u1 1105", "drop u2 0909", "change u1 mk9", "surrender u1", "undo"),
)
TYPING = ("", "fire h1 ", "fire h1 u2.", "state u", "odds u1.", "detonate ", "= ")


def field(folder, first, second, nukes, name="trial"):
    combine = side("combine", "g1: gev @1405, h1: hvy @1306, i1: 3 inf @1305, o1: mk3 @1304", 'role = "attacker"')
    keys = (
        f"covered = true\nnukes-at = {nukes}\nnukes-west-of = 13\nallowance = {{ armour = 2, squads = 3, also = 'cp' }}"
    )
    paneurope = side("paneurope", f"cp: cp @0804, u1: {first} @1106, u2: {second} @1103", keys)
    return scenario(folder, f'map = "mesas"\n{combine}{paneurope}', name)


def twins(folder, secret, viewer):
    files = (field(folder, *each, name) for name, each in (("one", USUAL), ("two", SECRETS[secret])))
    return [Table(file, view=viewer).game for file in files]


def all_shown(game, line):
    reply = game.send(line)
    assert "fault of its own" not in reply.text, line
    return {
        "reply": json.dumps(reply.as_data()),
        "secret": reply.secret,
        "marks": reply.marks,
        "log": [(entry.text, entry.tone) for entry in game.log],
        "completions": [game.completions(typed) for typed in TYPING],
        "view": {name: value for name, value in vars(game.view).items() if name != "surface"},
        "map": game.view.surface.data(),
    }


def compare(games, lines):
    for line in lines:
        one, other = (all_shown(game, line) for game in games)
        for part in one:
            assert one[part] == other[part], f"{part} differs after {line}"


@pytest.mark.parametrize("viewer", ["combine", "public"])
@pytest.mark.parametrize("secret", SECRETS)
def test_the_attacker_cannot_tell_two_games_apart(tmp_path, secret, viewer):
    games = twins(tmp_path, secret, viewer)
    compare(games, (*LOOKS, *SET_UP, "next", *MOVES, *LOOKS))
    assert games[0].position.table.models["h1.1"].hex == "1406"


@pytest.mark.parametrize("secret", SECRETS)
def test_the_comparison_would_notice_because_the_defender_can_tell(tmp_path, secret):
    with pytest.raises(AssertionError, match="differs"):
        compare(twins(tmp_path, secret, "paneurope"), ["state"])


def test_the_nukes_stay_secret_after_the_covers_come_off(tmp_path):
    games = twins(tmp_path, "the nukes' hexes", "combine")
    compare(games, ("next", "next", "next", "next", "move u1 1105", "next", "next", "move g1 1204", "=", *LOOKS))
    assert games[0].position.table.turn == 2


def test_the_attacker_moves_first_and_the_covers_come_off_after_his_first_movement_phase():
    table = Table("badlands", "next", "move g1 2005", view="combine")
    assert set(table.units("paneurope").values()) == {"cp", None}
    assert "Uncovered: u1 in 0806 (" in table.said("next")
    assert set(table.units("paneurope").values()) == {"cp", "msl", "hwz", "inf"}


def test_a_unit_is_uncovered_on_contact(tmp_path):
    table = Table(field(tmp_path, *USUAL), "place o1 1105", "next", "ram o1 u1 d", view="combine")
    assert table.units("paneurope") == {"cp": "cp", "u1": "hvy", "u2": None}


def test_a_covered_unit_that_a_nuke_destroys_is_shown_so_that_all_have_the_same_score(tmp_path):
    table = Table(field(tmp_path, "hvy", "inf", ["1006", "0101"]), "next", view="public")
    assert "Uncovered: u1 in 1106 (1 heavy tank)" in table.said("detonate n1")
    assert table.score["paneurope"] == -6


def test_a_fault_under_the_covers_is_told_only_to_those_who_may_look():
    table = Table("badlands", "add u16 shvy 0303 for paneurope")
    assert "10 armour units, not 12" in table.refused("next")
    table.do("view public")
    assert "12" not in table.refused("next") + table.said("forces")
    table.do("view umpire", "next!", "view public")
    assert not any("12" in entry.text for entry in table.game.log)


def test_burying_and_changing_units_stay_out_of_the_players_log():
    table = Table("badlands", "bury n1 1205", "add u16 shvy 0303 for paneurope", "change u16 mhwz", "view combine")
    shown = "\n".join(entry.text for entry in table.game.log)
    assert not any(word in shown for word in ("1205", "shvy", "mhwz"))
    assert table.units("paneurope")["u16"] is None


def test_the_default_defenders_and_nukes_are_dealt_differently_in_each_game():
    one, other = (Table("badlands", seed=seed) for seed in (1, 2))
    assert one.units("paneurope") != other.units("paneurope")
    assert one.state["nukes"] != other.state["nukes"]

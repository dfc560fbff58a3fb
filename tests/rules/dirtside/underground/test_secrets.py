"""Two games that differ only in a secret look the same to the other side, until a rule gives it away."""

import json
import random

import pytest

from referee.game.secrecy import REFUSED
from tests.rules.dirtside.tables import Table
from tests.screens import on_screen, terminal

FIELD = (
    "add a squad 20,10",
    "add b nuke-squad 40,10",
    "add g engineers 30,8",
    "terrain woods circle 50,24 4",
    "swarm w1 6 2 2 24,24",
    "swarm w2 6 2 2 44,30",
    "hole h1 30,16",
    "hole h2 60,40",
    "hole h3 12,42",
    "tunnel h1 h2",
    "tunnel h2 h3",
    "swarm w3 12 4 4",
    "bury w3 h2",
    "add b1 brain 5,45",
    "bury b1 tun2",
    "mine 36,20",
    "objective 8,30 held bugs",
)
SECRETS = {
    "types": ["change w1.1,w1.2,w1.3,w1.4,w1.5 worker", "change w1.6,w1.7,w2.1,w2.2,w2.3 armed-warrior"],
    "a hole's place": ["place h3 22,44"],
    "another hole": ["hole h4 66,8", "tunnel h4 h2"],
    "a tunnel": ["tunnel h3 40,44"],
    "a buried unit's place": ["bury w3 h3"],
    "another buried unit": ["swarm w4 8 2", "add b2 brain 70,45", "bury b2 h3"],
    "a mine": ["place mine1 20,20", "mine 40,12"],
    "a nuke's carrier": ["arm w1"],
    "what markers are worth": ["objective o1 worth 77", "objective h2 worth 88", "objective b1 worth 99"],
    "a standing order": ["dig w3 e with 1", "next", "dig w3 stop"],
}
NAMES = (
    "a b g a.1 a.3 b.1 w1 w2 w3 w4 w1.2 w1.worker w2.armed w1.nuke w3.1 b1 b2 h1 h2 h3 h4 tun1 tun2 tun3 mine1 mine2 o1"
)
PLACES = "20,20 22,44 12,42 36,20 60,40 66,8 40,12 30,16 26,20"
LOOKS = (
    "state",
    "state {x}",
    "score",
    "owed",
    "forces",
    "options",
    "briefing",
    "why",
    "cohesion",
    "cohesion {x}",
    "sight {x} {y}",
    "sight a {p}",
    "odds {x} {y}",
    "odds {x} a with hel",
    "blast nuke {x}",
    "blast nuke {p}",
    "blast ortillery {x}",
    "rule holes",
)
ORDERS = (
    "move {own} {v}",
    "move {own} to {x}",
    "move {own} {p}",
    "move {own} {d}",
    "move {x} {v}",
    "fire {own} {x}",
    "fire {own} {x} kill 1",
    "assault {own} {x}",
    "charge {own} {x}",
    "enter {own}",
    "enter {own} {x}",
    "exit {own}",
    "nuke b {x}",
    "nuke b {p}",
    "ortillery a {p}",
    "demolish g {x}",
    "carry {own} {x}",
    "face {own} {x}",
    "hold {x}",
    "reserve {x}",
    "withdraw {own}",
    "place {x} {v}",
    "remove {x}",
    "revive {x}",
    "mark {x} damaged",
    "rotate {x} 20",
    "colour {x} grey",
    "roll 3d6",
    "scatter {p}",
    "pass",
    "next",
    "=",
    "=",
    "= {x}",
)
TYPING = ("", "fire a ", "move a to ", "sight a h", "state w", "odds w1.", "blast nuke ", "remove t", "= ")


def a_line(dice, patterns):
    names, way = NAMES.split(), dice.choice(["n", "ne", "e", "s", "w", "nw"])
    return dice.choice(patterns).format(
        x=dice.choice(names),
        y=dice.choice(names),
        own=dice.choice(["a", "b", "g", "a.2"]),
        p=dice.choice(PLACES.split()),
        v=f"{dice.randint(1, 9)}{way}",
        d=way,
    )


def twins(secret, viewer, **arguments):
    games = []
    for changes in ([line for line in SECRETS[secret] if line == "next"], SECRETS[secret]):
        table = Table(*FIELD, options={"opportunity-fire": "on"}, **arguments)
        table.do(*changes, f"view {viewer}")
        games.append(table.game)
    assert games[0].position.state != games[1].position.state
    return games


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
    }


def given_away(game):
    """All that the rules have shown of the Bugs' secrets so far."""
    state = game.position.table
    return (
        [(hole.name, hole.at, hole.entered and hole.worth) for hole in state.holes if hole.found],
        [(e.name, e.revealed and e.profile, e.seen and e.at) for e in state.models.values() if e.revealed or e.seen],
        [(marker.name, marker.worth) for marker in state.objectives if marker.holder == "mi"],
        [tunnel.explored for tunnel in state.tunnels if tunnel.explored],
    )


def compare(games, lines):
    """Returns how many lines were compared before a rule showed the difference."""
    for number, line in enumerate(lines):
        one, other = (all_shown(game, line) for game in games)
        if given_away(games[0]) != given_away(games[1]):
            return number
        for part in one:
            assert one[part] == other[part], f"{part} differs after {lines[: number + 1]}"
    return len(lines)


@pytest.mark.parametrize("dice", ["auto", "table"])
@pytest.mark.parametrize("secret", SECRETS)
def test_the_other_side_cannot_tell_two_games_apart(secret, dice):
    compared = 0
    for viewer in ("mi", "public"):
        chance = random.Random(f"{secret} {dice} {viewer}")
        lines = [a_line(chance, chance.choice([LOOKS, ORDERS])) for _ in range(50)]
        compared += compare(twins(secret, viewer, dice=dice), lines)
    assert compared >= 10


@pytest.mark.parametrize("secret", SECRETS)
def test_looking_never_gives_a_secret_away(secret):
    chance = random.Random(secret)
    assert compare(twins(secret, "mi"), [a_line(chance, LOOKS) for _ in range(60)]) == 60


@pytest.mark.parametrize("secret", SECRETS)
def test_the_comparison_would_notice_because_the_bugs_can_tell(secret):
    one, other = (game.position.state for game in twins(secret, "bugs"))
    ruleset = Table().game.ruleset
    assert ruleset.known_to(one, "bugs") != ruleset.known_to(other, "bugs")


@pytest.mark.parametrize("scenario", ["bug-hunt", "counterattack", "meeting-engagement", "attack-defence"])
def test_a_scenario_opens_the_same_whatever_its_network(scenario):
    games = [Table(*lines, game=scenario, view="mi").game for lines in ([], ["network random"])]
    assert games[0].position.state.tunnels != games[1].position.state.tunnels
    lines = ["state", "score", "forces", "owed", "sight a h1", "odds a w1", "remove tun1", "help dig"]
    assert compare(games, lines) == len(lines)


@on_screen
async def test_the_screens_are_the_same():
    screens = []
    for game in twins("another hole", "public", dice="auto"):
        async with terminal(game) as keyboard:
            await keyboard.enter("move a 3n", "=", "blast nuke 66,8", "layer below")
            below = keyboard.rows()
            await keyboard.enter("layer both", "sight a h4")
            screens.append((below, keyboard.rows()))
    assert screens[0] == screens[1]


def test_a_marker_s_worth_is_known_to_its_holder_alone():
    table = Table("objective 10,10 worth 77 held mi", "objective 40,10 worth 88 held bugs")
    known = {viewer: [o["worth"] for o in table.seen_by(viewer)["objectives"]] for viewer in ("mi", "bugs", "public")}
    assert known == {"mi": [77, None], "bugs": [None, 88], "public": [None, None]}
    for viewer, secret in (("bugs", "77"), ("mi", "88")):
        table.do(f"view {viewer}")
        assert secret not in " ".join(entry.text for entry in table.game.log)


class TestASecretOrder:
    @pytest.fixture
    def table(self):
        table = Table(*FIELD, dice="auto")
        table.do("view public")
        return table

    def test_needs_its_mark_to_name_what_is_hidden(self, table):
        assert "start the line with /" in table.refused("move w3 to h3")

    @pytest.mark.parametrize("line", ["/move w3 to h3", "dig w3 w", "hole h9 70,20", "/ remove mine1", "tunnel h1 h3"])
    def test_is_carried_out_and_says_nothing(self, table, line):
        before, log = table.game.position.state, table.game.log
        reply = table.do(line)
        assert (reply.text, reply.secret, reply.data, reply.marks) == ("Done in secret.", True, {}, [])
        assert table.game.position.state != before
        assert table.game.log == log

    def test_that_is_refused_keeps_its_cause_for_the_umpire(self, table):
        assert table.refused("/move w3 to h7") == REFUSED
        assert "h7" not in table.do("why").text
        assert "Nothing is called 'h7'" in table.do("view umpire", "why").text

    def test_shows_what_it_does_in_plain_sight(self, table):
        text = table.do("/bury w3 h1", "/exit w3 h1").text
        assert "15 of w3 come up h1" in text
        assert "wait below" not in text

    def test_is_undone_without_being_quoted(self, table):
        assert table.do("/move w3 to h3", "undo").text == "Undone: a secret command."

    @pytest.mark.parametrize("typed", ["/", "/m w3", "dig ", "m a 3n; hole 4", "add w9 wo", "add w9 armed w", "mine 3"])
    def test_is_masked_as_it_is_typed(self, table, typed):
        assert table.game.is_secret(typed)
        table.do("view umpire")
        assert not table.game.is_secret(typed)

    @pytest.mark.parametrize("typed", ["m a 3n", "add x squad", "di", "move w3 to h2"])
    def test_and_nothing_else_is(self, table, typed):
        assert not table.game.is_secret(typed)


def test_what_the_umpire_does_in_his_own_view_stays_out_of_the_public_log(tmp_path):
    table = Table(*FIELD, dice="auto", save=tmp_path / "game")
    table.do("rename h2 zanzibar", "rename w3 xanadu", "move xanadu to h3", "odds w1.armed a", "undo", "redo")
    table.do("sight a zanzibar", "move w1.worker 1n", "place zanzibar 61.5,40.5")
    table.game.close()
    table = Table(game=tmp_path / "game", seed=None, view="mi")
    shown = " ".join([*(e.text for e in table.game.log), *(table.do(line).text for line in ("why", "undo", "undo"))])
    assert [word for word in ("zanzibar", "xanadu", "worker", "armed", "61.5", "tun1", "mine") if word in shown] == []
    table.game.close()


def test_undoing_a_discovery_hides_the_hole_again_and_says_that_it_was_seen():
    table = Table("add a combat-suit 10,10", "hole h1 15,14", "view mi", "move a 20,10")
    assert "though the players have seen: h1" in table.do("undo").text
    assert table.state["holes"] == []


def test_sight_with_one_name_lists_only_bugs_on_the_surface():
    table = Table(game="bug-hunt")
    table.do("add x worker 22,9")
    assert table.ask("sight b") == {"seen": ["x.1"]}

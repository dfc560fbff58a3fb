"""Whatever is typed, the reply is a ruling or a refusal."""

import json

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.game.positions import CHANGES, DIRTSIDE_CHANGES, LOOKS, OGRE_CHANGES, Case, snapshot
from tests.umpire import Umpire

WORDS = """a a.1 a.nuke a.9 v v.1 w1 w2 t1 h1 woods w1,w2 to with facing roof moving kill stop miss k2 s1 at v pass
hit secret level named circle rect poly line rocks fence wall cliff hill bunker ship brain gun trooper warriors nuke
flame air mi bugs 0 1 -1 6 13 999999 1/0 ½ 0,0 72,48 10,10 12,12 20,10 -5,5 1000,1000 1,2,3 nan 0e 9e 999n 7@2h 13h
ne 3d6 d100 ! ; # = " , . ş İ \x00 \ud800""".split()  # noqa: SIM905
LINES = [
    *(case.line for case in CHANGES.values()),
    *LOOKS,
    "undo",
    "redo",
    "dice auto",
    "dice table",
    "view bugs",
]
LINES += [
    "=",
    "=",
    "= a",
    "= kill",
    "= 13 v 12",
    "= ne 7",
    "move w1 to a",
    "terrain rocks poly 14,5 16,5 15,15",
]

UNSHRUNK = settings(phases=[Phase.explicit, Phase.generate])
"""A failure names its line. Searching for a shorter game that fails would take minutes."""


@st.composite
def lines(draw, sound=tuple(LINES), noise=tuple(WORDS)):
    """A sound line with a few words changed gets further in than noise does."""
    words = draw(st.sampled_from(sound)).split()
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(1, len(words)))
        words[at : at + draw(st.integers(0, 1))] = [draw(st.sampled_from(noise))]
    return " ".join(words)


def send(umpire, line, bare):
    before = snapshot(umpire)
    umpire.game.completions(line)
    reply = umpire.game.send(line, bare_answers=bare)
    assert "fault of its own" not in reply.text, line
    json.dumps(reply.as_data(), allow_nan=False)
    assert reply.ok or (reply.text and snapshot(umpire) == before), line


def check_lines(umpire, typed, bare):
    for line in typed:
        send(umpire, line, bare)
    state = umpire.game.position.state
    assert type(state).model_validate_json(state.model_dump_json()) == state
    for _ in range(50):
        if umpire.question:
            send(umpire, "=", bare)
    assert umpire.question is None


@settings(UNSHRUNK, max_examples=100)
@given(st.lists(lines(), min_size=15, max_size=25), st.booleans())
def test_no_line_in_free_play_is_a_fault_or_a_dead_end(typed, bare):
    check_lines(Case("").umpire(), typed, bare)


DIRTSIDE_LINES = [*(case.line for case in DIRTSIDE_CHANGES.values()), *LOOKS, "undo", "=", "=", "view mi", "forces"]
DIRTSIDE_LINES += ["/move w2 to a", "move b n", "= w1 at 2", "= r3 y1 boom", "= hit 1", "rename h1 x", "remove tun1"]
DIRTSIDE_WORDS = [*WORDS[:60], "b", "e", "e.3", "b1", "w2", "w1.worker", "h2", "tun1", "mine1", "/", "hel"]
DIRTSIDE_WORDS += ["damage", "lose", "via", "travel", "below", "30,14"]


@settings(UNSHRUNK, max_examples=40)
@given(st.lists(lines(DIRTSIDE_LINES, DIRTSIDE_WORDS), min_size=15, max_size=25), st.booleans())
def test_no_line_above_or_below_ground_is_a_fault_or_a_dead_end(typed, bare):
    check_lines(DIRTSIDE_CHANGES["hold"].umpire(), typed, bare)


OGRE_LINES = [*(case.line for case in OGRE_CHANGES.values()), "undo", "=", "=", "= 5", "= auto", "set gev on", "state"]
OGRE_LINES += ["fire o1 i1 with all", "odds h1 o1.main", "sight h1 0404", "blast cruise o1", "move g1 to o1", "score"]
OGRE_WORDS = [*WORDS[:30], "o1", "o1.sec*2", "o1.treads", "h1", "g1", "i1.2", "b1", "c1", "0808", "0107", "9999", "3n"]
OGRE_WORDS += ["0808/0809", "0101-0303", "with", "missile", "off", "x", "swarm", "mk5", "for", "ogre", "!", "to"]


@settings(UNSHRUNK, max_examples=40)
@given(st.lists(lines(OGRE_LINES, OGRE_WORDS), min_size=15, max_size=25), st.booleans())
def test_no_line_on_hexes_is_a_fault_or_a_dead_end(typed, bare):
    check_lines(OGRE_CHANGES["end"].umpire(), typed, bare)


@settings(UNSHRUNK, max_examples=25)
@given(st.lists(lines() | st.sampled_from(["next", "="]), min_size=25, max_size=40), st.integers(0, 99))
def test_no_line_in_a_scenario_is_a_fault_or_a_dead_end(typed, seed):
    check_lines(Umpire("vip-hunt", seed=seed), typed, bare=False)


@given(st.sampled_from(["", "=", *CHANGES]), st.text(max_size=30), st.sampled_from([1, 130]))
def test_no_noise_is_a_fault(verb, noise, times):
    umpire = Umpire()
    umpire.do("scatter 5,5")
    send(umpire, f"{verb} {noise * times}", bare=True)

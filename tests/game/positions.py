"""Games in progress, and a way to reach every command from one of them."""

from typing import NamedTuple

from tests.umpire import Umpire

DUEL = ("add a commander 10,10", "add w1 warrior 18,10")
AMBUSH = ("add d trooper 20,10", "add e trooper 5,40", "add w1 warrior 36,16", "reserve d", "move w1 21,16")
"""Ends at the question of reserve fire, with the warrior 12" from d."""

_FIELD = (
    "add a nuke-squad 10,10 facing e",
    "add v vip 10,14",
    "add w1 warrior 20,10",
    "add w2 warrior 26,14",
    "add t1 tanker 10,22 facing s",
    "terrain woods circle 50,30 4",
    "hole h1 60,40 facing s",
)


class Case(NamedTuple):
    line: str
    before: tuple[str, ...] = ()
    scenario: str = ""

    def umpire(self, **arguments):
        umpire = Umpire(self.scenario or "shock-force-blank", **arguments)
        for line in self.before if self.scenario else (*_FIELD, *self.before):
            umpire.do(line)
            umpire.defaults()
        return umpire


CHANGES = {
    "next": Case("next", ("hold a",)),
    "move": Case("move a 5n"),
    "fire": Case("fire a w1"),
    "charge": Case("charge w1 a", ("reserve a",)),
    "reserve": Case("reserve a"),
    "nuke": Case("nuke a w2"),
    "flame": Case("flame t1 a"),
    "hold": Case("hold a"),
    "face": Case("face t1 nw"),
    "search": Case("search v", ("terrain bunker rect 30,30 38,36", "place v 34,33")),
    "board": Case("board v", ("add s ship 30,40", "place v 36,40")),
    "takeoff": Case("takeoff", ("add s ship 30,40", "place v 36,40", "board v")),
    "confused": Case("confused w1", ("add b brain 60,10", "remove b killed", "next")),
    "emerge": Case("emerge", ("dice auto", "set cards table", "next", "next; = vips; = stay"), "vip-hunt"),
    "join": Case("join v a"),
    "leave": Case("leave v.1", ("join v a", "next")),
    "lead": Case("lead a.3", ("remove a.commander",)),
    "initiative": Case("initiative bugs"),
    "scatter": Case("scatter 30,30"),
    "roll": Case("roll 3d6"),
    "add": Case("add w3 warriors 60,10"),
    "place": Case("place a 40,10"),
    "remove": Case("remove w1 killed"),
    "revive": Case("revive w1 22,10", ("remove w1 killed",)),
    "award": Case("award mi 10 Best last stand"),
    "set": Case("set rout-tests off"),
    "terrain": Case("terrain fence line 30,0 30,20"),
    "hole": Case("hole h1 sealed"),
    "landmark": Case("landmark lz 40,20 landing"),
    "madden": Case("madden p w1", ("add p psychic 10,30",)),
    "arrive": Case("arrive 20,20", ("dice auto", "set cards table", "next", "next; = psychic"), "retake-compound"),
    "table": Case("table 72 72"),
    "rotate": Case("rotate a 45"),
    "rename": Case("rename a alpha"),
    "title": Case("title a The Roughnecks"),
    "colour": Case("colour a purple"),
    "change": Case("change a.mg sniper"),
    "note": Case("note Lunch"),
}
"""One use of each command that changes the game."""

LOOKS = [
    "sight a w1",
    "odds a w1",
    "blast nuke w2",
    "cohesion",
    "state",
    "score",
    "owed",
    "rule cover",
    "options",
    "briefing",
    "why",
    "help",
    "save",
]


def snapshot(umpire):
    """Everything that the game goes on from. As text, so that the order of keys counts too."""
    position = umpire.game.position
    return (
        position.state.model_dump_json(),
        position.table.model_dump_json(),
        umpire.question,
        umpire.game.dice,
    )

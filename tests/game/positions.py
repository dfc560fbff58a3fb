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
    "losses": Case("losses 1 w1, 2 a"),
    "strike": Case("strike air a"),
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
    "instead": Case("instead sniper", ("flame t1 a kill 1",)),
    "award": Case("award mi 10 Best last stand"),
    "set": Case("set rout-tests off"),
    "terrain": Case("terrain fence line 30,0 30,20"),
    "hole": Case("hole h1 sealed"),
    "landmark": Case("landmark lz 40,20 landing"),
    "madden": Case("madden p w1", ("add p psychic 10,30",)),
    "arrive": Case("arrive 20,20", ("dice auto", "set cards table", "next", "next; = psychic"), "retake-compound"),
    "table": Case("table 72 72"),
    "alter": Case("alter copse 5", ("terrain woods circle 40,40 3 named copse",)),
    "rotate": Case("rotate a 45"),
    "rename": Case("rename a alpha"),
    "title": Case("title a The Roughnecks"),
    "colour": Case("colour a purple"),
    "change": Case("change a.mg sniper"),
    "swap": Case("swap a.1 a.3"),
    "sync": Case("sync a; = 4 30,30"),
    "note": Case("note Lunch"),
    "burrow": Case("burrow b", ("add b brain 60,35",)),
    "draw": Case("draw", ("next",), "vip-hunt"),
    "redraw": Case("redraw air 30,20", ("next", "stack nothing", "draw"), "vip-hunt"),
    "stack": Case("stack air", (), "vip-hunt"),
    "deployment": Case("deployment mi east"),
    "entry": Case("entry west", (), "vip-hunt"),
    "vip-hole": Case("vip-hole h2", (), "vip-hunt"),
    "refuge": Case("refuge lz", (), "vip-hunt"),
    "base": Case("base woods"),
    "mark": Case("mark a reserve"),
    "unmark": Case("unmark a reserve", ("reserve a",)),
    "give": Case("give v rifle"),
    "take": Case("take a nuke"),
}
"""One use of each command that changes a game of Shock Force."""

_NEST = (
    "set opportunity-fire off",
    "add a nuke-squad 10,10",
    "add b squad 30,10",
    "add e mounted-engineers 50,10",
    "swarm w1 6 2 2 10,18",
    "hole h1 30,14",
    "hole h2 30,40",
    "tunnel h1 h2",
    "swarm w2 8 2",
    "bury w2 h2",
    "add b1 brain 14,14",
    "mine 50,14",
)


def _dirtside(line, *before):
    return Case(line, (*_NEST, *before), "dirtside-blank")


DIRTSIDE_CHANGES = {
    case.line.split()[0]: case
    for case in [
        _dirtside("next", "dig w2 e", "next"),
        _dirtside("move b 6n", "set opportunity-fire on"),
        _dirtside("close b", "place b.1 30,2"),
        _dirtside("face a w1"),
        _dirtside("enter b h1"),
        _dirtside("exit w2"),
        _dirtside("withdraw b", "place b 30,4"),
        _dirtside("fire a w1"),
        _dirtside("charge w1 a"),
        _dirtside("assault a w1"),
        _dirtside("reserve a"),
        _dirtside("hold a"),
        Case("pass", ("next",), "bug-hunt"),
        _dirtside("nuke a 10,22 kill 8"),
        _dirtside("ortillery a w1"),
        _dirtside("detonate mine1"),
        _dirtside("dig w2 e"),
        _dirtside("open w2", "bury w2 tun1"),
        _dirtside("demolish e h1", "place e 34,15"),
        _dirtside("douse e fire", "terrain fire rect 44,8 56,12"),
        _dirtside("raze b building", "terrain building rect 28,12 32,13"),
        _dirtside("posture b hull-down", "terrain hill circle 30,8 6"),
        _dirtside("discharge b", "set smoke-dischargers on"),
        _dirtside("wind ne", "terrain fire circle 60,8 1"),
        _dirtside("load e"),
        _dirtside("unload e", "load e", "next"),
        _dirtside("carry a b1"),
        _dirtside("release b1", "carry a b1"),
        _dirtside("rally b", "mark a headquarters", "mark b shaken"),
        _dirtside("regroup b a", "place b 17,10"),
        _dirtside("drop b 50,30"),
        _dirtside("end"),
        _dirtside("direct w1"),
        _dirtside("assign w1 b2", "add b2 brain 60,40"),
        _dirtside("instead leader", "fire w1 a kill 1"),
        _dirtside("strike nuke w1"),
        _dirtside("give b pack"),
        _dirtside("take a nuke"),
        _dirtside("record missions 1"),
        _dirtside("incoming 40,30", "dice table", "nuke a 20,20; = pass"),
        _dirtside("baseline mi west"),
        _dirtside("attacker bugs"),
        Case("arrival drop", (), "bug-hunt"),
        _dirtside("mark a.2 damaged"),
        _dirtside("unmark a.2 damaged", "mark a.2 damaged"),
        _dirtside("swarm w3 12 8 60,30"),
        _dirtside("tunnel h2 50,40"),
        _dirtside("bury w1 tun1"),
        _dirtside("unearth w2"),
        _dirtside("mine 20,30"),
        _dirtside("arm w1"),
        _dirtside("objective 40,30"),
        _dirtside("reveal h2"),
        _dirtside("network random"),
        _dirtside("scatter 30,30"),
        _dirtside("place h2 40,40"),
        _dirtside("remove b1 killed"),
    ]
}
_HEXES = (
    "add o1 mk3 0810",
    "add h1 hvy 0808",
    "add g1 gev 0709",
    "add i1 platoon 0909",
    "add c1 crawler 0102",
    "add b1 boat for defence",
)


def _ogre(line, *before):
    return Case(line, (*_HEXES, *before), "ogre-blank")


OGRE_CHANGES = {
    case.line.split()[0]: case
    for case in [
        Case("next", ("next",), "diversion"),
        _ogre("move h1 0807 0806"),
        _ogre("hold h1"),
        _ogre("ram o1 h1"),
        _ogre("leave o1", "place o1 0821"),
        _ogre("fire h1,g1 o1"),
        _ogre("launch c1 0812"),
        _ogre("drop i2 0404", "add i2 platoon"),
        _ogre("load i1 b1", "place b1 0908"),
        _ogre("unload i1", "place b1 0908", "load i1 b1", "next"),
        _ogre("land b1 0404"),
        _ogre("lift b1", "place b1 0404"),
        Case("surrender h1", ("next",), "exercise-t"),
        Case("join", (), "exercise-t"),
        _ogre("detonate n1", "bury n1 0810 for defence"),
        _ogre("bury n1 0810 for defence"),
        _ogre("end"),
        _ogre("add m1 msl 0404"),
        _ogre("place i1.2 0404"),
        _ogre("remove h1 killed"),
        _ogre("revive h1", "remove h1"),
        _ogre("change i1.1 hwt"),
        _ogre("record o1 treads 12"),
        _ogre("mark h1 disabled"),
        _ogre("unmark h1 stuck", "mark h1 stuck"),
        _ogre("give o1 missile", "take o1 missile"),
        _ogre("take o1 main"),
        _ogre("lose i1 squad"),
        _ogre("strike nuke 0809"),
        _ogre("seats defence ogre tarantuloids"),
        _ogre("clock 0404 1"),
        _ogre("arrange ogre enters north"),
        Case("phase fire", ("next",), "ogre-mk3"),
        Case("waves red 1", (), "exercise-t"),
        _ogre("terrain ridge 0808 n ne"),
        _ogre("height 1 0101-0303"),
        _ogre("map 20 14 even"),
        Case("set gev on", (), "exercise-t"),
    ]
}
CASES = CHANGES | {
    f"{ruleset} {verb}": case
    for ruleset, changes in (("dirtside", DIRTSIDE_CHANGES), ("ogre", OGRE_CHANGES))
    for verb, case in changes.items()
}

LOOKS = [
    "sight a w1",
    "odds a w1",
    "blast nuke w2",
    "cohesion",
    "split a.2",
    "card",
    "deck",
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

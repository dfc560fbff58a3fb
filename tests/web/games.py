"""Games with secrets and with hostile names, for the tests of both pages and sheets."""

import json

from tests.umpire import Umpire

NEST = (
    "add a squad 20,10",
    "swarm w1 6 2 2 24,40",
    "/hole zzhole 60,40",
    "/hole zzpit 12,42",
    "/tunnel zzhole zzpit",
    "/swarm zzswarm 4 2",
    "/bury zzswarm zzhole",
    "/title zzswarm zztitle",
    "/mine 66,20",
    "/rename mine1 zzmine",
    "/objective 8,30 held bugs",
    "/objective o1 worth 77",
    "note secret zznote",
)
"""For the blank Dirtside table. Every secret's name starts with zz."""
OTHER_SECRETS = (
    "/change w1.1,w1.2,w1.3,w1.4,w1.5 worker",
    "/change w1.6,w1.7 armed-warrior",
    "/place zzpit 22,44",
    "/tunnel zzpit 40,46",
    "/bury zzswarm zzpit",
    "/mine 40,30",
    "/objective o1 worth 88",
    "note secret zzother",
)
OPEN_PLAY = ("move a 2n", "next", "move w1 2e", "note Lunch", "undo", "next", "move a 2e")
BUGS_KNOW = ("zzhole", "zzpit", "zzswarm", "zztitle", "zzmine", "tun1", "o1=77")

BRIEFED = {"mi": "Intelligence expects few bugs", "bugs": "valuable minds", "umpire": "Do not tell the bug player"}
"""Words from each of VIP Hunt's briefings."""


def nest(*more, **arguments):
    umpire = Umpire("dirtside-blank", dice="auto", options={"opportunity-fire": "off"}, **arguments)
    umpire.do(*NEST, *more)
    return umpire


def hostile(where):
    return f"""{where}"'></svg></title><img src=x onerror=ran=1>"""


HOSTILE_SCRIPT = "</style></script><script>ran=1</script> &amp; [/] ş″ " + "W" * 150
PLANTED = "img, iframe, [onerror]"


def hostile_game(folder):
    """Saved as hostile.referee, with markup in every text that a user can write."""
    texts = {name: json.dumps(hostile(name)) for name in ("title", "summary", "credit", "briefing", "side", "rule")}
    scenario = folder / "hostile.toml"
    scenario.write_text(
        f"""
        ruleset = "shock-force"
        title = {texts["title"]}
        summary = {texts["summary"]}
        credit = {texts["credit"]}
        free-play = true
        briefings.mi = {texts["briefing"]}
        house-rules.sides.mi.title = {texts["side"]}
        house-rules.rules.cover.text = {texts["rule"]}
        """,
        encoding="utf-8",
    )
    umpire = Umpire(scenario, save=folder / "hostile.referee")
    umpire.do("add a squad 10,10", "terrain woods circle 30,30 4", f"title a {hostile('unit').replace(chr(34), '')}")
    umpire.do("remove a.2 killed", f'note "{HOSTILE_SCRIPT}"')
    return umpire

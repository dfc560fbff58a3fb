"""The words that Dirtside adds to commands."""

import re
from collections.abc import Mapping

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party, Place, find_party
from referee.engine.play import AnyPlay
from referee.mechanics.declared_results import Declared, Outcomes, Tally
from referee.rules.dirtside.state import DirtPlay, Element

Who = Party[Element]
Target = Party[Element] | Place


def weapon_names(play: DirtPlay) -> list[str]:
    weapons = play.book.weapons
    return list(dict.fromkeys([*(role for weapon in weapons.values() for role in weapon.roles), *weapons]))


def _read_weapon(play: DirtPlay, text: str) -> str:
    """The book writes HEL/2 and GMS/L."""
    name, known = slug(text.replace("/", "-")), dict.fromkeys(weapon_names(play))
    name = name if name in known else re.sub("-[l0-9]$", "", name)
    require(name, known, "weapon")
    return name


WEAPON = Slot("a weapon (hel, gms)", rf"{NAME}(?:/\w)?", _read_weapon, lambda view: view.words["weapon"])
FAILED = "failed"
"""In a result that also gives its confidence tests, this tally names the units that failed."""
BREAK_OFF = ("break off", "stop")
_ORDER_WORDS = ("by", "directed", "fail", "fails", "harass", "hef", "open")
_UNITS = rf"(?!(?:{'|'.join(_ORDER_WORDS)}|at|moving|shots|with)\b){NAME}(?:,\s*{NAME})*"
_TESTS = rf"(?:all\s+)?pass|all\s+fail|fail(?:\s+{_UNITS})?"


def failed_units(play: AnyPlay, text: str) -> tuple[str, ...] | None:
    """Reads `all pass`, `all fail`, or `fail a,b` or `a fails` when the rest pass. None for anything else."""
    some = rf"((?!all |rest ){NAME}(?:[\s,]+{NAME})*?) (pass|fail)(?:e?s|ed)?\b[\s,]*"
    if re.fullmatch(rf"(?:{some})+(?:rest pass)?", text):
        failing = (names for names, outcome in re.findall(some, text) if outcome == "fail")
        names = ",".join(" ".join(failing).replace(",", " ").split())
        text = f"fail {names}" if names else "pass"
    if not re.fullmatch(_TESTS, text):
        return None
    if text.endswith("pass") and not text.startswith("fail"):
        return ()
    named = text.partition("fail")[2].replace(",", " ").split()
    return tuple(find_party(play, name).models[0].unit for name in named) or tuple(play.public.units)


class _OutcomesAndTests(Outcomes):
    """A result may end with the confidence tests that follow it: `kill 2 all pass`."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        super().__init__(spellings, _ORDER_WORDS)
        self._with_tests = rf"({self.pattern})(?:[\s,]+({_TESTS}))?"
        self.pattern = rf"(?:{self.pattern})(?:[\s,]+(?:{_TESTS}))?"

    def read(self, play: AnyPlay, text: str) -> Declared:
        parts = re.fullmatch(self._with_tests, text)
        assert parts
        failed = failed_units(play, parts[2] or "")
        return {**super().read(play, parts[1]), **({} if failed is None else {FAILED: Tally(named=failed)})}


OUTCOMES = _OutcomesAndTests(
    {
        "kill": "kill(?:s|ed)?",
        "damage": "damage[sd]?",
        "stop": "stop(?:s|ped)?|immobili[sz]e[sd]?",
        "jam": "jam(?:s|med)?|down",
        "lose": "los[et]",
    }
)
WORDS = {"WEAPON": WEAPON, "RESULT": OUTCOMES.slot()}
PREVIEWS = {"fire": "odds {words}", "nuke": "blast nuke {target}", "ortillery": "blast ortillery {target}"}

EXAMPLES = {
    "add": ("add f squad 30,3", "add w1 swarm 30,40", "add e engineer 10,10"),
    "terrain": ("terrain woods circle 9,9 4", "terrain hill rect 40,10 52,20", "terrain river line 0,20 72,26"),
    "hole": ("hole h6 40,36", "hole h1 sealed"),
    "change": ("change a.1 nuke-suit", "change w1.4 armed-warrior"),
    "award": ("award mi 2 Best last stand", "award bugs -1"),
    "set": ("set hel-band medium",),
    "rule": ("rule chits", "rule digging", "rule"),
}

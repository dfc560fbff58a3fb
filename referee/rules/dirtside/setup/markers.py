"""The markers and items that the umpire can correct."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.forces import stand_clear
from referee.mechanics.markers import Counter, Marker, change_units, marker_commands, on_models, on_units
from referee.rules.dirtside.state import LEVELS, DirtPlay, Element
from referee.rules.dirtside.units.elements import baseline_point, is_bug, with_role


def _off_table(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
    if len(with_role(play, elements, "brain")) < len(elements):
        raise Refusal("Only a Brain can be off the table. Use remove for anything else.")
    for brain in (element for element in elements if element.off_table != on):
        edge = baseline_point(play, play.side(brain), brain.at)
        stand_clear(play, [play.change(brain, off_table=on, below=False, tunnel="", carrier="", at=edge)])


def _grade(**changes: object) -> Marker:
    """A level of confidence or a quality, which only another can replace."""

    def switch(play: DirtPlay, elements: Sequence[Element], on: bool) -> None:
        if not on:
            raise Refusal(f"A unit is always at some level and quality. Use mark to give {elements[0].unit} another.")
        if any(is_bug(play, element) for element in elements):
            raise Refusal("Bugs have no confidence, and all share one quality. Change that with set bug-quality.")
        change_units(play, elements, **changes)

    return Marker(switch)


_MARKERS: dict[str, Marker | Counter] = {
    "damaged": on_models("damaged"),
    "immobilised": Marker(on_models("immobilised").switch, spellings=("immobilized",)),
    "systems-down": on_models("systems_down"),
    "dug-in": on_models("dug_in"),
    "revealed": on_models("revealed"),
    "off-table": Marker(_off_table),
    "under-fire": on_units("under_fire"),
    "headquarters": on_units("headquarters"),
    **{level: _grade(confidence=number) for number, level in enumerate(LEVELS)},
    "regular": _grade(quality="regular"),
    "veteran": _grade(quality="veteran"),
    "leadership": Counter(lambda play, elements, number: change_units(play, elements, leadership=number), 1, 3),
}
_ABOUT = """For elements: damaged, immobilised, systems-down, dug-in, revealed, and off-table for a Brain. For units:
under-fire, headquarters, a level of confidence, regular or veteran, or leadership 1 to 3."""

COMMANDS = marker_commands(_MARKERS, _ABOUT, "a.2 damaged", "b shaken", "a veteran", "a leadership 1", "e dug-in")

"""A saved game as one viewer saw it. A step that showed him nothing is not there, and is not counted."""

from dataclasses import dataclass
from typing import Any

from referee.common import collector
from referee.common.wording import printable
from referee.engine.audience import may_see
from referee.engine.explanations import explain_rulings
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Mark, Ruling
from referee.engine.state import State
from referee.engine.viewing import view_for
from referee.engine.views import View
from referee.saves.timeline import Step, Timeline


@dataclass(frozen=True)
class Scene:
    ruleset: AnyRuleset
    viewer: str
    state: State[Any]
    """The whole of it, secrets and all. Show only the view."""
    steps_done: int = 0
    """The hidden ones too, so this is not for showing either."""
    order: str = ""
    entries: tuple[Entry, ...] = ()

    @property
    def view(self) -> View:
        return view_for(self.ruleset.known_to(self.state, self.viewer), self.ruleset, self.viewer)

    @property
    def text(self) -> str:
        return "\n".join(entry.text for entry in self.entries)

    @property
    def _rulings(self) -> list[Ruling]:
        return [entry.ruling for entry in self.entries if entry.ruling]

    @property
    def marks(self) -> list[Mark]:
        return [mark for ruling in self._rulings for mark in ruling.marks]

    @property
    def why(self) -> str:
        """Empty if there is no working to show."""
        worked = [r for r in self._rulings if r.rules or r.rolls or r.measurements or r.modifiers]
        return printable(explain_rulings(self.ruleset.book, worked, self.viewer))


def _order(step: Step, viewer: str) -> str:
    order = step.record.order
    return printable(order["text"]) if order and may_see(viewer, order["audience"]) else ""


def _shows_a_change(before: Scene, after: Scene) -> bool:
    known_to, viewer = before.ruleset.known_to, before.viewer
    if known_to(before.state, viewer) == known_to(after.state, viewer):
        return False
    old, new = before.view, after.view
    return (old.as_data(), old.markers) != (new.as_data(), new.markers)


@collector.not_collecting()
def scenes_of(timeline: Timeline, viewer: str) -> list[Scene]:
    """The first is the table before any step."""
    scenes = [Scene(timeline.ruleset, viewer, timeline.opening)]
    for number, step in enumerate(timeline.steps, start=1):
        heard = tuple(entry for entry in step.entries if may_see(viewer, entry.audience))
        scene = Scene(timeline.ruleset, viewer, step.state, number, _order(step, viewer), heard)
        if heard or scene.order or _shows_a_change(scenes[-1], scene):
            scenes.append(scene)
    return scenes

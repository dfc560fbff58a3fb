"""Workers that have hold of a human."""

from referee.engine.rulings import Ruling, mark
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import announce, in_sight, reveal
from referee.rules.dirtside.underground.network import by_tunnel_spot, in_contact_below
from referee.rules.dirtside.units.elements import humans, role, with_role


def _workers_on(play: DirtPlay, element: Element, buried: list[Element]) -> list[Element]:
    if element.layer == "below":
        groups = [
            group
            for tunnel_spot, group in by_tunnel_spot(buried).items()
            if in_contact_below(play, element.tunnel_spot, tunnel_spot)
        ]
        # Always showing the first worker would show that those numbered before it are warriors.
        return [next((w for w in g if w.revealed), None) or play.streams.shuffled(g, "secret")[0] for g in groups]
    if element.layer != "surface":
        return []
    base, gap = play.base(element), play.book.rules.worker_contact.gap
    near = (play.state.models[other.name] for other in play.crowd.around(base.at, base.radius + gap + 2e-6))
    return [other for other in near if role(play, other) == "worker"]


def is_still_held(play: DirtPlay, element: Element) -> bool:
    """Whether a worker still touches it on the surface. `held` stays set for the whole of a move away."""
    return element.held and any(worker.revealed for worker in _workers_on(play, element, []))


def _near_a_change(play: DirtPlay, before: DirtState) -> list[Element]:
    """The humans who are below, or near to where anything has changed. The rest are held just as they were."""
    was, now = before.models, play.state.models
    changed = [each for name, e in now.items() if e is not was.get(name) for each in (e, was.get(name, e))]
    widest = max(kind.base for kind in play.book.profiles.values()) + play.book.rules.worker_contact.gap
    squares = {(e.at.x // widest, e.at.y // widest) for e in changed}
    near = {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return [e for e in humans(play) if e.below or (e.at.x // widest, e.at.y // widest) in near]


def note_contacts(play: DirtPlay, before: DirtState | None = None) -> None:
    """A worker gives itself away as soon as it takes hold, so that nothing afterwards turns on a secret."""
    everyone, seized = _near_a_change(play, before) if before and before.turn else humans(play), []
    below = any(element.below for element in everyone)
    buried = with_role(play, (e for e in play.state.on_table() if e.layer == "below"), "worker") if below else []
    for element in everyone:
        kind = play.book.profiles[element.profile]
        workers = _workers_on(play, element, buried) if kind.role == "suit" or kind.infantry else []
        reveal(play, workers)
        if bool(workers) != element.held:
            play.change(element, held=bool(workers))
            seized += [element] if workers else []
    if seized:
        verdict = f"Held by workers: {in_sight(play, seized)}."
        marks = tuple(mark("victim", element.at) for element in seized)
        announce(play, Ruling(verdict=verdict, rules=("worker-contact",), marks=marks), tone="warning")

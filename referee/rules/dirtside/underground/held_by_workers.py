"""Workers that have hold of a human."""

from referee.engine.rulings import Ruling, mark
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.knowledge import announce, in_sight, reveal
from referee.rules.dirtside.underground.network import by_tunnel_spot, in_contact_below
from referee.rules.dirtside.units.elements import humans, on_layer, profile, role, with_role


def _can_be_held(play: DirtPlay, element: Element) -> bool:
    kind = play.book.profiles[element.profile]
    return kind.role == "suit" or kind.infantry


def _holders_below(play: DirtPlay, buried: list[Element]) -> dict[str, Element]:
    """The worker that has hold of each human in a tunnel. Each can touch only one, and only in the front rank."""
    holders: dict[str, Element] = {}
    if not buried:
        return holders
    workers = by_tunnel_spot(with_role(play, on_layer(play.state.on_table(), "below"), "worker"))
    for here, group in by_tunnel_spot(buried).items():
        near = [there for there in workers if in_contact_below(play, here, there)]
        ranked = sorted(group, key=lambda element: (not element.held, profile(play, element).commands))
        for element in ranked[: play.book.rules.tunnel_fights.humans]:
            if free := [worker for there in near for worker in workers[there] if worker not in holders.values()]:
                # Always showing the first worker would show that those numbered before it are warriors.
                known = next((worker for worker in free if worker.revealed), None)
                holders[element.name] = known or play.streams.shuffled(free, "secret")[0]
    return holders


def _workers_on(play: DirtPlay, element: Element) -> list[Element]:
    if element.layer != "surface":
        return []
    base, gap = play.base(element), play.book.rules.worker_contact.gap
    near = (play.state.models[other.name] for other in play.crowd.around(base.at, base.radius + gap + 2e-6))
    return [other for other in near if role(play, other) == "worker"]


def is_still_held(play: DirtPlay, element: Element) -> bool:
    """Whether a worker still touches it on the surface. `held` stays set for the whole of a move away."""
    return element.held and any(worker.revealed for worker in _workers_on(play, element))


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
    holders = _holders_below(play, [e for e in on_layer(everyone, "below") if _can_be_held(play, e)])
    for element in everyone:
        if element.name in holders:
            workers = [holders[element.name]]
        else:
            workers = _workers_on(play, element) if _can_be_held(play, element) else []
        reveal(play, workers)
        if bool(workers) != element.held:
            play.change(element, held=bool(workers))
            seized += [element] if workers else []
    if seized:
        verdict = f"Held by workers: {in_sight(play, seized)}."
        marks = tuple(mark("victim", element.at) for element in seized)
        announce(play, Ruling(verdict=verdict, rules=("worker-contact",), marks=marks), tone="warning")

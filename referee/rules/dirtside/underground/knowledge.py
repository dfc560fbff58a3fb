"""Who knows what. The game as a side knows it is built field by field, so a new field is secret until listed."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence

from referee.common.memo import by_identity, each_by_identity
from referee.common.wording import agreeing, natural
from referee.engine import speech
from referee.engine.audience import PUBLIC
from referee.engine.rulings import Ruling, Tone
from referee.geometry.points import Point
from referee.rules.dirtside.book import BUGS, DirtBook
from referee.rules.dirtside.scenario import BugHole, Objective
from referee.rules.dirtside.state import DirtPlay, DirtState, Element, Force, Tunnel

# Blanks, on which what is known is filled in.
_BLANK_ELEMENT = Element.model_construct(name="", unit="", profile="", at=Point(0, 0))
_BLANK_UNIT = Force.model_construct(side="", colour="grey")
_BLANK_STATE = DirtState.model_construct(width=0, depth=0)


def is_seen(state: DirtState, element: Element) -> bool:
    return _is_in_plain_sight(element) or state.units[element.unit].side != BUGS


def _is_in_plain_sight(element: Element) -> bool:
    return element.seen or not (element.below or element.off_table)


def audience_for(play: DirtPlay, elements: Iterable[Element]) -> str:
    """Who may hear of what these do."""
    return PUBLIC if all(is_seen(play.state, element) for element in elements) else BUGS


def announce(play: DirtPlay, news: str | Ruling, about: Iterable[Element] = (), tone: Tone = "plain") -> None:
    """Says it to all who can see these elements, even if the order itself was secret."""
    if isinstance(news, Ruling):
        play.rule(news, tone, audience_for(play, about))
    else:
        play.say(news, tone, audience_for(play, about))


def announce_first(play: DirtPlay, news: str | Ruling, about: Iterable[Element] = (), tone: Tone = "plain") -> None:
    """An outcome that the table must act on, which goes ahead of the detail."""
    speech.announce(play, news, tone, audience_for(play, about))


def in_sight(play: DirtPlay, elements: Element | Iterable[Element]) -> str:
    """Points them out by what all can see, even during a secret order."""
    return speech.pointed_out(play, elements, PUBLIC)


def in_turn(play: DirtPlay, elements: Sequence[Element]) -> str:
    """As `in_sight`, for dice or chits that go to them one after another. It says their order, if that is not plain."""
    names, known = [element.name for element in elements], play.public.models
    kinds = {(element.unit, known.get(element.name, element).profile) for element in elements}
    is_by_number = names == sorted(set(names), key=natural)
    if len(set(names)) == 1 or (is_by_number and len(kinds) == 1):
        return in_sight(play, elements)
    return f"{in_sight(play, elements)}, in the order {'of their numbers' if is_by_number else ' '.join(names)}"


def with_verb(name: str, singular: str, plural: str) -> str:
    """A title such as Engineers takes the plural, as a list of figures does."""
    is_plural_title = re.fullmatch(r"[A-Z][\w ]*[^su]s(?: \([\w-]+\))?", name)
    return f"{name} {plural}" if is_plural_title else agreeing(name, singular, plural)


def unit_does(play: DirtPlay, unit: str, singular: str, plural: str) -> str:
    return with_verb(speech.unit_named(play, unit), singular, plural)


def is_found_going_down(play: DirtPlay) -> bool:
    """Whether a hole is, when bugs go down it in sight."""
    return _is_on(play, "found-going-down", by_rule=play.book.rules.holes.found_going_down)


def is_shown_when_dead(play: DirtPlay) -> bool:
    """Whether a bug's type is."""
    return _is_on(play, "shown-when-dead", by_rule=play.book.rules.bug_types.shown_when_dead)


def _is_on(play: DirtPlay, option: str, *, by_rule: bool) -> bool:
    return {"on": True, "off": False}.get(play.state.options[option], by_rule)


def reveal(play: DirtPlay, elements: Iterable[Element]) -> None:
    """Shows the types of those that are in sight."""
    for element in map(play.latest, elements):
        if play.book.profiles[element.profile].looks_like and not element.revealed and is_seen(play.state, element):
            play.change(element, revealed=True)


def known_to(book: DirtBook, state: DirtState, viewer: str) -> DirtState:
    objectives = tuple(_objective(marker, viewer, over=bool(state.result)) for marker in state.objectives)
    return state.but(objectives=objectives) if viewer == BUGS else _known_to_humans(book, state, objectives)


def _known_to_humans(book: DirtBook, state: DirtState, objectives: tuple[Objective, ...]) -> DirtState:
    over = bool(state.result)
    scored = {e.name for e in state.models.values() if e.worth and e.fate and e.fate.credit} if over else set()
    models = _models(book, state, scored)
    present = {element.unit for element in models.values()}
    holes = tuple(_hole(hole, over=over) for hole in state.holes if hole.found)
    buried = [e for e in state.models.values() if e.worth and not (e.fate or e.off_table)]
    hidden = [
        *(e.at for e in buried if e.name not in models),
        *(h.at for h in state.holes if h.worth and not h.found),
    ]
    unknown = [*(e.worth for e in buried), *(hole.worth for hole in state.holes if not hole.found)]
    return _BLANK_STATE.but(
        turn=state.turn,
        result=state.result,
        width=state.width,
        depth=state.depth,
        terrain=state.terrain,
        landmarks=state.landmarks,
        awards=state.awards,
        options=state.options,
        up=state.up,
        chooser=state.chooser,
        strikes=state.strikes,
        heard=state.heard,
        terms=state.terms,
        leaderless=state.leaderless,
        bug_nukes=state.bug_nukes,
        missions=state.missions,
        wind=state.wind,
        no_offensives=state.no_offensives,
        models=models,
        units={name: _unit(unit) for name, unit in state.units.items() if name in present},
        active=tuple(name for name in state.active if name in models),
        lost_by_count=tuple(name for name in state.lost_by_count if name in models),
        holes=holes,
        traffic={hole.name: state.traffic[hole.name] for hole in holes if hole.name in state.traffic},
        tunnels=tuple(filter(None, map(_explored, state.tunnels))),
        objectives=objectives,
        face_down=tuple(sorted(set(hidden))) if state.options["markers"] == "shown" else (),
        hidden_points=sum(unknown) if over else 0,
    )


def _models(book: DirtBook, state: DirtState, also: Collection[str]) -> dict[str, Element]:
    bugs = frozenset(name for name, unit in state.units.items() if unit.side == BUGS)
    known = _as_humans_know(book, bugs, frozenset(also))(state.models.values())
    return {name: element for name, element in zip(state.models, known, strict=True) if element is not None}


@by_identity(8)
def _as_humans_know(
    book: DirtBook, bugs: frozenset[str], also: frozenset[str]
) -> Callable[[Collection[Element]], list[Element | None]]:
    """Gives None for each that is out of sight. Rules ask after nearly every change that they make."""

    def known(element: Element) -> Element | None:
        if _is_in_plain_sight(element) or element.unit not in bugs or element.name in also:
            kind = book.profiles[element.profile]
            return _bug(element, kind.looks_like) if kind.side == BUGS else element
        return None

    return each_by_identity(known)


def _bug(element: Element, looks_like: str | None) -> Element:
    disguise = None if element.revealed else looks_like
    return _BLANK_ELEMENT.but(
        name=element.name,
        unit=element.unit,
        profile=disguise or element.profile,
        at=element.at,
        facing=element.facing,
        error=element.error,
        fate=element.fate,
        activated=element.activated,
        below=element.below,
        tunnel=element.tunnel,
        carrier=element.carrier,
        revealed=element.revealed,
        seen=element.seen,
        spent=element.spent,
        moved=element.moved,
        acted=element.acted and not disguise,
        steady=element.steady and not disguise,
        travelling=element.travelling,
        damaged=element.damaged,
        immobilised=element.immobilised,
        systems_down=element.systems_down,
        may_hurry=element.may_hurry and not disguise,
        dug_in=element.dug_in,
        hull_down=element.hull_down,
        turret_down=element.turret_down,
        smoke_laid=element.smoke_laid,
        worth=element.worth if element.fate and element.fate.credit else 0,
    )


@by_identity(1024)
def _unit(unit: Force) -> Force:
    if unit.side != BUGS:
        return unit
    return _BLANK_UNIT.but(
        side=unit.side,
        title=unit.title,
        colour=unit.colour,
        under_fire=unit.under_fire,
        overloaded=unit.overloaded,
        waiting=unit.waiting,
    )


def _hole(hole: BugHole, *, over: bool) -> BugHole:
    return BugHole.model_construct(
        name=hole.name,
        at=hole.at,
        open=hole.open,
        found=True,
        dug=hole.dug,
        entered=hole.entered,
        holder=hole.holder,
        worth=hole.worth if hole.entered or over else 0,
    )


def _explored(tunnel: Tunnel) -> Tunnel | None:
    if not tunnel.explored:
        return None
    start, end = (tunnel.at.toward(tunnel.to, along) for along in tunnel.explored)
    # Sorted, so that the direction in which it was dug stays secret.
    start, end = sorted([start, end])
    return Tunnel.model_construct(name=tunnel.name, at=start, to=end, explored=(0, start.distance(end)))


def _objective(marker: Objective, viewer: str, *, over: bool) -> Objective:
    known = over or viewer in (marker.holder, *marker.seen_by)
    return marker if known else marker.but(worth=0)

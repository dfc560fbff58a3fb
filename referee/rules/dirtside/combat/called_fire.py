"""Calling down a nuke or ortillery: the aim point, the spotter, and the wait for it to land."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.common.errors import Refusal
from referee.engine.commands.names import Place, on_the_table
from referee.engine.rulings import Mark, Ruling, rolled
from referee.geometry.points import Point, within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.sighting import block, blocked, spot
from referee.rules.dirtside.morale.confidence import roll_to_beat
from referee.rules.dirtside.state import DirtPlay, Element, Strike
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import force, is_exposed, profile
from referee.rules.dirtside.vocabulary import Target


def aim_point(play: DirtPlay, target: Target, radius: float) -> Point:
    """At a unit, the element that has most of the others round it."""
    if isinstance(target, Place):
        return on_the_table(play, target.at)
    places = [element.at for element in target.models if is_exposed(play, element)]
    if not places:
        raise Refusal(
            f"{target.name} is not on the surface, and no attack goes through a hole. Name a point or a hole."
        )
    return max(places, key=lambda at: (sum(within(at.distance(o), radius) for o in places), -at.distance(target.at)))


def choose_spotter(
    play: DirtPlay, own: Sequence[Element], others: Sequence[Element], at: Point, *, lenient: bool
) -> Element:
    """The first command suit that can see the point."""
    spotters = [e for e in (*own, *others) if profile(play, e).commands and e.layer == "surface"]
    if not spotters:
        raise Refusal("Only a command suit on the surface can spot. Name its squad.")
    blocks = [block(play, play.base(spotter), spot(play, str(at), at)) for spotter in spotters]
    if all(blocks) and blocks[0] and not lenient:
        play.breach(f"No spotter can see {at}. From {spotters[0].name} it is {blocked(blocks[0])}.", "spotting")
    return next((spotter for spotter, by in zip(spotters, blocks, strict=True) if not by), spotters[0])


def call_gets_through(play: DirtPlay, spotter: Element, what: str, needs: int) -> bool:
    pool = Pool(1, play.book.rules.spotting.dice[force(play, spotter).leadership - 1])
    throw = roll_to_beat(play, f"{spotter.name} calls {what}", pool, needs - 1)
    outcome = "it gets through" if throw.total >= needs else "it fails"
    ruling = Ruling(
        verdict=f"{spotter.name}, the spotter, calls {what}: rolled {throw.total}, needing {needs}, so {outcome}.",
        rules=("spotting",),
        rolls=(rolled("The call", pool, throw),),
    )
    announce(play, ruling, tone="plain" if throw.total >= needs else "warning")
    return throw.total >= needs


def is_delayed(play: DirtPlay, declared: Declared | None) -> bool:
    """Fire whose result is declared has already landed."""
    return not declared and play.state.options["called-fire"] != "at-once"


def mark_the_aim(play: DirtPlay, strike: Strike, marks: Sequence[Mark]) -> None:
    play.update(strikes=(*play.state.strikes, strike))
    verdict = f"Mark {strike.at}. The Bugs have one activation, and then next brings it down."
    announce(play, Ruling(verdict=verdict, marks=tuple(marks)))

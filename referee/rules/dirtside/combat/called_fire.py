"""Calling down a nuke or ortillery: the aim point, the spotter, and the wait for it to land."""

from collections.abc import Sequence

from referee.chance.dice import Pool, Throw
from referee.common.errors import Refusal
from referee.engine.commands.names import Place, on_the_table
from referee.engine.rulings import Mark, Ruling
from referee.geometry.points import Point, within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.combat.declared_results import or_result
from referee.rules.dirtside.combat.sighting import block, blocked, spot
from referee.rules.dirtside.state import DirtPlay, Element, Strike
from referee.rules.dirtside.underground.knowledge import announce, announce_first, in_sight
from referee.rules.dirtside.units.elements import force, is_exposed, profile
from referee.rules.dirtside.units.rolls import shown, to_beat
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


def make_the_call(play: DirtPlay, spotter: Element, what: str, needs: int) -> bool | Declared:
    """Whether it gets through. The table may give the result of the fire instead."""
    pool, who = Pool(1, play.book.rules.spotting.dice[force(play, spotter).leadership - 1]), in_sight(play, spotter)
    question = to_beat(play, spotter.unit, f"{spotter.name} calls {what}", f"{who} calls {what}", pool, needs - 1)
    throw = play.ask(or_result(play, question, "Or give its result, if it has already landed.", "miss"))
    if not isinstance(throw, Throw):
        return throw
    gets_through = throw.total >= needs
    score = f"rolled {throw.total}, needing {needs}" if throw.faces else "as declared"
    ruling = Ruling(
        verdict=f"The call for {what} {'gets through' if gets_through else 'fails'}: {score}. The spotter is {who}.",
        rules=("spotting",),
        rolls=shown("The call", pool, throw),
    )
    announce(play, ruling, tone="plain" if gets_through else "warning")
    return gets_through


def is_delayed(play: DirtPlay, declared: Declared | None) -> bool:
    """Fire whose result is declared has already landed."""
    return not declared and play.state.options["called-fire"] != "at-once"


def mark_the_aim(play: DirtPlay, strike: Strike, marks: Sequence[Mark]) -> None:
    play.update(strikes=(*play.state.strikes, strike))
    verdict = f"Mark {strike.at}. The Bugs have one activation, and then next brings it down."
    announce_first(play, Ruling(verdict=verdict, marks=tuple(marks)))

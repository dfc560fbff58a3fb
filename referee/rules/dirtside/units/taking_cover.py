"""How a vehicle makes itself hard to hit: hull down, turret down, or behind smoke."""

from collections.abc import Callable

from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.rulings import Ruling
from referee.geometry.points import Point, within
from referee.rules.dirtside.combat.sighting import footing
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_act, name_and_verb, take_action
from referee.rules.dirtside.underground.knowledge import announce, announce_first
from referee.rules.dirtside.units.elements import on_layer, profile
from referee.rules.dirtside.vocabulary import Who

_POSTURES = ("hull-down", "turret-down", "up")
_POSTURE = Slot("hull-down, turret-down or up", "|".join(_POSTURES), words=lambda view: _POSTURES)


def _vehicles(play: DirtPlay, who: Who) -> list[Element]:
    vehicles = [element for element in on_layer(activate(play, who), "surface") if not profile(play, element).infantry]
    if not vehicles:
        raise Refusal(f"{who.name} has no vehicle, suit or bug on the surface. Name another unit.")
    return vehicles


def has_ground_to_use(play: DirtPlay, at: Point) -> bool:
    cover, reach = footing(play.ground, at).cover, play.book.rules.postures.reach
    hills = (feature for feature in play.ground.joined if feature.kind.raised)
    is_by_a_crest = any(within(hill.shape.distance(at), reach) for hill in hills)
    return is_by_a_crest or bool(cover and cover.kind.sight == "screen")


def _able_to_go_down(play: DirtPlay, elements: list[Element], name: str, *, turret: bool) -> list[Element]:
    """If there are none, that is a breach."""
    hindrances: dict[str, Callable[[Element], bool]] = {
        "systems down": lambda element: element.systems_down,
        "no hill, wood or town to shelter behind": lambda element: not has_ground_to_use(play, element.at),
        "taken a combat action, and cannot go turret down this turn": lambda element: turret and element.acted,
    }
    for why, hindered in hindrances.items():
        if not (able := [element for element in elements if not hindered(element)]):
            play.breach(f"{agreeing(name, 'has', 'have')} {why}.", "postures")
        elements = able or elements
    return elements


@command(
    Kind.ORDER,
    "posture WHO POSTURE",
    examples=["posture a hull-down", "posture a turret-down", "posture a up"],
    slots={"POSTURE": _POSTURE},
)
def posture(play: DirtPlay, who: Who, posture: str) -> None:
    """Go hull down or turret down by a hill, a wood or a town, or come up again. It is free, in the unit's activation.

    Turret down, it cannot fire its guns or missiles. Any move ends either. `mark` sets them with no checks.
    """
    vehicles = _vehicles(play, who)
    able = vehicles if posture == "up" else _able_to_go_down(play, vehicles, who.name, turret=posture == "turret-down")
    play.change_all(able, hull_down=posture == "hull-down", turret_down=posture == "turret-down")
    verdict = (
        f"{name_and_verb(play, able, 'is', 'are')} {'up again' if posture == 'up' else posture.replace('-', ' ')}."
    )
    announce_first(play, Ruling(verdict=verdict, rules=("postures",)))
    if rest := [element for element in vehicles if element not in able]:
        announce(play, f"{name_and_verb(play, rest, 'is', 'are')} unable to.")


@command(Kind.ORDER, "discharge WHO", examples=["discharge a"])
def discharge(play: DirtPlay, who: Who) -> None:
    """Fire smoke dischargers, as a combat action. It needs `set smoke-dischargers on`.

    The puff stops HELs and missiles from the front, and puts other fire one band further off. It lasts to the end of
    the element's next activation, or until it moves.
    """
    if play.state.options["smoke-dischargers"] == "off":
        play.breach("Smoke dischargers are not in play.", "smoke-dischargers", cure="Type set smoke-dischargers on")
    layers = free_to_act(play, _vehicles(play, who), who.name)
    take_action(play, layers)
    play.change_all(layers, smoke_laid=play.state.turn)
    verdict = f"{name_and_verb(play, layers, 'is', 'are')} behind smoke. Put a puff just ahead of each."
    announce_first(play, Ruling(verdict=verdict, rules=("smoke-dischargers",)))


COMMANDS = [posture, discharge]

"""Following through after winning a close assault, which is an option."""

from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling
from referee.engine.speech import unit_named
from referee.rules.dirtside.combat.assault_rounds import Fight
from referee.rules.dirtside.morale.confidence import reaction_test
from referee.rules.dirtside.state import NEW_TURN, DirtPlay
from referee.rules.dirtside.underground.knowledge import announce, unit_does
from referee.rules.dirtside.units.elements import change_unit


def offer_follow_through(play: DirtPlay, fight: Fight) -> None:
    rule, won = play.book.rules.close_assault, fight.defender_is_destroyed or fight.defender in fight.fallen_back
    if play.state.options["follow-through"] == "off" or not won:
        return
    threat = rule.follow_destroyed if fight.defender_is_destroyed else rule.follow_withdrawn
    for unit in fight.attacking:
        if play.state.units[unit].followed_through or not _wants_to(play, unit, threat):
            continue
        change_unit(play, unit, followed_through=True)
        if reaction_test(play, unit, {"following through": threat}, "it does not follow through"):
            elements = play.state.on_table(unit)
            play.change_all(elements, **{**NEW_TURN, "activated": True})
            follows = unit_does(play, unit, "follows", "follow")
            verdict = (
                f"{follows} through: activate again at once, across the position and toward the nearest objective."
            )
            announce(play, Ruling(verdict=verdict, rules=("close-assault",)), elements)


def _wants_to(play: DirtPlay, unit: str, threat: int) -> bool:
    text = f"Follow through with {unit_named(play, unit)}? It takes a reaction test at +{threat}."
    side = play.state.units[unit].side
    return play.ask(choice_question(text, {"yes": True, "no": False}, "no", owner=side, optional=True))

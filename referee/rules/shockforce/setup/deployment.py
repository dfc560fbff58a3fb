"""From a scenario's file to the opening table: checking the names in it, and making up the decks."""

from referee.chance.decks import Deck
from referee.common.faults import Faults, KeyPath
from referee.engine.book import require
from referee.engine.forces import squad_of
from referee.rules.shockforce.state import ShockPlay

_ARRIVALS = ("tanker", "mech", "psychic")


def prepare(play: ShockPlay, faults: Faults) -> None:
    scenario, book, plan = play.scenario, play.book, play.scenario.reinforcements
    for number, item in enumerate(scenario.items):
        with faults.at("items", number):
            require(item, book.items, "item")
    for section in ("deployment", "scoring"):
        for side in getattr(scenario, section):
            with faults.at(section, side):
                require(side, book.sides, "side")
    profiles: dict[KeyPath, str] = {("reinforcements", key): getattr(plan, key) for key in _ARRIVALS}
    profiles[("ship",)] = scenario.ship
    squads: dict[KeyPath, str] = {("reinforcements", "squad"): plan.squad}
    for side, scoring in scenario.scoring.items():
        profiles |= {("scoring", side, *path): path[-1] for path in scoring.profiles_named()}
    if scenario.scouts:
        squads["scouts", "squad"] = scenario.scouts.squad
    if vips := scenario.vips:
        profiles["vips", "brain"] = vips.brain
        squads |= {("vips", "squad"): vips.squad, ("vips", "pursuers"): vips.pursuers}
    elif "vips" in scenario.cards:
        faults.add("The deck has a vips card. Add a [vips] section, with a hole and a refuge.", "events")
    for path, name in profiles.items():
        with faults.at(*path):
            require(name, book.profiles, "profile")
    for path, name in squads.items():
        with faults.at(*path):
            squad_of(play, name)
    play.update(events=Deck(sections=scenario.events), items=Deck(sections=(scenario.items,)))

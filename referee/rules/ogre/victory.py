"""When a game ends, and who has won."""

from collections.abc import Mapping

from referee.common.wording import listed
from referee.engine.activations import require_game_on
from referee.engine.audience import PUBLIC
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title
from referee.engine.rulings import Measurement, Ruling
from referee.engine.viewing import score_totals
from referee.rules.ogre.scenario import Tally, Test
from referee.rules.ogre.scoring import tallies
from referee.rules.ogre.state import Battle
from referee.rules.ogre.terms import terms
from referee.rules.ogre.waves import is_playing


def _holds(test: Test, counts: Mapping[Tally, int]) -> bool:
    enough = all(counts[name] >= least for name, least in test.at_least.items())
    return enough and all(counts[name] <= most for name, most in test.at_most.items())


def check_for_the_end(battle: Battle) -> None:
    scenario, state = terms(battle), battle.state
    if not state.turn or state.result:
        return
    if scenario.ends and any(_holds(test, tallies(battle)) for test in scenario.ends):
        end_game(battle)
    elif scenario.exercise and sum(is_playing(battle, side) for side in state.seats) <= (len(state.seats) > 1):
        end_game(battle, "No two players are left")


def placings(battle: Battle) -> list[tuple[int, str, int]]:
    """Each side's place, name and points. Those who tie share a place."""
    totals = score_totals(battle)
    order = sorted(totals, key=lambda side: -totals[side])
    return [(1 + sum(other > totals[side] for other in totals.values()), side, totals[side]) for side in order]


def end_game(battle: Battle, cause: str = "") -> None:
    levels, counts = terms(battle).victory.values(), tallies(battle)
    named = dict.fromkeys(name for level in levels for name in (*level.at_least, *level.at_most))
    if levels:
        level = next((level for level in levels if _holds(level, counts)), None)
        result, winner = (
            f"{level.title if level else 'Undecided: no victory condition is met'}.",
            level and level.winner,
        )
    else:
        places = placings(battle)
        first = [side for place, side, _ in places if place == 1]
        table = ", ".join(f"{place}. {side_title(battle, side)} {points}" for place, side, points in places)
        names = listed(side_title(battle, side) for side in first)
        result, winner = f"{names} {'tie' if first[1:] else 'wins'}: {table}.", None if first[1:] else first[0]
    battle.update(result=result, winner=winner or "")
    measured = tuple(
        Measurement(what=name.replace("-", " ").capitalize(), value=counts[name], unit="") for name in named
    )
    verdict = f"{cause}. {result}" if cause else result
    battle.rule(
        Ruling(verdict=verdict, rules=("victory" if levels else "points",), measurements=measured), "heading", PUBLIC
    )


@command(Kind.ORDER, "end")
def end(battle: Battle) -> None:
    """Stop the game by agreement, and judge it as it stands."""
    require_game_on(battle)
    end_game(battle, "The game is stopped")

"""When a game ends, and who has won."""

from collections.abc import Mapping

from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title
from referee.engine.rulings import Measurement, Ruling
from referee.engine.speech import announce
from referee.engine.viewing import score_totals
from referee.mechanics.turns import declare_result, require_game_on
from referee.rules.ogre.combat.damage import destroy
from referee.rules.ogre.exercise_t.waves import is_playing
from referee.rules.ogre.scenario import Tally, Test
from referee.rules.ogre.scoring import tallies, tally_title
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import ESCAPED, OgrePlay
from referee.rules.ogre.units.pieces import is_boat


def _holds(test: Test, counts: Mapping[Tally, int]) -> bool:
    enough = all(counts[name] >= least for name, least in test.at_least.items())
    return enough and all(counts[name] <= most for name, most in test.at_most.items())


def check_for_the_end(play: OgrePlay) -> None:
    scenario, state = played_scenario(play), play.state
    if not state.turn or state.result:
        return
    counts = tallies(play) if scenario.ends else {}
    if met := [test for test in scenario.ends if _holds(test, counts)]:
        end_game(play, _cause(met[0]))
    elif scenario.exercise and sum(is_playing(play, side) for side in state.seats) < min(len(state.seats), 2):
        end_game(play, "No two players are left")


def _standings(play: OgrePlay) -> list[tuple[int, str, int]]:
    """Each side's place, name and points. Those who tie share a place."""
    totals = score_totals(play)
    order = sorted(totals, key=lambda side: -totals[side])
    return [(1 + sum(other > totals[side] for other in totals.values()), side, totals[side]) for side in order]


def _by_levels(play: OgrePlay) -> tuple[Ruling, str]:
    """The result, and the winner if there is one."""
    levels, counts = played_scenario(play).victory.values(), tallies(play)
    level = next((level for level in levels if _holds(level, counts)), None)
    named = dict.fromkeys(name for each in levels for name in (*each.at_least, *each.at_most))
    measured = tuple(Measurement(what=tally_title(name), value=counts[name], unit="") for name in named)
    result = f"{level.title}." if level else "Undecided: no victory condition is met."
    return Ruling(verdict=result, rules=("victory",), measurements=measured), (level and level.winner) or ""


def _by_points(play: OgrePlay) -> tuple[Ruling, str]:
    places = _standings(play)
    first = [side for place, side, _ in places if place == 1]
    names = listed(side_title(play, side) for side in first)
    table = " · ".join(f"{place}. {side_title(play, side)}, {points} VP" for place, side, points in places)
    tied = len(first) > 1
    return Ruling(verdict=f"{names} {'tie' if tied else 'wins'}: {table}.", rules=("points",)), "" if tied else first[0]


def _forfeit_the_boats(play: OgrePlay) -> None:
    """Under must-land, so that a side cannot make itself safe by keeping its boats away."""
    boats = {piece.name for piece in play.state.models.values() if is_boat(play, piece)}
    fleet = [piece for piece in play.state.models.values() if piece.name in boats or piece.carrier in boats]
    if away := [piece for piece in fleet if (piece.fate.how == ESCAPED if piece.fate else not piece.hex)]:
        enemy = next((side for side in play.state.seats if side != play.side(away[0])), "")
        verdict = f"Not on the map, and so counted as destroyed: {listed(dict.fromkeys(p.unit for p in away))}."
        destroy(play, away, enemy)
        announce(play, Ruling(verdict=verdict, rules=("victory",)), "loss")


def _cause(test: Test) -> str:
    gone = {"attackers": "No attacker", "ogres": "No Ogre", "defenders": "No defender", "posts": "No command post"}
    return next((f"{gone[name]} is left" for name, most in test.at_most.items() if name in gone and not most), "")


def end_game(play: OgrePlay, cause: str = "") -> None:
    if is_on(play, "must-land"):
        _forfeit_the_boats(play)
    ruling, winner = _by_levels(play) if played_scenario(play).victory else _by_points(play)
    play.update(winner=winner)
    declare_result(play, ruling, cause)


@command(Kind.ORDER, "end", deliberate=True)
def end(play: OgrePlay) -> None:
    """Stop the game by agreement, and judge it as it stands."""
    require_game_on(play)
    end_game(play, "The game is stopped")

"""Fires, the smoke that runs from them, and the wind."""

from referee.chance.dice import Pool
from referee.engine.builtin.layout import lay_terrain, replace_fixture, touches_table
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Ruling, mark, rolled
from referee.geometry.notation import compass, inches
from referee.geometry.points import Point
from referee.geometry.terrain import Feature, Terrain
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.state import DirtPlay, DirtState
from referee.rules.dirtside.underground.knowledge import announce, announce_first

_CLOCK = Pool(1, 12)


def features_at(play: DirtPlay, at: Point) -> list[Feature]:
    ground = play.ground
    return [feature for feature in ground.everything.at(at) if ground.holds(at) and feature.shape.contains(at)]


def is_alight(play: DirtPlay, at: Point) -> bool:
    return any(kind_of(feature).burning for feature in features_at(play, at))


def start_fire(play: DirtPlay, at: Point) -> None:
    """Nothing happens unless something there can burn, and is not burning already."""
    fuel = [feature for feature in features_at(play, at) if kind_of(feature).flammable]
    if fuel and not is_alight(play, at):
        fire = lay_terrain(play, Terrain(kind="fire", circle=at, radius=play.book.rules.fires.radius))
        verdict = f"Fire in {fuel[0].name}: mark it at {at}. It is named {fire.name}."
        announce_first(play, Ruling(verdict=verdict, rules=("fires",), marks=(mark("victim", at),)))


def _smoking(play: DirtPlay, state: DirtState) -> list[Terrain]:
    return [piece for piece in state.terrain if play.book.terrain[piece.kind].smoke]


def _smoke_name(fire: Terrain) -> str:
    return f"smoke-of-{fire.name}"


def follow_fires(play: DirtPlay, before: DirtState) -> None:
    """Smoke comes, goes and moves with its fire, and swings with the wind. Otherwise it stays as the umpire left it."""
    was, now = _smoking(play, before), _smoking(play, play.state)
    if now and play.state.wind is None:
        _roll_the_wind(play)
    wind = play.state.wind
    unchanged = [fire for fire in now if fire in was and wind == before.wind]
    stale = {_smoke_name(fire) for fire in (*was, *now) if fire not in unchanged}
    for piece in play.state.terrain:
        if piece.kind == "smoke" and piece.name in stale:
            replace_fixture(play, piece.name, None)
    for fire in now:
        if fire not in unchanged and wind is not None:
            _lay_smoke(play, fire, wind)


def _roll_the_wind(play: DirtPlay) -> None:
    throw = play.streams.roll(_CLOCK, "wind")
    play.update(wind=throw.total % 12 * 30.0)
    verdict = f"The wind blows toward {throw.total} o'clock, with north as 12. If the table rolled another, type wind."
    announce(play, Ruling(verdict=verdict, rules=("fires",), rolls=(rolled("Wind", _CLOCK, throw),)))


def _lay_smoke(play: DirtPlay, fire: Terrain, wind: float) -> None:
    length, half = play.book.terrain[fire.kind].smoke, play.book.rules.fires.smoke_width / 2
    if not (feature := play.ground.named(fire.name)):
        return
    middle = feature.shape.middle
    # It starts where the wind leaves the fire.
    spans = feature.shape.spans(middle, middle.step(wind, play.state.width + play.state.depth))
    start = middle.step(wind, spans[-1][1] if spans else 0)
    end = start.step(wind, length)
    corners = [point.step(wind + turn, half) for point, turn in ((start, -90), (end, -90), (end, 90), (start, 90))]
    smoke = Terrain(
        name=_smoke_name(fire), kind="smoke", poly=tuple(Point(round(x, 3), round(y, 3)) for x, y in corners)
    )
    if touches_table(play, smoke):
        lay_terrain(play, smoke)
        verdict = f"Lay {inches(length)} of smoke from {fire.name}, running {compass(wind)} to {end}."
        announce_first(play, Ruling(verdict=verdict, rules=("fires",), marks=(mark("path", start, end),)))


@command(Kind.CORRECTION, "wind toward:DIR", examples=["wind ne"])
def wind(play: DirtPlay, toward: float) -> None:
    """Say which way the wind carries smoke. The smoke of any fires swings round with it.

    Unless it has been given, the program rolls it at the first fire.
    """
    play.update(wind=toward)
    play.say(f"The wind carries smoke {compass(toward)}.")

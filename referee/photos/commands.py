"""The commands for pictures. The umpire's page sends these too."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.builtin import hex_layout
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, spare_name
from referee.engine.commands.rights import LAPTOP
from referee.engine.play import AnyPlay
from referee.engine.rulings import Entry, Ruling, mark
from referee.engine.state import Model
from referee.engine.views import xy
from referee.game.executor import Executor
from referee.game.game import Game
from referee.geometry.notation import inches
from referee.geometry.points import Point
from referee.photos import tracing
from referee.photos.album import Album, Photo, Shelf
from referee.photos.camera import Pin, Pixel
from referee.photos.catching_up import Sighting, catch_up
from referee.photos.corrections import apply, one_step, send
from referee.photos.pictures import read_picture
from referee.photos.pins import FEWEST_PINS, lack, with_pin
from referee.photos.slots import WORDS
from referee.photos.survey import Survey, level_height

_POOR_FIT = 1.0
_FOOT = 1.0
"""A pin may be this far inside a hill's outline, as that is only rough."""


def add_photos(game: Game) -> None:
    game.extras[Shelf] = Shelf(game)
    on_hexes = game.ruleset.surface_type.counters
    game.learn([photo, photos, pin, unpin, spot, trace_hexes if on_hexes else trace])


def _shelf(executor: Executor) -> Shelf:
    shelf: Shelf = executor.extras[Shelf]
    return shelf


def _album(executor: Executor) -> Album:
    return _shelf(executor).album_for(executor)


def _survey(executor: Executor) -> Survey:
    play = executor.looking()
    return Survey(_album(executor).in_hand.fit(), play.ground, level_height(play))


@command(Kind.GAME, "photo FILE", examples=["photo Pictures/table.jpg"], slots=WORDS, by=LAPTOP)
def photo(executor: Executor, file: str) -> None:
    """Take up a new picture of the table, with no pins.

    A copy without its metadata is kept beside the save. The umpire's page does all of this by tapping.
    """
    picture = read_picture(file)
    _shelf(executor).keep_later(executor, album := _album(executor).with_new(picture), picture)
    executor.data |= {"width": picture.width, "height": picture.height}
    executor.tell(f"Picture {album.in_hand.number} is {picture.width} by {picture.height} pixels. {lack(())}")


@command(Kind.GAME, "photos [number:N]", examples=["photos", "photos 1"])
def photos(executor: Executor, number: int | None = None) -> None:
    """List this game's pictures, or go back to one. Each keeps its own pins."""
    album = _album(executor)
    kept = {each.number: each for each in sorted(album.photos, key=lambda each: each.number)}
    if number is not None:
        if number not in kept:
            raise Refusal(f"There is no picture {number}. This game has {listed(map(str, kept))}.")
        _shelf(executor).keep_later(executor, album := album.holding(kept[number]))
    lines = [
        f"Picture {each.number}: {counted(len(each.pins), 'pin')}{', in hand' if each is album.in_hand else ''}."
        for each in kept.values()
    ]
    executor.data["photos"] = list(kept)
    executor.tell("\n".join(lines) or "This game has no pictures.")


@command(Kind.GAME, "pin pixel:PX,PY POINT", examples=["pin 410,2630 0,0", "pin 3105,880 ne"], slots=WORDS)
def pin(executor: Executor, pixel: Pixel, point: Point) -> None:
    """Say that a pixel of the picture is this point of the table. Four or more, far apart, fix the picture.

    Pixels count from the top left of the upright picture. The point may be a corner, a hex's middle, or something
    on the map, but not a hilltop. Pinning a point again moves its pin.
    """
    play, held = executor.looking(), _album(executor).in_hand
    around = (point.step(bearing, _FOOT) for bearing in range(0, 360, 45))
    if all(play.ground.holds(near) and play.ground.ground_level(near) for near in around):
        raise Refusal(f"{point} is on high ground, and a pin must be on the tabletop. Choose another point.")
    _repin(executor, held, with_pin(held.frame, held.pins, Pin(pixel, point)), f"Pinned {_name(play, point)}.")


@command(Kind.GAME, "unpin [POINT]", examples=["unpin", "unpin ne"], slots=WORDS)
def unpin(executor: Executor, point: Point | None = None) -> None:
    """Take out the pin for a point, or else the latest. Pins are no part of the game, so `undo` leaves them."""
    play, held = executor.looking(), _album(executor).in_hand
    found = [each for each in held.pins if point is None or str(each.point) == str(point)]
    if not found:
        raise Refusal(f"There is no such pin. The picture has {listed(_name(play, p.point) for p in held.pins)}.")
    pins = tuple(each for each in held.pins if each is not found[-1])
    _repin(executor, held, pins, f"Unpinned {_name(play, found[-1].point)}.")


def _name(play: AnyPlay, point: Point) -> str:
    return play.ruleset.surface(play.state).name(point)


def _repin(executor: Executor, held: Photo, pins: tuple[Pin, ...], done: str) -> None:
    held = held.but(pins=pins)
    _shelf(executor).keep_later(executor, _album(executor).holding(held))
    executor.data["pins"] = len(pins)
    try:
        misfit = held.fit().misfit
    except Refusal as refusal:
        executor.tell(f"{done} {lack(pins) or refusal}")
        return
    if len(pins) == FEWEST_PINS:
        executor.tell(f"{done} The picture is fixed to the table. A fifth pin would check it.")
        return
    executor.data["misfit"] = round(misfit, 2)
    if misfit > _POOR_FIT:
        executor.tell(f"{done} The pins disagree by {inches(misfit)}. Move the wrong one, or unpin it.", "warning")
    else:
        executor.tell(f"{done} The pins agree to {inches(misfit)}.")


@command(
    Kind.GAME,
    "spot pixels:PX,PY...",
    "spot WHO pixels:PX,PY... [whole]",
    "spot sightings:SIGHTING...",
    examples=["spot 1500,1200", "spot a 900,1410 955,1420 1010,1385", "spot a 950,1400 whole w1 2200,1300 w1 killed"],
    slots=WORDS,
)
def spot(
    executor: Executor,
    pixels: Sequence[Pixel] = (),
    who: Party[Model] | None = None,
    whole: bool = False,
    sightings: Sequence[Sighting] = (),
) -> None:
    """Find a pixel on the table, or put models where the picture shows the middles of their bases.

    A unit's pixels may come in any order, and any model without one stays put. `whole` moves the unit in formation.
    A sighting is WHO and its pixels, which may end in `whole` or `revived`; or WHO and `hidden` or `killed`, for those
    of it that have had no pixel. Any number of them are one step to undo. If tracking is off, this turns it on.
    """
    survey = _survey(executor)
    if who:
        named = who.name if who.whole else ",".join(model.name for model in who.models)
        sightings = [Sighting(named, pixels, "whole" if whole else "")]
    if sightings:
        catch_up(executor, survey, sightings)
        return
    if pixels[1:]:
        raise Refusal("Several pixels need a unit. Name it first, like spot a 900,410 955,420.")
    play, (at, error, level) = executor.looking(), survey.locate(pixels[0])
    executor.data |= {**xy(at), "error": error, "level": level}
    if play.ruleset.surface_type.counters:
        executor.data["hex"] = _name(play, at)
    text = f"That is {_name(play, at)}{f', on level {level}' if level else ''}, to within about {inches(error)}."
    ruling = Ruling(verdict=text, marks=(mark("ghost", at, radius=error),))
    executor.output.append(Entry(text, "plain", executor.viewer, ruling))


def _is_a_secret_hole(play: AnyPlay, words: str) -> bool:
    return words.lower().startswith("hole") and play.ruleset.is_secret("hole", "")


@command(
    Kind.GAME,
    "trace hole pixels:PX,PY...",
    "trace landing pixels:PX,PY...",
    "trace KIND pixels:PX,PY... [top] [round] [named NAME]",
    examples=["trace woods 900,700 1300,690 1250,900", "trace hill 2000,900 2600,900 round", "trace hole 3000,820"],
    slots=WORDS,
    secret=_is_a_secret_hole,
)
def trace(
    executor: Executor,
    pixels: Sequence[Pixel],
    kind: str = "",
    *,
    hole: bool = False,
    top: bool = False,
    round: bool = False,
    name: str = "",
) -> None:
    """Add terrain by its outline in the picture, or add a named place by its spot.

    Follow the piece's foot. If that is hidden, follow its upper edge, one level up, and add `top`. With `round`, give
    two pixels on opposite sides. A hole at a cliff's edge faces out from it.
    """
    survey = _survey(executor)
    if kind:
        line = tracing.outline(executor.looking(), survey, kind, pixels, top=top, circle=round)
        send(executor, f"{line} named {name}" if name else line)
        return
    if not executor.vocabulary.get("hole"):
        raise Refusal("This game has no holes or landing points. Name a kind of terrain.")
    for pixel in pixels:
        spare = spare_name(executor.looking(), "lz", bare_first=True)
        send(executor, tracing.hole(survey, pixel) if hole else tracing.landing_point(survey, pixel, spare))


@command(
    Kind.GAME,
    "trace height level:N pixels:PX,PY...",
    "trace KIND pixels:PX,PY...",
    examples=["trace ridge 900,700 960,735", "trace height 1 1200,800 1290,850"],
    slots={**hex_layout.WORDS, **WORDS},
)
def trace_hexes(executor: Executor, pixels: Sequence[Pixel], kind: str = "", level: int = 0) -> None:
    """Copy terrain or heights from a picture of the printed map.

    Each pixel picks a hex, or a hexside for a kind that lies along them. A road runs from each hex to the next.
    """
    play, survey = executor.looking(), _survey(executor)
    if kind:
        lines = tracing.hex_terrain(play, survey, kind, pixels)
    else:
        lines = [f"height {level} {tracing.hexes_at(play, survey, pixels)}"]
    with one_step(executor, f"trace {kind or 'height'}") as step:
        for line in lines:
            apply(executor, step, line)

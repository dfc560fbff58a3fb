"""Commands that only the table screen has. The screen obeys them in order, once their line is saved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party, Place
from referee.engine.commands.rights import LAPTOP
from referee.engine.drift import require_tracking
from referee.engine.play import AnyPlay
from referee.engine.viewing import view_of
from referee.tui.controls import ScreenControls
from referee.tui.keys import SHORTCUTS
from referee.tui.lines import PLAIN_SIGNS_CLASS, use_plain_signs
from referee.tui.map.inks import side_letters
from referee.tui.map_panel import Layers
from referee.tui.surfaces import key_of

_STEPS = {"in": 1.5, "out": 1 / 1.5, "all": 0.0}
LAYERS: tuple[Layers, ...] = ("both", "below", "surface")
_MARGIN = 3.0
"""Inches shown round a unit."""


def _request(play: AnyPlay, action: Callable[[ScreenControls], None]) -> None:
    play.requests.append(action)


@command(
    Kind.LOOK,
    "zoom STEP",
    "zoom [TARGET]",
    aliases=["z"],
    examples=["zoom a", "zoom 30,20", "zoom in", "zoom out", "zoom"],
    slots={"STEP": Slot("in or out", "in|out|all", lambda play, word: _STEPS[word], lambda view: _STEPS)},
)
def zoom(play: AnyPlay, target: Party[Any] | Place | None = None, step: float = 0) -> None:
    """Close in on a unit or a place. Alone, it shows the whole table. The + and - keys also zoom."""
    if target:
        spread = max(model.at.distance(target.at) for model in target.models) if isinstance(target, Party) else 0
        _request(play, lambda screen: screen.map.zoom_to(target.at, 2 * (spread + _MARGIN)))
    else:
        _request(play, lambda screen: screen.map.zoom_by(step))


@command(Kind.LOOK, "pan bearing:DIR", examples=["pan ne"])
def pan(play: AnyPlay, bearing: float) -> None:
    """Slide a zoomed map. Shift and the arrow keys do the same."""
    _request(play, lambda screen: screen.map.pan(bearing))


@command(
    Kind.LOOK,
    "layer [LAYER]",
    examples=["layer below", "layer"],
    slots={"LAYER": Slot("surface, below or both", "|".join(LAYERS), words=lambda view: LAYERS)},
)
def layer(play: AnyPlay, layer: Layers | None = None) -> None:
    """Show the surface, what this view knows of the tunnels, or both. Alone, or as F4, it goes to the next."""

    def show(screen: ScreenControls) -> None:
        screen.map.shown = layer or LAYERS[(LAYERS.index(screen.map.shown) + 1) % len(LAYERS)]

    _request(play, show)


@command(Kind.LOOK, "select [WHO] [TARGET]", examples=["select a", "select a w1", "select"])
def select(play: AnyPlay, who: Party[Any] | None = None, target: Party[Any] | Place | None = None) -> None:
    """Pick out a unit or a model, and list the orders that it could be given now. A click does the same.

    With a target, the list includes the orders against that. Alone, it clears the selection.
    """
    if who and not who.whole and len(who.models) > 1:
        raise Refusal(f"Select one unit or one model, such as {who.models[0].name}.")
    _request(play, lambda screen: screen.select(who.name if who else "", target.name if who and target else ""))
    if who:
        play.say(f"{who.name}: {_described(play, who)}.")


def _described(play: AnyPlay, who: Party[Any]) -> str:
    if not play.ruleset.surface_type.counters:
        return f"{counted(len(who.models), 'model')} about {who.at}"
    kind, hexes = play.book.profiles[who.models[0].profile], dict.fromkeys(m.hex or "off the map" for m in who.models)
    return f"{kind.title}{f' x{len(who.models)}' * (len(who.models) > 1)}, {listed(hexes)}"


@command(Kind.LOOK, "overlay [WHO]", aliases=["shade"], examples=["overlay a.1", "overlay"])
def overlay(play: AnyPlay, who: Party[Any] | None = None) -> None:
    """Shade what a model can see and reach. Alone, or as F5, it does so for the selection, or puts it away."""
    require_tracking(play.state, "Look at the table")
    _request(play, lambda screen: screen.toggle_overlay(who.models[0].name if who else ""))


@command(Kind.LOOK, "sit edge:DIR", aliases=["seat"], examples=["sit north", "sit s"])
def sit(play: AnyPlay, edge: float) -> None:
    """Turn the map to your side of the table. Points and directions keep their meanings."""
    if edge % 90:
        raise Refusal("Sit at an edge: north, east, south or west.")

    def turn(screen: ScreenControls) -> None:
        screen.map.up = int(edge + 180) % 360

    _request(play, turn)


@command(Kind.LOOK, "key", aliases=["legend"])
def key(play: AnyPlay) -> None:
    """What the signs on the map and the roster mean."""
    sections = key_of(play.ruleset)
    if play.ruleset.surface_type.counters and len(play.sides) > 2:
        view = view_of(play)
        sections["Sides"] = [f"{letter} {view.sides[side]}" for side, letter in side_letters(view).items()]
    play.say("\n".join(f"{title}\n  {',  '.join(signs)}" for title, signs in sections.items()))


@command(
    Kind.LOOK,
    "signs [SIGNS]",
    examples=["signs plain", "signs full"],
    slots={"SIGNS": Slot("plain or full", "plain|full", words=lambda view: ("plain", "full"))},
)
def signs(play: AnyPlay, signs: str = "") -> None:
    """Use plain signs, if your terminal draws ours too wide. Alone, it switches.

    To start with them, set REFEREE_SIGNS=plain.
    """

    def switch(screen: ScreenControls) -> None:
        app = screen.map.app
        use_plain_signs(app, signs == "plain" if signs else not app.has_class(PLAIN_SIGNS_CLASS))

    _request(play, switch)


@command(Kind.LOOK, "keys")
def keys(play: AnyPlay) -> None:
    """The keys, and what to type if your terminal keeps one for itself."""
    rows = (f"  {each.line:<13}{each.key:<10}{each.does}" for each in SHORTCUTS)
    others = "  Tab completes a word,  Up recalls a line,  PgUp scrolls the log,  Esc puts things away"
    play.say("\n".join([f"{'Type':<15}or press", *rows, "Other keys", others]))


@command(Kind.LOOK, "pages")
def pages(play: AnyPlay) -> None:
    """Show the links to the players' pages as QR codes, as F6 does. It serves them if need be."""
    _request(play, lambda screen: screen.show_links())


@command(Kind.LOOK, "setup", aliases=["set-up"])
def setup(play: AnyPlay) -> None:
    """Go in or out of set-up mode, which lists what is on the table and the commands that change it."""
    _request(play, lambda screen: screen.toggle_setup())


@command(Kind.LOOK, "quit", aliases=["exit"])
def quit_(play: AnyPlay) -> None:
    """Leave the program. The game is already saved."""
    _request(play, lambda screen: screen.quit())


COMMANDS = [
    replace(each, by=LAPTOP) for each in (select, overlay, zoom, pan, sit, layer, key, signs, keys, pages, setup, quit_)
]

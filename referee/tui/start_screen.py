"""The start screen: resume a game, or pick a scenario, who plays, who rolls the dice, and the options."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from referee.bots.autoplay import ways_to_hand_over
from referee.bots.open_game import open_game
from referee.common.errors import Unusable
from referee.engine.state import TRACKING
from referee.game.game import Game
from referee.game.opening import catalogue
from referee.tui.colours import ACCENT, BAD, MUTED, TEXT, style
from referee.tui.surfaces import PANELS
from referee.tui.textual_internals import Guarded

_DICE = "dice"
_DICE_TEXT = "auto: the program rolls. table: the players roll, and you type the dice or just the result."
_BOT, _NOBODY = "bot", "nobody"
_BOT_TEXT = "The side that the program plays. Each next then gives some of its orders, for you to carry out."
_MOST_SAVES = 20
_KEYS = {"↑↓": "choose", "Enter": "start", "Tab": "options", "D": "dice", "T": "tracking", "B": "bot", "Esc": "quit"}


class StartScreen(Guarded, Screen[Game]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d,D", "cycle('dice')", "Dice"),
        Binding("b,B", "cycle('bot')", "Bot"),
        Binding("t,T", "cycle('tracking')", "Tracking"),
        Binding("escape", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._scenarios = catalogue.scenarios()
        self._saves = {str(save.path): save for save in catalogue.saves()[:_MOST_SAVES]}
        self._games, self._settings = OptionList(id="games"), OptionList(id="settings")
        self._about, self._previews = Static(id="about"), {surface: panel() for surface, panel in PANELS.items()}
        self._choices: dict[str, tuple[str, ...]] = {}
        self._texts: dict[str, str] = {}
        self._chosen: dict[str, str] = {}
        self._defaults: dict[str, str] = {}
        self._game = ""

    def compose(self) -> ComposeResult:
        tagline = "  the umpire's assistant. An unofficial aid, with house rulings."
        yield Static(
            Text.assemble((" REFEREE ", style(ACCENT, bold=True, reverse=True)), (tagline, style(MUTED))), id="banner"
        )
        with Horizontal():
            yield Vertical(self._games, self._settings, id="choices")
            yield Vertical(self._about, *self._previews.values())
        hints = [part for key, does in _KEYS.items() for part in ((key, style(ACCENT)), (f" {does}  ", style(MUTED)))]
        yield Static(Text.assemble(*hints), id="keys")

    def on_mount(self) -> None:
        self._games.border_title, self._settings.border_title = "Games", "Options (Tab explains each)"
        new: dict[str, list[Option]] = {}
        for name, info in self._scenarios.items():
            group = "Your scenarios" if info.own else f"New game: {info.ruleset.replace('-', ' ').title()}"
            new.setdefault(group, []).append(Option(Text(f" {info.title}"), id=name))
        saved = [
            Option(Text.assemble(f" {save.title}, {save.progress} ", (f"{save.played:%d %b %H:%M}", "dim")), id=path)
            for path, save in self._saves.items()
        ]
        # The last game comes first, as resuming it is the likeliest thing to want.
        for heading, options in {"Carry on": saved[:1], **new, "Earlier games": saved[1:]}.items():
            if options:
                self._games.add_options([Option(Text(heading, style(ACCENT, bold=True)), disabled=True), *options])
        self._games.highlighted = 1
        self._games.focus()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self._games:
            self._look_at(event.option.id or "")
        elif self._settings.has_focus:
            self._describe_option()

    def on_descendant_focus(self) -> None:
        if self._settings.has_focus:
            self._settings.highlighted = self._settings.highlighted or 0
            self._describe_option()
        elif self._game:
            self._look_at(self._game)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._settings:
            self.action_cycle(event.option.id or "")
            return
        name = event.option.id or ""
        try:
            self.dismiss(open_game(name, view="public") if name in self._saves else self._new_game(name))
        except Unusable as fault:
            self._about.update(Text(str(fault), style(BAD)))

    def _new_game(self, name: str) -> Game:
        chosen = {key: self._value(key) for key in self._chosen if key in self._choices}
        dice, bot = chosen.pop(_DICE, "auto"), chosen.pop(_BOT, _NOBODY)
        return open_game(
            self._scenarios[name].path,
            dice="table" if dice == "table" else "auto",
            view="public",
            options=chosen,
            bots=[] if bot == _NOBODY else [bot],
            autosave=True,
        )

    def action_cycle(self, name: str) -> None:
        if choices := self._choices.get(name):
            value = self._value(name)
            self._chosen[name] = choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]
            self._settings.replace_option_prompt(name, self._setting_row(name))
            self._describe_option(name)

    def _value(self, name: str) -> str:
        """A choice made for another scenario stands, if this one offers it too."""
        return self._chosen[name] if self._chosen.get(name) in self._choices[name] else self._defaults[name]

    def _setting_row(self, name: str) -> Text:
        return Text.assemble(f" {name:<17}", (self._value(name), "bold"))

    def _look_at(self, name: str) -> None:
        self._game = name
        self._settings.clear_options()
        for widget in (self._settings, *self._previews.values()):
            widget.display = False
        if save := self._saves.get(name):
            self._choices = {}
            self._describe(save.title, f"At {save.progress}, last played {save.played:%A %d %B, %H:%M}.", name)
            return
        try:
            game = open_game(self._scenarios[name].path, seed=0)
        except Unusable as fault:
            self._choices = {}
            self._about.update(Text(str(fault), style(BAD)))
            return
        scenario, options = game.ruleset.scenario, game.ruleset.options
        self._defaults = {_DICE: "auto", _BOT: _NOBODY, **game.view.options}
        offered = {key: option.choices for key, option in options.items()}
        bots = () if scenario.free_play else (_NOBODY, *ways_to_hand_over(game))
        first = {_DICE: ("auto", "table"), _BOT: bots, TRACKING: ()}
        self._choices = {key: some for key, some in (first | offered).items() if some[1:]}
        self._texts = {_DICE: _DICE_TEXT, _BOT: _BOT_TEXT} | {key: option.text for key, option in options.items()}
        self._settings.add_options(Option(self._setting_row(key), id=key) for key in self._choices)
        self._describe(scenario.title, scenario.summary, scenario.credit)
        game.send("view public")
        preview = self._previews[game.ruleset.surface_type]
        self._settings.display = preview.display = True
        preview.show(game.view)
        # The options may have grown, and pushed the chosen game out of sight.
        self.call_after_refresh(self._games.scroll_to_highlight)

    def _describe_option(self, name: str = "") -> None:
        """The one under the cursor, unless another is named."""
        name = name or list(self._choices)[self._settings.highlighted or 0]
        self._describe(f"{name}: {self._value(name)}", self._texts[name], "Choices: " + ", ".join(self._choices[name]))

    def _describe(self, title: str, text: str, footnote: str) -> None:
        self._about.update(
            Text.assemble(
                (f"{title}\n", style(TEXT, bold=True)), " ".join(text.split()), (f"\n{footnote}", style(MUTED))
            )
        )

"""The mouse on the map. Each gesture becomes a line that could have been typed."""

from collections.abc import Sequence

from referee.engine.rulings import Mark, mark
from referee.engine.views import ModelView
from referee.game.game import Game
from referee.game.previews import orders_for, preview, reach_of
from referee.geometry.notation import inches
from referee.geometry.points import Point, centre
from referee.tui.controls import ScreenControls
from referee.tui.map_panel import Spot


class Pointer:
    def __init__(self, screen: ScreenControls) -> None:
        self._screen, self._game = screen, screen.game
        self.aiming = False
        """The command line holds all but its target, and a click on that sends it."""

    def _models(self, name: str) -> list[ModelView]:
        return [model for model in self._game.view.models if name in (model.name, model.unit)]

    def _unit(self, name: str) -> str:
        return next((model.unit for model in self._models(name)), "")

    def _word(self, spot: Spot) -> str:
        """A template is centred on one model. Most else is for a whole unit."""
        return (spot.name if self.aiming else self._unit(spot.name) or spot.name) or self._game.view.place(spot.point)

    def hover(self, spot: Spot | None) -> None:
        """A part-typed line is tried with whatever the mouse is over."""
        typed = self._screen.command_line.value
        self._screen.previewer.show(typed + self._word(spot) if spot and typed.endswith(" ") else typed)

    def click(self, spot: Spot, *, correcting: bool) -> None:
        screen, question = self._screen, self._game.question
        screen.previewer.stop()
        typed, (who, target) = screen.command_line.value, screen.selection
        if correcting:
            screen.command_line.retype("")
            screen.select()
        elif self.aiming and typed:
            aimed_at = self._word(spot)
            screen.command_line.retype("")
            screen.send(typed + aimed_at, by_mouse=True)
            screen.select(who, aimed_at)
        elif typed or (question and not question.optional) or not (spot.name or who):
            screen.command_line.retype(f"{typed.rstrip()} {self._word(spot)} ".lstrip())
        elif not spot.name:
            self._on_bare_ground(who, self._word(spot))
        elif who and self._is_foreign(spot.name, who) and self._word(spot) != target:
            self._size_up(who, self._word(spot))
        elif unit := self._unit(spot.name):
            # A second click picks out the one model.
            screen.send(f"select {spot.name if who == unit else unit}", by_mouse=True)
        else:
            screen.command_line.retype(f"{spot.name} ")

    def _on_bare_ground(self, who: str, place: str) -> None:
        """That clears the selection. On hexes, it first tries the orders that would take it there."""
        orders = orders_for(self._game, who, place) if self._game.view.surface.counters else []
        if (order := f"move {who} {place}") in orders:
            self._screen.send(order, by_mouse=True)
        else:
            self._screen.select(*((who, place) if any(" to " not in order for order in orders) else ()))

    def _is_foreign(self, name: str, who: str) -> bool:
        """Whether it is an enemy or a place."""
        return not {model.side for model in self._models(name)} & {model.side for model in self._models(who)}

    def _size_up(self, who: str, target: str) -> None:
        odds = preview(self._game, f"odds {who} {target}")
        line = f"sight {who} {target}; odds {who} {target}" if odds and odds.ok else f"sight {who} {target}"
        self._screen.send(line, by_mouse=True)
        self._screen.select(who, target)

    def _dragged(self, start: Spot) -> str:
        """A model goes alone only if it has been picked out."""
        return start.name if start.name == self._screen.selection[0] else self._unit(start.name) or start.name

    def _order(self, game: Game, start: Spot, end: Spot, *, correcting: bool) -> tuple[str, Sequence[Mark]]:
        """The line for a drag, and its ruler. While the drag lasts, `game` is the previewer's copy."""
        who, models = self._dragged(start), self._models(self._dragged(start))
        placing = correcting or not self._game.view.turn
        place = self._game.view.place
        if not models and not (who and placing):
            return f"sight {place(start.point)} {place(end.point)}", ()
        if self._game.view.surface.counters:
            return self._order_on_hexes(game, who, place(end.point), placing=placing), ()
        middle = centre(model.at for model in models) if models else start.point
        goal = self._game.view.ground.clamp(
            Point(*(round(2 * part) / 2 for part in middle.shifted(start.point, end.point)))
        )
        ruler = [mark("ruler", middle, goal, label=inches(middle.distance(goal)))]
        if placing:
            return f"place {who} {goal}", ruler
        ruler.append(mark("ring", middle, radius=reach_of(game, models[0].name)))
        if end.name and self._unit(end.name) != models[0].unit:
            return f"move {who} to {self._word(end)}", ruler
        exact = preview(game, f"move {who} {goal}")
        return f"move {who} {'' if exact and exact.ok else 'to '}{goal}", ruler

    def _order_on_hexes(self, game: Game, who: str, hex: str, *, placing: bool) -> str:
        if placing:
            return f"place {who} {hex}"
        exact = preview(game, f"move {who} {hex}")
        return f"move {who} {'' if exact and exact.ok else 'to '}{hex}"

    def drag(self, start: Spot, end: Spot, *, correcting: bool) -> None:
        self._screen.previewer.show_later(lambda game: self._order(game, start, end, correcting=correcting))

    def drop(self, start: Spot, end: Spot, *, correcting: bool) -> None:
        self._screen.previewer.stop()
        line, _ = self._order(self._game, start, end, correcting=correcting)
        who = self._dragged(start)
        if self._screen.send(line, by_mouse=True).ok and line.startswith("move"):
            self._screen.selection = (who, self._word(end) if end.name and self._is_foreign(end.name, who) else "")
            # An open question has the menu until it is answered.
            if not self._game.question:
                self._screen.select(*self._screen.selection)

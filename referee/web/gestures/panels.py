"""A gesture in, and a panel out: the line that it comes to, what that would do, and what could follow."""

import re
from typing import Any

from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.questions import Question
from referee.engine.rulings import Mark, mark
from referee.game.game import Game
from referee.game.overlay import overlay_of
from referee.game.players.take_back import is_undo
from referee.game.players.turns import still_acting
from referee.game.previews import Preview, preview, reach_of
from referee.geometry.notation import inches
from referee.geometry.points import Point, centre
from referee.sheets.maps import preview_svg
from referee.web import pages
from referee.web.gestures import answers, drafts, menus
from referee.web.gestures.gesture import Button, Draft, Gesture, Panel
from referee.web.gestures.pointing import Thing, ground_at, models_called, place_at, things_at
from referee.web.outlook import Outlook


def respond_to(gesture: Gesture, game: Game, outlook: Outlook) -> dict[str, Any]:
    """`game` is a copy in the sender's view, so nothing here can change the game or tell him a secret."""
    touch = _Touch(gesture, game, outlook)
    panel = touch.panel()
    on_the_map = touch.standing(panel.draft.who)
    return {
        "step": outlook.step,
        "draft": panel.draft.model_dump(),
        "html": pages.fragment("panel.html", panel=panel),
        "marks": preview_svg(game.view, panel.marks),
        "ready": panel.is_ready,
        "prefix": "= " if touch.question else "",
        "focus": on_the_map,
    }


def _kind_of(badge: str) -> str:
    return re.sub(r"(?<=:).*|\d+", "#", badge)


class _Touch:
    def __init__(self, gesture: Gesture, game: Game, outlook: Outlook) -> None:
        self._gesture, self._game, self._view, self._outlook = gesture, game, game.view, outlook
        self._sender, self._finger = game.viewer, gesture.finger
        paused, asked = game.position.paused, game.question
        is_his = paused and asked and self._sender in (UMPIRE, asked.owner) and not gesture.draft.correcting
        self.question: Question[Any] | None = paused.question if paused and is_his else None
        self._others: list[Button] = []
        """What else the touch could have meant."""
        self._ruler: list[Mark] = []
        self._remark = ""
        self._previews: dict[str, Preview | None] = {}

    def panel(self) -> Panel:
        draft, path = self._gesture.draft, self._gesture.path
        if not models_called(self._view, draft.who):
            draft = draft.but(who="")
        draft = drafts.aimed(self._game, draft)
        if len(path) == 1:
            draft = self._tapped(draft, path[0])
        elif path and draft.stem:
            draft = drafts.stroked(self._game, draft, path, self._finger)
        elif path:
            draft = self._dragged(draft, path[0], path[-1])
        panel = self._panel_for(draft)
        panel.text[:0] = filter(None, [self._remark])
        if self._others:
            panel.offer("Or did you mean", self._others)
        return panel

    def standing(self, who: str) -> list[Point]:
        return [model.at for model in models_called(self._view, who) if model.layer != "away"]

    # From a touch to a draft

    def _tapped(self, draft: Draft, point: Point) -> Draft:
        if draft.stem:
            first, *others = drafts.tapped(self._game, draft, point, self._finger) or [draft]
            self._others = [Button(other.target, other) for other in others]
            return first
        if self.question:
            return answers.tapped(self._game, self.question, draft, point, self._finger)
        things, begun, draft = things_at(self._view, point, self._finger), draft, draft.but(line="")
        if things and (picked := self._picked(draft, things[0])).target and self._is_a_move(begun, things[0]):
            self._remark = f"This move is not made yet. Confirm it first, and then tap {picked.target} again."
            self._others = [Button(f"{picked.target}, without moving", picked)]
            return begun
        under = ground_at(self._view, point, self._finger) if draft.who or self._is_placing(draft) else []
        self._others = [Button(thing.whole, self._picked(draft, thing)) for thing in (*things[1:], *map(Thing, under))]
        if not things:
            return self._sent_to(draft, point) if draft.who else draft.but(target="")
        if draft.who:
            self._others.append(Button(place := place_at(self._view, point), draft.but(target=place)))
        return self._picked(draft, things[0])

    def _is_a_move(self, draft: Draft, tapped: Thing) -> bool:
        """Whether the draft is a legal move, which a tap on an enemy must not lose."""
        call = drafts.last_call(self._game, draft.line)
        shown = self._preview(draft.line) if tapped.unit and call and call.command.verb == "move" else None
        return bool(shown and shown.ok)

    def _picked(self, draft: Draft, thing: Thing) -> Draft:
        """A second tap on a unit picks out the one model."""
        sides = {model.side for model in models_called(self._view, draft.who)}
        may_order = thing.side == self._sender or (self._sender == UMPIRE and thing.side)
        if may_order and (not sides or thing.side in sides or self._is_placing(draft)):
            return draft.but(who=thing.name if draft.who == thing.unit else thing.unit, target="")
        return draft.but(target=thing.name if draft.target == thing.whole else thing.whole)

    def _is_placing(self, draft: Draft) -> bool:
        return draft.correcting or not self._view.turn

    def _dragged(self, draft: Draft, start: Point, end: Point) -> Draft:
        """A model goes alone only if it has been picked out."""
        if not (held := models_called(self._view, self._gesture.held)):
            return draft
        draft = draft.but(who=held[0].name if draft.who == held[0].name else held[0].unit)
        if self._view.surface.counters:
            return self._sent_to(draft, end)
        # The ruler runs from the unit's middle, but an enemy or a hole must be right under the finger.
        onto = [thing for thing in things_at(self._view, end, self._finger / 3) if thing.side != held[0].side]
        if onto and not self._is_placing(draft):
            return draft.but(line=f"move {draft.who} to {onto[0].whole}", target=onto[0].whole)
        return self._sent_to(draft, centre(self.standing(draft.who) or [start]).shifted(start, end))

    def _sent_to(self, draft: Draft, point: Point) -> Draft:
        """The first order that would take it there, or else the move whose refusal says why not."""
        who, place, game = draft.who, place_at(self._view, point), self._game
        if (standing := self.standing(who)) and not self._view.surface.counters:
            middle, goal = centre(standing), self._view.surface.read(place)[1]
            self._ruler = [mark("ruler", goal, middle, label=inches(middle.distance(goal)))]
        if self._sender == UMPIRE and self._is_placing(draft):
            return draft.but(line=f"place {who} {place}", target="")
        moves = [f"move {who} {place}", f"move {who} to {place}"]
        line = next((line for line in moves if (shown := self._tried(line)) and shown.ok), "")
        is_buried = any(model.layer == "below" for model in models_called(self._view, who))
        if not line and (is_buried or not self._view.turn):
            line = next(iter(menus.orders_at(game, who, place)), "")
        return draft.but(line=line or moves[0], target=place)

    # From a draft to a panel

    def _panel_for(self, draft: Draft) -> Panel:
        if self.question and (not draft.line or draft.line.lstrip().startswith("=")):
            panel = answers.question_panel(self._game, self.question, Draft(line=draft.line))
            panel.offer("", menus.always(self._game, Draft()), "minor")
            return panel
        panel = Panel(draft, self._described(draft.who), marks=[*self._picked_out(draft.who), *self._ruler])
        if (ending := self._outlook.turn.ending) and not (draft.line or draft.target):
            panel.offer("", [Button("Done: end this activation", Draft(line=ending), "send")], "major")
        if draft.line.strip():
            self._try_line(panel)
        elif draft.who and draft.target:
            self._size_up(panel)
        elif draft.who:
            panel.text.append("Drag it, or tap an enemy or a place.")
            menus.offer_for_unit(self._game, panel)
            panel.offer("", menus.always(self._game, draft), "minor")
        elif draft.target:
            panel.title, panel.marks = self._described(draft.target), self._ringed(draft.target)
            menus.offer_for_thing(self._game, panel)
        else:
            panel.text += filter(None, [self._outlook.prompt if self._sender == UMPIRE else ""])
            menus.offer_at_large(self._game, self._outlook, panel)
        if not draft.line:
            panel.text.append(self._badge_key(draft.target or draft.who))
        return panel

    def _badge_key(self, name: str) -> str:
        """The lines of the ruleset's key for the badges that a unit wears, whatever their numbers."""
        units = {model.unit for model in models_called(self._view, name)}
        worn = {_kind_of(badge.text) for unit in self._view.units if unit.name in units for badge in unit.badges}
        lines = (line.partition(" ") for line in self._game.ruleset.badges)
        key = " · ".join(f"{badge} = {meaning}" for badge, _, meaning in lines if _kind_of(badge) in worn)
        return f"Key: {key}." if key else ""

    def _described(self, name: str) -> str:
        models = models_called(self._view, name)
        unit = next((unit for unit in self._view.units if models and unit.name == models[0].unit), None)
        if not unit:
            return name
        words = [self._outlook.make_up(unit._replace(models=models)), *(badge.text for badge in unit.badges), unit.note]
        return f"{name}: {' · '.join(filter(None, words))}"

    def _ringed(self, name: str) -> list[Mark]:
        models = (model for model in models_called(self._view, name) if model.layer != "away")
        return [mark("ghost", model.at, radius=model.radius) for model in models]

    def _picked_out(self, who: str) -> list[Mark]:
        """It is ringed, and so is its reach."""
        if not (models := models_called(self._view, who)) or not self._view.turn:
            return self._ringed(who)
        if self._view.surface.counters:
            overlay = overlay_of(self._game, models[0].name)
            return [*(mark("ring", at) for at in sorted(overlay.reached if overlay else ())), *self._ringed(who)]
        reach = reach_of(self._game, models[0].name) if models[0].layer == "surface" else 0
        return [*([mark("ring", centre(self.standing(who)), radius=reach)] if reach else []), *self._ringed(who)]

    def _size_up(self, panel: Panel) -> None:
        who, target = panel.draft.who, panel.draft.target
        panel.title = f"{who} ▸ {self._described(target)}"
        orders = menus.orders_at(self._game, who, target)
        for look in ("sight", "odds"):
            if shown := preview(self._game, f"{look} {who} {target}", self._sender):
                # Why it cannot fire is news, but only of a unit.
                panel.text += [shown.text] if shown.ok or models_called(self._view, target) else []
                panel.marks += shown.marks
        panel.text += [] if orders else [f"{who} can be given no order at {target} now."]
        panel.offer("", menus.as_buttons(orders, panel.draft))

    def _preview(self, line: str) -> Preview | None:
        """A preview knows the table but not the game's history, so what turns on that is added here."""
        call, turn = drafts.last_call(self._game, line), self._outlook.turn
        if call and self._sender != UMPIRE:
            if is_undo([call]) and self._game.can_take_back(self._sender):
                return Preview(True, f"“{self._outlook.last_order}” is taken back.")
            if call.command.kind is Kind.ORDER and turn.is_mid_activation and turn.side != self._sender:
                return Preview(False, still_acting(self._view.sides[turn.side]))
        return self._tried(line)

    def _tried(self, line: str) -> Preview | None:
        """A line that is tried to find what a touch means is then shown too."""
        if line not in self._previews:
            self._previews[line] = preview(self._game, line, self._sender)
        return self._previews[line]

    def _try_line(self, panel: Panel) -> None:
        draft, game = panel.draft, self._game
        is_unfinished = draft.line.endswith(" ") and not drafts.is_whole(game, draft.line)
        call, shown = drafts.last_call(game, draft.line), None if is_unfinished else self._preview(draft.line)
        if shown:
            is_a_change = shown.ok and shown.text and call and call.command.kind is not Kind.LOOK
            panel.text.append(f"If you confirm: {shown.text}" if is_a_change else shown.text)
            panel.marks += shown.marks
            panel.is_refused = not shown.ok
        elif call:
            panel.text.append(call.command.summary)
        panel.is_ready = shown.ok if shown else drafts.is_whole(game, draft.line)
        if self.question and self.question.passing is not None and call and call.command.kind is Kind.ORDER:
            is_an_answer = self.question.claims(call.command.verb, call.words) is not None
            panel.text += [] if is_an_answer else ["This order passes the open question."]
        if self._gesture.moving:
            return
        if panel.is_refused and self._sender == UMPIRE and not draft.line.endswith("!"):
            forced = preview(game, f"{draft.line.rstrip()}!")
            panel.offer(
                "", [Button("Override", draft.but(line=f"{draft.line.rstrip()}!"))] if forced and forced.ok else []
            )
        if draft.who and draft.target and call and not is_unfinished:
            others = menus.orders_at(game, draft.who, draft.target, besides=call.command.verb)
            # A template is held up for the orders that depend on dice.
            others = [
                line
                for line in others
                if call.command.kind is not Kind.LOOK or line.split()[0] in game.ruleset.previews
            ]
            panel.offer("", menus.as_buttons(others, draft))
        drafts.offer_next_words(game, panel)

"""The orders that a sender could give: at large, with a unit, or at a target."""

from collections.abc import Iterable, Iterator

from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Sort, match_all
from referee.engine.commands.rights import LAPTOP
from referee.game.game import Game
from referee.game.previews import preview
from referee.geometry.points import Point
from referee.web.gestures.gesture import Button, Draft, Panel
from referee.web.outlook import Outlook


def commands_for(game: Game, kind: Kind) -> list[Command]:
    """Those that this viewer might be allowed. Whether an order is his depends on the unit that he names."""

    def might(command: Command) -> bool:
        by = command.by
        if game.viewer == UMPIRE:
            return by != LAPTOP
        if callable(by):
            return kind is Kind.ORDER or by(game.looking(), {}) == game.viewer
        return by in (PUBLIC, game.viewer)

    return [command for command in game.vocabulary.commands if command.kind is kind and might(command)]


def accepted(game: Game, commands: Iterable[Command], *phrases: str) -> Iterator[str]:
    """For each command, its line with the first of the phrases that would be accepted."""
    for command in commands:
        lines = (f"{command.verb} {words}".strip() for words in phrases if match_all(command.forms, words))
        tried = (line for line in lines if (shown := preview(game, line, game.viewer)) and shown.ok)
        if line := next(tried, None):
            yield line


def _with_a_unit(commands: Iterable[Command]) -> list[Command]:
    return [command for command in commands if any(form.acts for form in command.forms)]


def _naming_first(command: Command) -> bool:
    slots = (form.terms[0].slot for form in command.forms if form.terms)
    return any(Sort.NAME in slot.takes and Sort.NEW not in slot.takes for slot in slots)


def _own_corrections(game: Game) -> list[Command]:
    """The few that a side may give are as good as orders to it."""
    return [] if game.viewer == UMPIRE else commands_for(game, Kind.CORRECTION)


def orders_at(game: Game, who: str, target: str, besides: str = "") -> list[str]:
    commands = [each for each in (*commands_for(game, Kind.ORDER), *_own_corrections(game)) if each.verb != besides]
    return list(accepted(game, _with_a_unit(commands), f"{who} {target}", f"{who} to {target}", f"{who} at {target}"))


def _begun(commands: Iterable[Command], draft: Draft, words: str = "") -> list[Button]:
    words = f"{words} ".lstrip()
    return [Button(each.verb, draft.but(line=f"{each.verb} {words}"), hint=each.summary) for each in commands]


def as_buttons(lines: Iterable[str], draft: Draft) -> list[Button]:
    return [Button(line, draft.but(line=line, stem="")) for line in lines]


def _could_use(game: Game, who: str, template: str) -> bool:
    """Whether that unit, or else any of the viewer's, could give the order of that name if the umpire allowed it."""
    command, view = game.vocabulary.get(template), game.view
    if game.viewer == UMPIRE or not view.turn or not command or not _with_a_unit([command]):
        return True
    units = [who] if who else [unit.name for unit in view.units if unit.side == game.viewer]
    middle = view.place(Point(view.ground.width / 2, view.ground.depth / 2))
    tried = (preview(game, f"{template} {unit} {middle}!") for unit in units)
    return any(not shown or shown.ok for shown in tried)


def _templates(game: Game, draft: Draft) -> list[Button]:
    names = [name for name in game.view.words.get("template", ()) if _could_use(game, draft.who, name)]
    return [
        Button(f"◯ {name}", draft.but(line=f"blast {name} ", target=""), hint="Hold its template over the map")
        for name in names
    ]


def offer_for_unit(game: Game, panel: Panel) -> None:
    draft, who = panel.draft, panel.draft.who
    orders, corrections = _with_a_unit(commands_for(game, Kind.ORDER)), commands_for(game, Kind.CORRECTION)
    panel.offer("", as_buttons(accepted(game, [*orders, *_own_corrections(game)], who), draft))
    panel.offer("", _templates(game, draft) if game.view.turn else [], "minor")
    panel.offer("Build another order", _begun(orders, draft, who), "folded")
    panel.offer(
        "Correct", _begun(filter(_naming_first, corrections), draft, who), "plain" if draft.correcting else "folded"
    )


def offer_for_thing(game: Game, panel: Panel) -> None:
    """A hole, a mine, or an enemy when none of one's own units is picked."""
    draft, name = panel.draft, panel.draft.target
    orders = [command for command in commands_for(game, Kind.ORDER) if not _with_a_unit([command])]
    corrections = [command for command in game.vocabulary.commands if command.kind is Kind.CORRECTION]
    panel.offer("", as_buttons(accepted(game, [*orders, *corrections], name), draft))
    begun = _begun(filter(_naming_first, commands_for(game, Kind.CORRECTION)), draft, name)
    panel.offer("Correct", begun, "folded")


def always(game: Game, draft: Draft) -> list[Button]:
    """What is to hand even while a question is open."""
    why = Button("why", draft.but(line="why"), "send")
    if game.viewer != UMPIRE:
        return [Button("Take back", draft.but(line="undo")), why] if game.can_take_back(game.viewer) else [why]
    switch = Button("Stop correcting" if draft.correcting else "Correct", Draft(correcting=not draft.correcting))
    return [Button("undo", draft.but(line="undo")), why, switch]


def offer_at_large(game: Game, outlook: Outlook, panel: Panel) -> None:
    draft, viewer = panel.draft, game.viewer
    orders, corrections = commands_for(game, Kind.ORDER), commands_for(game, Kind.CORRECTION)
    general = [
        command for command in orders if not all(form.acts and form.group_of(0) is None for form in command.forms)
    ]
    own_units = [unit.name for unit in game.view.units if unit.side == viewer]
    laying_out = [command for command in corrections if callable(command.by) and viewer != UMPIRE]
    ready = own_units if laying_out else outlook.turn.ready
    lines = ["next"] if viewer == UMPIRE else [] if game.question else accepted(game, general, "")
    first, last = (
        ([*as_buttons(lines, draft), *always(game, draft)], [])
        if viewer == UMPIRE
        else (as_buttons(lines, draft), always(game, draft))
    )
    panel.offer("", first)
    panel.offer("Lay out", _begun(laying_out, draft))
    panel.offer("Ready" if game.view.turn else "Units", [Button(name, draft.but(who=name)) for name in ready])
    panel.offer("", last, "minor")
    if viewer == UMPIRE:
        panel.offer("", [Button("Photograph the table", Draft(line="photo"), "open")])
        panel.offer("Correct and set up", _begun(corrections, draft), "plain" if draft.correcting else "folded")
    looks = [*commands_for(game, Kind.LOOK), *commands_for(game, Kind.GAME)]
    more = [*_templates(game, draft), *_begun([*general, *looks], draft)]
    panel.offer("More", more, "folded")

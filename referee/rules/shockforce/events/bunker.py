"""Searching a bunker for nukes and items."""

from collections.abc import Sequence
from dataclasses import replace

from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.merged import part_of
from referee.engine.parties import called
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Ruling
from referee.engine.speech import announce, opening, pointed_out, unit_named
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.events.cards import draw_card
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate
from referee.rules.shockforce.units.figures import is_squaddie, profile


@command(Kind.ORDER, "search WHO", examples=["search a", "search v"])
def search(play: ShockPlay, who: Party[Figure]) -> None:
    """Spend a whole activation in a bunker: a squad regains its nuke, and each character draws an item."""
    if play.side(who.models[0]) != MI:
        raise Refusal("Only the M.I. search a bunker. Name one of their units.")
    activate(play, who)
    figures = [figure for figure in play.state.on_table() if figure.name in play.state.active]
    apart = who.models[0].unit == who.models[0].home or not all(play.base(figure).shelter for figure in figures)
    if apart and all(profile(play, figure).character for figure in who.models):
        figures = [play.latest(figure) for figure in who.models]
    # A mech cannot go in, and does not hold up the squad that it has joined.
    figures = [figure for figure in figures if not profile(play, figure).joins] or figures
    if play.state.tracked and (outside := [figure for figure in figures if not play.base(figure).shelter]):
        verdict = f"{agreeing(called(play, outside), 'is', 'are')} not inside a bunker."
        play.breach(verdict, "searching", cure="Move in, and search next turn")
    if any(figure.moved or figure.attacks for figure in figures):
        acted = f"{agreeing(who.name, 'has', 'have')} already acted"
        play.breach(f"A search takes a whole activation, and {acted}.", "searching")
    _search(play, figures)


def search_while_idle(play: ShockPlay) -> None:
    """Sitting out a turn in a bunker is a search, for those who stand to gain by it."""
    limit = play.book.rules.characters.items
    for squad in play.state.by_unit().values():
        idle = [f for f in squad if play.base(f).shelter and not (f.moved or f.attacks or f.reserve)]
        troopers = [figure for figure in squad if is_squaddie(play, figure)]
        rearming = all(trooper in idle for trooper in troopers) and _rearmable(play, troopers)
        room = bool(play.state.items.left)
        finders = [f for f in idle if f not in troopers and (f.spent or (room and len(f.items) < limit))]
        if searchers := [*(troopers if rearming else []), *finders]:
            _search(play, searchers)


def _search(play: ShockPlay, figures: Sequence[Figure]) -> None:
    figures = [play.change(figure, moved=True, attacks=figure.attacks + 1) for figure in figures]
    if troopers := [figure for figure in figures if is_squaddie(play, figure)]:
        if rearmable := _rearmable(play, troopers):
            rifleman, loaded = rearmable
            _found(play, f"{pointed_out(play, rifleman)} finds a nuke, and carries it.")
            play.change(rifleman, profile=loaded)
        else:
            squad = unit_named(play, troopers[0].unit)
            _found(play, f"{squad} gains nothing: it has a nuke already, or no rifleman to carry one.")
    with part_of("search"):
        for character in (figure for figure in figures if profile(play, figure).character):
            _search_for_item(play, character)


def _found(play: ShockPlay, verdict: str) -> None:
    announce(play, Ruling(verdict=opening(verdict), rules=("searching",)))


def _rearmable(play: ShockPlay, troopers: Sequence[Figure]) -> tuple[Figure, str] | None:
    """The rifleman who would take a nuke, and the profile that he would then have."""
    loaded = {kind.unloaded: name for name, kind in play.book.profiles.items() if kind.unloaded}
    if any(profile(play, figure).unloaded for figure in troopers):
        return None
    return next(((figure, loaded[figure.profile]) for figure in troopers if figure.profile in loaded), None)


def _reload_question(play: ShockPlay, who: str) -> Question[str]:
    choices, text = {"reload": "reload", "draw": "draw"}, f"M.I.: does {who} reload, or draw an item"
    either = choice_question(f"{text}?", choices, "reload", owner=MI)
    if play.state.options["reloading"] == "or-draw":
        return either
    return replace(choice_question(f"{text}, or both?", {"both": "both", **choices}, "both", owner=MI), key=either.key)


def _search_for_item(play: ShockPlay, figure: Figure) -> None:
    deck, items, who = play.state.items, play.book.items, pointed_out(play, figure)
    choice = "draw" if not figure.spent else play.ask(_reload_question(play, who)) if deck.left else "reload"
    if choice != "draw":
        figure = play.change(figure, spent=())
        _found(play, f"{who} reloads.")
    if choice == "reload":
        return
    if not deck.left:
        _found(play, f"{who} finds nothing: the item deck is empty.")
        return
    name = draw_card(play, "item", deck, {name: items[name].title for name in play.scenario.items}, finder=figure)
    play.update(items=deck.without(name))
    verdict = f"{items[name].title}\n{items[name].worded(items[name].text)}"
    play.rule(Ruling(verdict=verdict, rules=("searching", f"{name}-item")), "card")
    # The log shows only a card's title.
    announce(play, opening(f"{who} finds the {items[name].title}."))
    carried = [*figure.items, name]
    if len(carried) > play.book.rules.characters.items:
        text = f"M.I.: {who} cannot carry them all. Which does he drop?"
        dropped = play.ask(choice_question(text, {item: item for item in carried}, name, owner=MI))
        carried.remove(dropped)
        play.say(opening(f"{who} drops the {items[dropped].title}."))
    kept = {items[item].weapon for item in carried} - {items[name].weapon}
    play.change(figure, items=tuple(carried), spent=tuple(weapon for weapon in figure.spent if weapon in kept))

"""Searching a bunker for nukes and items."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.commands import Kind, command
from referee.engine.names import Party
from referee.engine.parties import called
from referee.engine.questions import choice_question
from referee.engine.rulings import Ruling
from referee.rules.shockforce.activation import activate
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.cards import draw_card
from referee.rules.shockforce.figures import is_squaddie, profile
from referee.rules.shockforce.state import Battle, Figure


@command(Kind.ORDER, "search WHO", examples=["search a", "search v"])
def search(battle: Battle, who: Party[Figure]) -> None:
    """Spend a whole activation in a bunker: a squad regains its nuke, and each character draws an item."""
    if battle.side(who.models[0]) != MI:
        raise Refusal("Only the M.I. search a bunker. Name one of their units.")
    activate(battle, who)
    figures = [figure for figure in battle.state.on_table() if figure.name in battle.state.active]
    apart = who.models[0].unit == who.models[0].home or not all(battle.base(figure).shelter for figure in figures)
    if apart and all(profile(battle, figure).character for figure in who.models):
        figures = [battle.latest(figure) for figure in who.models]
    # A mech cannot go in, and does not hold up the squad that it has joined.
    figures = [figure for figure in figures if not profile(battle, figure).joins] or figures
    if outside := [figure for figure in figures if not battle.base(figure).shelter]:
        verdict = f"{agreeing(called(battle, outside), 'is', 'are')} not inside a bunker."
        battle.breach(verdict, "searching", cure="Move in, and search next turn")
    if any(figure.moved or figure.attacks for figure in figures):
        acted = f"{agreeing(who.name, 'has', 'have')} already acted"
        battle.breach(f"A search takes a whole activation, and {acted}.", "searching")
    _search(battle, figures)


def search_while_idle(battle: Battle) -> None:
    """Sitting out a turn in a bunker is a search, for those who stand to gain by it."""
    limit = battle.book.rules.characters.items
    for squad in battle.state.by_unit().values():
        idle = [f for f in squad if battle.base(f).shelter and not (f.moved or f.attacks or f.reserve)]
        troopers = [figure for figure in squad if is_squaddie(battle, figure)]
        rearming = all(trooper in idle for trooper in troopers) and _rearmable(battle, troopers)
        room = bool(battle.state.items.left)
        finders = [f for f in idle if f not in troopers and (f.spent or (room and len(f.items) < limit))]
        if searchers := [*(troopers if rearming else []), *finders]:
            _search(battle, searchers)


def _search(battle: Battle, figures: Sequence[Figure]) -> None:
    figures = [battle.change(figure, moved=True, attacks=figure.attacks + 1) for figure in figures]
    if troopers := [figure for figure in figures if is_squaddie(battle, figure)]:
        if rearmable := _rearmable(battle, troopers):
            rifleman, loaded = rearmable
            battle.change(rifleman, profile=loaded)
            _found(battle, f"{rifleman.unit} finds a nuke, and {rifleman.name} carries it.")
        else:
            _found(battle, f"{troopers[0].unit} gains nothing: it has a nuke already, or no rifleman to carry one.")
    for character in (figure for figure in figures if profile(battle, figure).character):
        _search_for_item(battle, character)


def _found(battle: Battle, verdict: str) -> None:
    battle.rule(Ruling(verdict=verdict, rules=("searching",)))


def _rearmable(battle: Battle, troopers: Sequence[Figure]) -> tuple[Figure, str] | None:
    """The rifleman who would take a nuke, and the profile that he would then have."""
    loaded = {kind.unloaded: name for name, kind in battle.book.profiles.items() if kind.unloaded}
    if any(profile(battle, figure).unloaded for figure in troopers):
        return None
    return next(((figure, loaded[figure.profile]) for figure in troopers if figure.profile in loaded), None)


def _search_for_item(battle: Battle, figure: Figure) -> None:
    deck, items = battle.state.items, battle.book.items
    text = f"M.I.: does {figure.name} reload, or draw an item?"
    if figure.spent and (
        not deck.left or battle.ask(choice_question(text, {"reload": True, "draw": False}, "reload", owner=MI))
    ):
        battle.change(figure, spent=())
        _found(battle, f"{figure.name} reloads.")
        return
    if not deck.left:
        _found(battle, f"{figure.name} finds nothing: the item deck is empty.")
        return
    name = draw_card(battle, "item", deck, {name: items[name].title for name in battle.scenario.items})
    battle.update(items=deck.without(name))
    verdict = f"{items[name].title}\nFound by {figure.name}. {items[name].worded(items[name].text)}"
    battle.rule(Ruling(verdict=verdict, rules=("searching", f"{name}-item")), "card")
    carried = [*figure.items, name]
    if len(carried) > battle.book.rules.characters.items:
        text = f"M.I.: {figure.name} cannot carry them all. Which does he drop?"
        dropped = battle.ask(choice_question(text, {item: item for item in carried}, name, owner=MI))
        carried.remove(dropped)
        battle.say(f"{figure.name} drops the {items[dropped].title}.")
    kept = {items[item].weapon for item in carried} - {items[name].weapon}
    battle.change(figure, items=tuple(carried), spent=tuple(weapon for weapon in figure.spent if weapon in kept))

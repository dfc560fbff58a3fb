"""The markers, clocks and items that the umpire can correct."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from referee.chance.decks import Deck
from referee.common.errors import Refusal
from referee.engine.commands.names import Party, find_party
from referee.engine.commands.slots import SLOTS
from referee.engine.forces import stand_clear
from referee.engine.parties import called
from referee.engine.speech import opening, pointed_out
from referee.mechanics.markers import Counter, Marker, Switch, item_commands, marker_commands, on_models
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.casualties import brain_is_dead, seize, take_off_table
from referee.rules.shockforce.events.relief import wiped_out
from referee.rules.shockforce.events.ship import landed_ship
from referee.rules.shockforce.state import (
    ABOARD,
    BELOW,
    CAPTURED,
    EVACUATED,
    FLED,
    NEW_TURN,
    ROUTED,
    Due,
    Figure,
    ShockPlay,
)
from referee.rules.shockforce.units.figures import profile, reserve_weapons

Figures = Sequence[Figure]


def _present_or_fallen(play: ShockPlay, text: str) -> Party[Figure]:
    try:
        party = find_party(play, text)
    except Refusal:
        return find_party(play, text, fallen=True)
    return party if party.whole else replace(party, name=called(play, party.models))


def _of_side(play: ShockPlay, figures: Figures, side: str, what: str) -> None:
    if others := [figure for figure in figures if play.side(figure) != side]:
        raise Refusal(f"{called(play, others)} cannot be {what}. That is for {play.sides[side].title} only.")


def _on_the_table(switch: Switch, *spellings: str) -> Marker:
    def checked(play: ShockPlay, figures: Figures, on: bool) -> None:
        if fate := figures[0].fate:
            raise Refusal(f"{figures[0].name} is no longer on the table ({fate.how}). Use revive if that is a mistake.")
        switch(play, figures, on)

    return Marker(checked, spellings)


# This turn


def _activated(play: ShockPlay, figures: Figures, on: bool) -> None:
    """Taking it off gives the whole activation back."""
    play.change_all(figures, **({"activated": True} if on else NEW_TURN))
    names = {figure.name for figure in figures}
    play.update(active=tuple(name for name in play.state.active if name not in names))
    if not on and not play.state.settled:
        play.update(activations_over=False)


def _moved(play: ShockPlay, figures: Figures, on: bool) -> None:
    others = {"steady": False, "planted": False} if on else {"stopped": False, "move_ended": False}
    play.change_all(figures, moved=on, **others)


def _stopped(play: ShockPlay, figures: Figures, on: bool) -> None:
    play.change_all((figure for figure in figures if figure.stopped != on), stopped=on, moved=on)


def _most_attacks(play: ShockPlay, figure: Figure) -> int:
    return max((play.book.weapons[weapon].attacks for weapon in reserve_weapons(play, figure)), default=0)


def _attacked(play: ShockPlay, figures: Figures, on: bool) -> None:
    if on:
        play.change_each({f.name: {"attacks": _most_attacks(play, f), "reserve": 0} for f in figures})
    else:
        play.change_all(figures, attacks=0, planted=False, move_ended=False)


def _reserve(play: ShockPlay, figures: Figures, on: bool) -> None:
    if not on:
        play.change_all(figures, reserve=0, steady=False)
        return
    if not any(_most_attacks(play, figure) for figure in figures):
        raise Refusal(f"{called(play, figures)} cannot hold any weapon in reserve. Name a unit that is armed.")
    for figure in (figure for figure in figures if not figure.reserve):
        is_steady = not figure.moved and any(play.book.weapons[w].steady for w in reserve_weapons(play, figure))
        play.change(figure, reserve=_most_attacks(play, figure), steady=is_steady)


def _stand_still(play: ShockPlay, figures: Figures, on: bool) -> None:
    """On reserve it is the extra die to come. After a shot, it is the die that was taken in place of a move."""
    for figure in figures:
        play.change(figure, steady=on, planted=on and figure.attacks > figure.reserve, moved=figure.moved and not on)


def _shaken(play: ShockPlay, figures: Figures, on: bool) -> None:
    _of_side(play, figures, MI, "shaken")
    play.update(
        rout_tests={**play.state.rout_tests, **{figure.unit: on for figure in figures}},
        settled=tuple(step for step in play.state.settled if step != "rout"),
    )


# For the game


def _confused(play: ShockPlay, figures: Figures, on: bool) -> None:
    _of_side(play, figures, BUGS, "confused")
    if brain_is_dead(play) and not on:
        raise Refusal("Every bug is confused while the Brain is dead. Use revive on it if that is a mistake.")
    play.change_all(figures, maddened=on, **({"reserve": 0} if on else {}))


def _spared(play: ShockPlay, figures: Figures, on: bool) -> None:
    _of_side(play, figures, MI, "spared")
    play.change_all(figures, escaped_on=play.state.turn if on else None)


def _spent(play: ShockPlay, figures: Figures, on: bool) -> None:
    items, weapons = play.book.items, play.book.weapons
    arms = {f.name: [*profile(play, f).weapons, *filter(None, (items[i].weapon for i in f.items))] for f in figures}
    launchers = {name: tuple(w for w in own if weapons[w].one_shot) for name, own in arms.items()}
    if not any(launchers.values()):
        raise Refusal(f"There is no launcher on {called(play, figures)}. Use give to hand over a nuke.")
    for figure in (figure for figure in figures if launchers[figure.name]):
        if on and (unloaded := profile(play, figure).unloaded):
            play.change(figure, profile=unloaded)
        else:
            play.change(figure, spent=launchers[figure.name] if on else ())


def _carrying(play: ShockPlay, figures: Figures, on: bool) -> None:
    if not on:
        for carrier in (figure for figure in figures if figure.captive):
            captive = play.state.models[carrier.captive]
            stand_clear(play, [play.change(captive, fate=None, unit=captive.home, at=carrier.at)])
        return
    carrier = figures[0]
    prey = [f for f in play.state.models.values() if carrier.profile in profile(play, f).captured_by]
    if figures[1:] or not prey:
        raise Refusal("One warrior carries the psychic. Name it, as in w1.2, once he has arrived.")
    seize(play, play.change(prey[0], fate=None), carrier)
    others = (f for f in play.state.on_table() if f.captive == prey[0].name and f.name != carrier.name)
    play.change_all(others, captive="")


def _wakes(play: ShockPlay, figures: Figures, turn: int) -> None:
    """The clock runs from the turn in the captive's fate."""
    names = {name for figure in figures for name in (figure.name, figure.captive)}
    captives = [play.state.models[f.captive] for f in play.state.on_table() if f.captive and f.captive in names]
    if not captives:
        raise Refusal("Only a captive wakes. Name him, or the warrior that carries him.")
    for captive in captives:
        play.change(captive, fate=captive.fate and captive.fate.but(turn=turn - play.book.rules.capture.turns))


def _left_the_table(how: str, side: str, credit: str = "") -> Marker:
    def switch(play: ShockPlay, figures: Figures, on: bool) -> None:
        _of_side(play, figures, side, how)
        if on and how == ABOARD and not landed_ship(play):
            raise Refusal("No ship is on the table. If it has gone with them, mark them evacuated.")
        if on:
            for figure in figures:
                take_off_table(play, figure, how, credit=credit)
            return
        named = {figure.name for figure in figures}
        whole = {unit for unit in {f.unit for f in figures} if {f.name for f in play.state.on_table(unit)} & named}
        gone = [f for f in play.state.models.values() if f.fate and f.fate.how == how]
        if not (back := [figure for figure in gone if figure.name in named or figure.unit in whole]):
            raise Refusal(f"None of {called(play, figures)} is marked {how}. Type state to see who is.")
        stand_clear(play, [play.change(figure, fate=None) for figure in back])

    return Marker(switch)


def _below(play: ShockPlay, figures: Figures, on: bool) -> None:
    holes = play.state.holes
    if not (holes and all(profile(play, figure).controls for figure in figures)):
        raise Refusal("Only a Brain waits below, and it needs a hole. Use remove for anything else.")
    _left_the_table(BELOW, BUGS).switch(play, figures, on)
    play.update(brain_below=min(holes, key=lambda hole: hole.at.distance(figures[0].at)).name if on else "")


def _scouts_due(play: ShockPlay, figures: Figures, on: bool) -> None:
    unit = figures[0].home
    if not play.scenario.scouts or unit not in wiped_out(play):
        raise Refusal(f"No scout patrol can come for {unit}. It must be wiped out, and not yet marked returned.")
    others = [due for due in play.state.due if due.unit != unit]
    play.update(due=(*others, Due(effect="scouts", unit=unit)) if on else tuple(others))


def _returned(play: ShockPlay, figures: Figures, on: bool) -> None:
    units = dict.fromkeys(figure.home for figure in figures)
    others = [unit for unit in play.state.returned if unit not in units]
    play.update(returned=(*others, *units) if on else tuple(others))


_MARKERS: dict[str, Marker | Counter] = {
    "reserve": _on_the_table(_reserve, "reserved", "on-reserve"),
    "stand-still": _on_the_table(_stand_still, "still", "standing-still", "steady"),
    "activated": _on_the_table(_activated, "acted", "done", "activation"),
    "moved": _on_the_table(_moved),
    "attacked": _on_the_table(_attacked, "fired"),
    "stopped": _on_the_table(_stopped),
    "no-orders": _on_the_table(on_models("takes_no_orders").switch),
    "shaken": _on_the_table(_shaken),
    "confused": _on_the_table(_confused, "confusion", "maddened", "mad"),
    "spared": _on_the_table(_spared),
    "spent": _on_the_table(_spent),
    "carrying": _on_the_table(_carrying),
    ABOARD: _left_the_table(ABOARD, MI),
    EVACUATED: _left_the_table(EVACUATED, MI, credit=MI),
    ROUTED: _left_the_table(ROUTED, MI),
    CAPTURED: _left_the_table(CAPTURED, MI, credit=BUGS),
    FLED: _left_the_table(FLED, BUGS),
    BELOW: Marker(_below),
    "scouts": Marker(_scouts_due),
    "returned": Marker(_returned),
    "shots": Counter(lambda play, figures, number: play.change_all(figures, reserve=number), 0, 10),
    "wakes": Counter(_wakes, 1, 999),
}
_ABOUT_MARKERS = """For this turn: reserve, stand-still, activated, moved, attacked, stopped, no-orders, and shaken for
a rout test. `shots` counts those held in reserve. For the game: confused, spared, spent for a launcher, and carrying
for the psychic's captor, with `wakes` and a turn for his clock. Off the table: aboard, evacuated, routed, captured,
fled and below. For a squad that is wiped out: scouts if its patrol is due, and returned once it has had it."""


# Items


def _items(play: ShockPlay) -> Mapping[str, Switch]:
    return {name: partial(_unit_by_unit, item=name) for name in play.book.items}


def _unit_by_unit(play: ShockPlay, figures: Figures, on: bool, item: str) -> None:
    for unit in dict.fromkeys(figure.unit for figure in figures):
        _hand_over(play, [figure for figure in figures if figure.unit == unit], on, item)


def _hand_over(play: ShockPlay, figures: Figures, on: bool, item: str) -> None:
    """A squad's nuke is a profile, and a character's is an item."""
    weapon, profiles = play.book.items[item].weapon, play.book.profiles
    unloaded = {name: kind.unloaded for name, kind in profiles.items() if kind.unloaded and weapon in kind.weapons}
    becomes = {plain: armed for armed, plain in unloaded.items()} if on else unloaded
    if troopers := [figure for figure in figures if figure.profile in becomes]:
        if on and figures[1:] and any(figure.profile in unloaded for figure in figures):
            raise Refusal(f"{figures[0].unit} has a {item} already. Name one trooper to give it a second.")
        for trooper in troopers[:1] if on else troopers:
            play.say(opening(f"{pointed_out(play, trooper)} {'carries' if on else 'gives up'} the {item}."))
            play.change(trooper, profile=becomes[trooper.profile])
    elif on:
        _give(play, figures, item)
    elif holders := [figure for figure in figures if item in figure.items]:
        for holder in holders:
            _take(play, holder, item)
    else:
        raise Refusal(f"There is no {item} on {called(play, figures)}. Type state to see who has what.")


def _give(play: ShockPlay, figures: Figures, item: str) -> None:
    _of_side(play, figures, MI, "given items")
    if figures[1:]:
        raise Refusal(f"An item goes to one model. Name it, as in {figures[0].name}.")
    figure, deck, weapon = figures[0], play.state.items, play.book.items[item].weapon
    if weapon in profile(play, figure).weapons and play.book.weapons[weapon].one_shot and not figure.spent:
        raise Refusal(f"{figure.name} has a {item} already. Name another model.")
    if weapon not in figure.spent:
        figure = play.change(figure, items=(*figure.items, item))
        play.update(items=deck.without(item) if item in deck.left else deck)
    play.change(figure, spent=tuple(other for other in figure.spent if other != weapon))
    if len(figure.items) > (limit := play.book.rules.characters.items):
        play.say(f"{figure.name} has more than the {limit} items that he may carry.", "warning")


def _take(play: ShockPlay, figure: Figure, item: str) -> None:
    """Its card goes back in the deck."""
    carried, drawn = list(figure.items), list(play.state.items.drawn)
    carried.remove(item)
    spent = tuple(weapon for weapon in figure.spent if weapon != play.book.items[item].weapon)
    play.change(figure, items=tuple(carried), spent=spent)
    if item in drawn:
        drawn.remove(item)
        play.update(items=Deck(sections=(play.scenario.items,)).less(drawn))


COMMANDS = [
    *marker_commands(
        _MARKERS,
        _ABOUT_MARKERS,
        "a reserve",
        "a stand-still",
        "w1.2 confused",
        "w1.1 wakes 8",
        who=replace(SLOTS["WHO"], read=_present_or_fallen),
    ),
    *item_commands(_items, "A squad that is given a nuke hands it to a rifleman. The item deck follows.", "a nuke"),
]

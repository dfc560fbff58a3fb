"""Exercise T's players, and the waves in which they fight."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed, slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.forces import require_profile
from referee.engine.parties import side_of, side_title
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.engine.state import Colour
from referee.rules.ogre.asking import Event, by_lot
from referee.rules.ogre.combat.damage import remove_from_play
from referee.rules.ogre.exercise_t.entry_points import has_a_free_entry, send_in
from referee.rules.ogre.scenario import MOST_PLAYERS, Exercise, Wave, read_mix
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import SURRENDERED, OgrePlay, Piece, Player
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, mix_in_words, mix_named, pointed_out
from referee.rules.ogre.units.new_units import points_of
from referee.rules.ogre.units.pieces import cargo, distinct
from referee.rules.ogre.units.record_sheets import value
from referee.rules.ogre.vocabulary import WORDS

_COLOURS: tuple[Colour, ...] = (
    "red",
    "blue",
    "green",
    "yellow",
    "purple",
    "orange",
    "cyan",
    "pink",
    "white",
    "brown",
    "grey",
)


def require_exercise(play: OgrePlay) -> Exercise:
    if not (exercise := played_scenario(play).exercise):
        raise Refusal("This scenario has no waves of players. That is for games such as Exercise T.")
    return exercise


def seat(play: OgrePlay, title: str = "", place: int | None = None) -> str:
    """A player with no name of his own goes by his colour. Returns the name to type."""
    players, seats = play.state.players, list(play.state.seats)
    taken = [player.colour for player in players.values()]
    colour = min(_COLOURS, key=taken.count)
    # One who is named for a colour should have it.
    colour = next((each for each in _COLOURS if each == slug(title) and each not in taken), colour)
    title = title or (colour.title() if colour not in players else f"Player {len(players) + 1}")
    if (name := slug(title)) in (*players, PUBLIC, UMPIRE):
        raise Refusal(f"{name} is taken. Choose another name.")
    if len(players) >= MOST_PLAYERS:
        raise Refusal(f"A game has at most {MOST_PLAYERS} players. Start a second table.")
    seats.insert(len(seats) if place is None else place, name)
    play.update(players={**players, name: Player(title=title, colour=colour)}, seats=tuple(seats))
    return name


@command(Kind.CORRECTION, "join [NAME]", examples=["join", "join latecomers"])
def join(play: OgrePlay, name: str = "") -> None:
    """Add a player to Exercise T, at any time. He takes a seat at random between two others."""
    require_exercise(play)
    if play.state.result:
        raise Refusal("The game is over. Use undo to go back, or start a new one.")
    name = seat(play, name.title(), 1 + play.streams.below(max(len(play.state.seats), 1), "seats"))
    order = ", ".join(side_title(play, side) for side in play.state.seats)
    play.rule(Ruling(verdict=f"{side_title(play, name)} joins. The order of play is {order}.", rules=("waves",)))


def draw_first_player(play: OgrePlay) -> None:
    first = play.state.seats.index(by_lot(play, UMPIRE, "The first player", play.state.seats))
    seats = (*play.state.seats[first:], *play.state.seats[:first])
    play.update(seats=seats)
    announce(
        play, Ruling(verdict=f"The order of play is {listed(side_title(play, s) for s in seats)}.", rules=("waves",))
    )


def _has_waves_left(play: OgrePlay, side: str) -> bool:
    exercise = played_scenario(play).exercise
    return bool(exercise and play.state.players[side].wave < len(exercise.waves))


def is_playing(play: OgrePlay, side: str) -> bool:
    return bool(side_of(play, side)) or _has_waves_left(play, side)


def next_wave(play: OgrePlay, event: Event, exercise: Exercise, side: str) -> None:
    """It comes once all of the previous wave is gone. Reinforcements belong to no wave, and do not delay it."""
    player = play.state.players[side]
    if not _has_waves_left(play, side) or any(piece.wave for piece in side_of(play, side)):
        return
    if not has_a_free_entry(play, exercise):
        play.rule(Ruling(verdict=f"Every entry point is busy, so {player.title}'s wave waits.", rules=("entry",)))
        return
    mix = _choose(play, event, side, list(exercise.waves.values())[player.wave])
    pieces = send_in(play, event, exercise, side, mix, wave=player.wave + 1)
    play.update(players={**play.state.players, side: player.but(wave=player.wave + 1)})
    verdict = f"{player.title}'s wave {player.wave + 1} is due: {label(play, pieces)} ({mix_named(play, mix)})."
    announce(play, Ruling(verdict=verdict, rules=("waves",)))


def _budget(play: OgrePlay, wave: Wave) -> int:
    """The points that a player may spend on his own mix. With `engineer` on, it is the dearest choice's worth."""
    if wave.points or not is_on(play, "engineer"):
        return wave.points
    return max(points_of(play, mix) for mix in wave.choices.values())


def _bought(play: OgrePlay, answer: str, wave: Wave) -> Sequence[str]:
    profiles, budget = play.book.profiles, _budget(play, wave)
    has_ogres = any(profiles[name].kind == "ogre" for mix in wave.choices.values() for name in mix)
    any_armour = play.book.rules.waves.any_armour and not is_on(play, "mobile-waves")
    mix: Sequence[str] = read_mix(answer)
    if not mix:
        raise Refusal("A wave needs at least one unit. List some, like: 2 gev hvy")
    for name in dict.fromkeys(mix):
        require_profile(play, name)
        kind = profiles[name]
        if kind.frail or not kind.points or not (kind.move or any_armour) or (kind.kind == "ogre" and not has_ogres):
            armour = "armour" if any_armour else "armour that moves"
            play.breach(f"This wave may have no {name}.", "waves", cure=f"Choose {armour}, or squads")
    if (price := points_of(play, mix)) > budget:
        play.breach(f"That is worth {price} VP, and the limit is {budget}.", "waves", cure="Take fewer units")
    return mix


def _choose(play: OgrePlay, event: Event, side: str, wave: Wave) -> Sequence[str]:
    usual, budget = next(iter(wave.choices.values())), _budget(play, wave)
    if not budget and len(wave.choices) == 1:
        return usual

    def read(answer: str) -> Sequence[str]:
        if slug(answer) in wave.choices:
            return wave.choices[slug(answer)]
        if not budget:
            raise Refusal(f"That is not a choice here. Choose {listed(wave.choices, 'or')}.")
        return _bought(play, answer, wave)

    choices = " · ".join(f"{name}: {mix_named(play, mix)}" for name, mix in wave.choices.items())
    own = f" Or list any units up to {budget} VP." if budget else ""
    return event.ask(
        Question(
            key=f"wave {side}",
            text=f"{side_title(play, side)} chooses a wave. {choices}.{own}",
            examples=[*wave.choices, mix_in_words(usual)] if budget else list(wave.choices),
            read=read,
            default=lambda: usual,
            words=[*wave.choices, *(name for name, kind in play.book.profiles.items() if budget and kind.points)],
            owner=side,
        )
    )


@command(Kind.ORDER, "surrender WHO", examples=["surrender o1", "surrender h1,m2"], slots=WORDS)
def surrender(play: OgrePlay, who: Sequence[Piece]) -> None:
    """Give up units at the start of their player's turn, for the loss of their value. His next wave may then enter.

    It comes before the radio, so it can be typed when that is offered.
    """
    with Event(play) as event:
        give_up(play, event, who)


def surrenders_first(play: OgrePlay) -> bool:
    return play.book.rules.surrender.before_radio and not is_on(play, "late-surrender")


def give_up(play: OgrePlay, event: Event, who: Sequence[Piece]) -> None:
    exercise, side = require_exercise(play), play.side(who[0])
    phases.begin(play, who, "move")
    if any(piece.spent for piece in side_of(play, side)):
        play.breach(
            "Units surrender at the start of their turn, before any has moved.", "surrender", cure="Undo the moves"
        )
    elif surrenders_first(play) and play.state.players[side].radioed == play.state.turn:
        play.breach(
            "Units surrender before their player uses the radio.", "surrender", cure="Undo back to that question"
        )
    for piece in who:
        if piece.is_disabled or piece.wave == len(exercise.waves):
            reason = "is disabled" if piece.is_disabled else "is of the last wave"
            play.breach(f"{piece.unit} {reason}, and may not surrender.", "surrender")
    everyone = distinct(each for piece in who for each in (piece, *cargo(play, piece)))
    cost = sum(value(play, piece) for piece in everyone)
    verdict = f"{side_title(play, side)} surrenders {pointed_out(play, everyone)}, at a cost of {cost} VP."
    remove_from_play(play, who, SURRENDERED, side)
    announce(play, Ruling(verdict=verdict, rules=("surrender",)), "loss")
    next_wave(play, event, exercise, side)

"""Exercise T's players, and the waves in which they fight."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed, slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands import Kind, command
from referee.engine.forces import require_profile
from referee.engine.parties import side_title
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.engine.state import Colour
from referee.rules.ogre import phases
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.entries import has_a_free_entry, roll_for_entry
from referee.rules.ogre.muster import mix_in_words, recruit_mix
from referee.rules.ogre.pieces import cargo, forces, label, value
from referee.rules.ogre.scenario import MOST_PLAYERS, Exercise, Wave, read_mix
from referee.rules.ogre.state import SURRENDERED, Battle, Piece, Player
from referee.rules.ogre.terms import is_on, terms
from referee.rules.ogre.words import WORDS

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


def _exercise(battle: Battle) -> Exercise:
    if not (exercise := terms(battle).exercise):
        raise Refusal("This scenario has no waves of players. That is for games such as Exercise T.")
    return exercise


def seat(battle: Battle, title: str = "", place: int | None = None) -> str:
    """A player with no name of his own goes by his colour. Returns the name to type."""
    players, seats = battle.state.players, list(battle.state.seats)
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
    battle.update(players={**players, name: Player(title=title, colour=colour)}, seats=tuple(seats))
    return name


@command(Kind.CORRECTION, "join [NAME]", examples=["join", "join latecomers"])
def join(battle: Battle, name: str = "") -> None:
    """Add a player to Exercise T, at any time. He takes a seat at random between two others."""
    _exercise(battle)
    if battle.state.result:
        raise Refusal("The game is over. Use undo to go back, or start a new one.")
    name = seat(battle, name.title(), 1 + battle.streams.below(max(len(battle.state.seats), 1), "seats"))
    order = ", ".join(side_title(battle, side) for side in battle.state.seats)
    battle.rule(Ruling(verdict=f"{side_title(battle, name)} joins. The order of play is {order}.", rules=("waves",)))


def has_waves_left(battle: Battle, side: str) -> bool:
    exercise = terms(battle).exercise
    return bool(exercise and battle.state.players[side].wave < len(exercise.waves))


def is_playing(battle: Battle, side: str) -> bool:
    return bool(forces(battle, side)) or has_waves_left(battle, side)


def next_wave(battle: Battle, exercise: Exercise, side: str) -> None:
    """Once the last is gone. Reinforcements belong to no wave."""
    player = battle.state.players[side]
    if not has_waves_left(battle, side) or any(piece.wave for piece in forces(battle, side)):
        return
    if not has_a_free_entry(battle, exercise):
        battle.rule(Ruling(verdict=f"Every entry point is busy, so {player.title}'s wave waits.", rules=("entry",)))
        return
    mix = _choose(battle, side, list(exercise.waves.values())[player.wave])
    entry = roll_for_entry(battle, exercise, side, occupy=True)
    battle.update(players={**battle.state.players, side: player.but(wave=player.wave + 1)})
    pieces = recruit_mix(battle, side, mix, wave=player.wave + 1, entry=entry)
    verdict = f"{player.title}'s wave {player.wave + 1} is due: {label(battle, pieces)} ({mix_in_words(mix)})."
    battle.rule(Ruling(verdict=verdict, rules=("waves",)))


def _price(battle: Battle, mix: Sequence[str]) -> int:
    return sum(battle.book.profiles[name].points for name in mix)


def _budget(battle: Battle, wave: Wave) -> int:
    """With his own designs, a player may spend what the dearest of the listed choices is worth."""
    if wave.points or not is_on(battle, "engineer"):
        return wave.points
    return max(_price(battle, mix) for mix in wave.choices.values())


def _bought(battle: Battle, answer: str, wave: Wave) -> Sequence[str]:
    profiles, budget = battle.book.profiles, _budget(battle, wave)
    has_ogres = any(profiles[name].kind == "ogre" for mix in wave.choices.values() for name in mix)
    mix: Sequence[str] = read_mix(answer)
    if not mix:
        raise Refusal("A wave needs at least one unit. List some, like: 2 gev hvy")
    for name in dict.fromkeys(mix):
        require_profile(battle, name)
        kind = profiles[name]
        if kind.frail or not (kind.move and kind.points) or (kind.kind == "ogre" and not has_ogres):
            battle.breach(f"This wave may have no {name}.", "waves", cure="Choose armour that moves, or squads")
    if (price := _price(battle, mix)) > budget:
        battle.breach(f"That is worth {price} VP, and the limit is {budget}.", "waves", cure="Take fewer units")
    return mix


def _choose(battle: Battle, side: str, wave: Wave) -> Sequence[str]:
    usual, budget = next(iter(wave.choices.values())), _budget(battle, wave)
    if not budget and len(wave.choices) == 1:
        return usual

    def read(answer: str) -> Sequence[str]:
        if slug(answer) in wave.choices:
            return wave.choices[slug(answer)]
        if not budget:
            raise Refusal(f"That is not a choice here. Choose {listed(wave.choices, 'or')}.")
        return _bought(battle, answer, wave)

    choices = " · ".join(f"{name}: {mix_in_words(mix)}" for name, mix in wave.choices.items())
    own = f" Or list any units up to {budget} VP." if budget else ""
    return battle.ask(
        Question(
            key=f"wave {side}",
            text=f"{side_title(battle, side)} chooses a wave. {choices}.{own}",
            examples=[*wave.choices, mix_in_words(usual)] if budget else list(wave.choices),
            read=read,
            default=lambda: usual,
            words=[*wave.choices, *(name for name, kind in battle.book.profiles.items() if kind.points)]
            if budget
            else wave.choices,
            owner=side,
        )
    )


@command(Kind.ORDER, "surrender WHO", examples=["surrender o1", "surrender h1,m2"], slots=WORDS)
def surrender(battle: Battle, who: Sequence[Piece]) -> None:
    """Give up units at the start of their player's turn, for the loss of their value. His next wave may then enter."""
    exercise, side = _exercise(battle), battle.side(who[0])
    phases.begin(battle, who, "move")
    if any(piece.spent for piece in forces(battle, side)):
        battle.breach(
            "Units surrender at the start of their turn, before any has moved.", "surrender", cure="Undo the moves"
        )
    for piece in who:
        if piece.is_disabled or piece.wave == len(exercise.waves):
            reason = "is disabled" if piece.is_disabled else "is of the last wave"
            battle.breach(f"{piece.unit} {reason}, and may not surrender.", "surrender")
    everyone = {each.name: each for piece in who for each in (piece, *cargo(battle, piece))}.values()
    cost = sum(value(battle, piece) for piece in everyone)
    verdict = f"{side_title(battle, side)} surrenders {label(battle, everyone)}, at a cost of {cost} VP."
    take_off(battle, who, SURRENDERED, side)
    battle.rule(Ruling(verdict=verdict, rules=("surrender",)), "loss")
    next_wave(battle, exercise, side)


COMMANDS = [surrender, join]

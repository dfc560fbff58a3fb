"""A whole game in one file: two bands take turns to move or shoot, for four turns.

It is the least that a game has to write. Turns, moving, the prompt and the ending come ready-made.
"""

from collections.abc import Mapping
from pathlib import Path

from referee.chance.dice import D6
from referee.common.errors import Refusal
from referee.common.fields import Count, Name
from referee.common.frozen import Frozen
from referee.engine.book import Book, Profile, Rule
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import names
from referee.engine.play import Play
from referee.engine.questions import rolls_question
from referee.engine.rulings import Ruling, mark, rolled
from referee.engine.scenario import Scenario
from referee.engine.state import Model, State
from referee.engine.views import ScoreLine
from referee.geometry.notation import Length
from referee.geometry.points import within
from referee.geometry.sight import look
from referee.mechanics import alternating


class Fighter(Profile):
    move: Length
    range: Length
    points: Count


class Shooting(Rule):
    kills_on: Count


class Rules(Frozen):
    shooting: Shooting


class SkirmishBook(Book):
    """The shape of rules.toml."""

    rules: Rules
    profiles: Mapping[Name, Fighter]


SkirmishPlay = Play[State[Model], SkirmishBook, Scenario]


def can_shoot(play: SkirmishPlay, firer: Model, target: Model) -> bool:
    in_range = within(firer.at.distance(target.at), play.book.profiles[firer.profile].range)
    return in_range and look(play.ground, play.crowd, play.base(firer), play.base(target)).visible


@command(Kind.ORDER, "shoot WHO target:WHO", aliases=["f"], examples=["shoot a b"])
def shoot(play: SkirmishPlay, who: Party[Model], target: Party[Model]) -> None:
    """Roll a die for each model that has a shot. Each success kills one of those that can be shot, nearest first."""
    if play.side(who.models[0]) == play.side(target.models[0]):
        raise Refusal(f"{target.name} is on {who.name}'s own side. Name an enemy.")
    shots = [(f, t) for f in alternating.activate(play, who) for t in target.models if can_shoot(play, f, t)]
    if not shots:
        play.breach(f"{who.name} has no shot at {target.name}.", "shooting", cure="Move nearer")
        shots = [(firer, victim) for firer in who.models for victim in target.models]
    firers, exposed = {firer.name for firer, _ in shots}, {victim.name: victim for _, victim in shots}
    throws = play.ask(rolls_question(play.streams, f"{who.name} shoots", [D6] * len(firers)))
    kills = sum(throw.total >= play.book.rules.shooting.kills_on for throw in throws)
    dead = sorted(exposed.values(), key=lambda victim: victim.at.distance(who.at))[:kills]
    for victim in dead:
        play.ruleset.kill(play, victim)
    ruling = Ruling(
        verdict=f"{who.name} shoots at {target.name}, and kills {names(dead) if dead else 'nobody'}.",
        rules=("shooting",),
        rolls=tuple(rolled(who.name, D6, throw) for throw in throws),
        marks=tuple(mark("loss", victim.at) for victim in dead),
    )
    play.rule(ruling)


class Skirmish(alternating.AlternatingRuleset[SkirmishPlay]):
    book: SkirmishBook
    book_type = SkirmishBook
    book_file = Path(__file__).with_name("rules.toml")
    commands = (*alternating.COMMANDS, shoot)

    def move_of(self, model: Model) -> float:
        return self.book.profiles[model.profile].move

    def score(self, play: SkirmishPlay) -> list[ScoreLine]:
        return [
            ScoreLine(model.fate.credit, f"{model.name} killed", 1, self.book.profiles[model.profile].points)
            for model in play.state.models.values()
            if model.fate and model.fate.credit
        ]

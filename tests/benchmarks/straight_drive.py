"""How often the defending bot loses to the plainest of Ogres, which drives straight at the command post."""

from referee.bots.balance import Rate
from referee.bots.simulation import steps
from referee.bots.variations import trials_of
from referee.engine.parties import side_of
from referee.rules.ogre.bot.commander import Commander
from referee.rules.ogre.combat.attacks import guns_that_bear, plan, targets_among
from referee.rules.ogre.combat.results_table import X
from referee.rules.ogre.movement.pathfinding import Pathfinder
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import enemies, is_post
from referee.rules.ogre.units.record_sheets import value

GAMES = 60


class StraightDrive(Commander):
    """Full speed at the post by the shortest way, ramming what is in the way and firing at what is in range.

    It takes none of the real bot's judgement, only its sense of whose turn it is.
    """

    def act(self):
        before, play = self.play.state, self.play
        if not self.is_due() or not (own := side_of(play, self.side)):
            return
        if before.phase == "move" and phases.can_move(play, own[0]):
            yield self.steps(own[0])
        if self.play.state is before:
            yield self.shots(own[0])

    def steps(self, ogre):
        """One hex nearer, the straightest first. Once the post has fallen, it makes for its own edge."""
        play, finder, grid = self.play, Pathfinder(self.play, [ogre]), self.play.board.grid
        posts = [foe.hex for foe in enemies(play, self.side) if is_post(play, foe)]
        if not posts:
            yield f"leave {ogre.unit}"
        goal = posts[0] if posts else min(grid.edge("south"), key=lambda hex: grid.distance(hex, ogre.hex))
        costs = finder.costs.costs_to(goal, entering=True)
        beside = grid.neighbours[ogre.hex] if ogre.hex else finder.entries
        nearer = [hex for hex in beside if hex in costs and (not ogre.hex or costs[hex] < costs[ogre.hex])]
        for hex in sorted(nearer, key=lambda hex: (costs[hex], round(grid.centre(hex).distance(grid.centre(goal)), 3))):
            yield f"move {ogre.unit} {hex}"

    def shots(self, ogre):
        """The post first. Otherwise each weapon fires where it expects to destroy the most points."""
        play, shots = self.play, []
        for target in targets_among(play, enemies(play, self.side)):
            points = sum(value(play, piece) for piece in target.pieces)
            for ready in guns_that_bear(play, ogre, target):
                gun = ready if ready.stats(play).anti_personnel else ready._replace(number=1)
                chance = plan(play, [gun], target)[0].odds.chance(X)
                line = f"fire {gun.name}*{gun.number} {target.pieces[0].name}"
                shots.append((not is_post(play, target.pieces[0]), -chance * points, line))
        return [line for *_, line in sorted(shots)]


def ogre_wins(scenario, seed):
    (trial,) = trials_of(scenario, options={})
    with trial.opened(seed) as game:
        usual = game.ruleset.bot
        game.ruleset.bot = lambda play, side: StraightDrive(play, side) if side == "ogre" else usual(play, side)
        assert not any(steps(game)), (scenario, seed)
        return game.position.table.winner == "ogre"


def measure():
    for scenario in ("ogre-mk3", "ogre-mk5"):
        wins = sum(ogre_wins(scenario, seed) for seed in range(1, GAMES + 1))
        yield f"{scenario}: a straight drive's wins in {GAMES} games", f"{wins}, or {Rate.of(wins, GAMES)}"

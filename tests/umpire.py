"""Plays games for the tests, through the same door as everyone else."""

from referee import open_game


class Umpire:
    def __init__(self, game="shock-force-blank", *, seed=1, dice="table", **arguments):
        self.game = open_game(game, seed=seed, dice=dice, **arguments)

    def do(self, *lines):
        """Sends lines that must be accepted, and returns the last reply."""
        for line in lines:
            reply = self.game.send(line)
            assert reply.ok, f"{line!r} was refused: {reply.text}"
            assert "refused" not in reply.data, reply.text
        return reply

    def refused(self, line):
        """Sends a line that must be refused and change nothing, and returns the message."""
        before = self.game.position
        reply = self.game.send(line)
        assert not reply.ok, f"{line!r} was accepted: {reply.text}"
        assert "fault of its own" not in reply.text
        assert (self.game.position.state, self.game.position.history.waiting) == (
            before.state,
            before.history.waiting,
        )
        return reply.text

    def defaults(self):
        """Takes the default for every question."""
        while self.game.question:
            self.do("=")

    def ask(self, line):
        return self.do(line).data

    @property
    def question(self):
        return self.game.question.text if self.game.question else None

    @property
    def state(self):
        return self.ask("state")

    @property
    def models(self):
        return {model["name"]: model for model in self.state["models"]}

    def at(self, name):
        return self.models[name]["x"], self.models[name]["y"]

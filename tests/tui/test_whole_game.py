"""VIP Hunt from the start screen to the final score, by key presses, with the dice rolled at the table."""

from collections import defaultdict
from statistics import median

from referee import open_game
from tests.screens import on_screen, terminal

ANSWERS = {
    "Initiative": "mi",
    "A tanker on": "1",
    "Air strike": "hit",
    "the air strike lands": "miss",
    "Rout test": "pass",
    "strikes those in its way": "miss",
    "does the Brain": "stay",
}


class Player:
    """Looks at the table as an umpire would, and types what the players do."""

    def __init__(self, keyboard):
        self.keyboard, self.game = keyboard, keyboard.game
        self.lines, self.activations = defaultdict(list), []

    async def say(self, line):
        turn = self.game.view.turn
        await self.keyboard.enter(line)
        assert self.keyboard.typed == "", f"{line!r}: {self.keyboard.text(self.keyboard.screen.log_panel)}"
        self.lines[max(turn, self.game.view.turn)].append(line)
        if question := self.game.question:
            await self.say(self.answer(question.text))

    def answer(self, question):
        if question.startswith("Bug reinforcements"):
            # Each face of the die in turn.
            return str(self.game.view.turn * 5 % 6 + 1)
        if question.startswith("Reserve fire at"):
            return "pass" if "nuke only" in question else "k1"
        return next((answer for words, answer in ANSWERS.items() if words in question), "")

    def order(self, unit):
        view, here = self.game.view, unit.models[0].at
        enemies = [model for model in view.models if model.side != unit.side and "inside" not in model.status]
        enemies = [model for model in enemies if model.profile != "ship" and "spared" not in model.status]
        enemy = min(enemies, key=lambda model: here.distance(model.at), default=None)
        if unit.side == "bugs":
            result = "k1" if enemy and enemy.unit != "v" and view.turn % 3 == 0 else "miss"
            close = enemy and here.distance(enemy.at) < 12
            return enemy and (f"c {unit.name} {enemy.unit} {result}" if close else f"m {unit.name} to {enemy.unit}")
        if any(other.name == "ship" for other in view.units):
            return f"board {unit.name}" if unit.name != "ship" else None
        if unit.name == "v":
            return "m v to lz" if here.distance(next(f.at for f in view.fixtures if f.name == "lz")) > 3 else None
        shots = enemy and self.game.send(f"odds {unit.name} {enemy.unit}").data["shots"]
        if shots and len(shots) > 1:
            return f"f {unit.name} {enemy.unit} k{min(3, len({shot['target'] for shot in shots}))}"
        if here.x < 38:
            return f"m {unit.name} to lz;r"
        return None if all("still" in model.status for model in unit.models) else f"r {unit.name}"

    async def take_turn(self):
        asked = set()
        while not self.game.position.state.activations_over and not self.game.view.result:
            ready = [u for u in self.game.view.units if u.activation == "ready" and u.name not in asked]
            due = self.game.view.prompt.startswith("Bugs")
            unit = min(ready, key=lambda unit: (unit.side == "bugs") != due, default=None)
            if not unit:
                return
            asked.add(unit.name)
            if line := self.order(unit):
                self.activations.append(line)
                await self.say(line)


async def play_whole_game(keyboard):
    player = Player(keyboard)
    while not keyboard.game.view.result:
        await player.say("n")
        await player.take_turn()
    return player


@on_screen
async def test_a_whole_game_is_played_by_key_presses_in_few_keys(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 11)
    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.press("d", "enter")
        player = await play_whole_game(keyboard)
        game, shown = keyboard.game, keyboard.text()
        items = {item["what"]: item for item in game.send("score").data["items"]}

    assert game.dice == "table"
    assert "GAME OVER" in shown
    assert items["VIP flown out"]["points"] == 200
    assert items["Warrior killed"]["count"] > 5
    assert items["Trooper flown out"]["count"] > 5
    assert {"m", "f", "c", "board"} <= {line.split()[0] for line in player.activations}

    # Enter counts as a key.
    turns = player.lines.values()
    longest = max(len(line) + 1 for line in player.activations)
    lines, keys = median(map(len, turns)), median(sum(len(line) + 1 for line in turn) for turn in turns)
    print(f"{len(turns)} turns. Longest activation: {longest} keys. Median turn: {lines} lines, {keys} keys.")
    assert longest <= 15
    assert lines <= 20
    assert keys <= 150

    with open_game(game.journal.path) as reopened:
        assert reopened.position.state == game.position.state

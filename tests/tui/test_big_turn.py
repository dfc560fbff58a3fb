"""How much typing a big turn of Dirtside takes. Run with -s to see the figure."""

from tests.benchmarks.commands import bug_hunt
from tests.screens import on_screen, terminal


@on_screen
async def test_a_turn_with_25_suits_and_200_bugs_takes_at_most_25_lines(tmp_path):
    game = bug_hunt(tmp_path / "game")
    assert game.send("remove knoll; remove copse; remove fungus; view public").ok
    assert len(game.view.models) == 225
    lines = []

    async def enter(line):
        lines.append(line)
        await keyboard.enter(line)
        assert keyboard.typed == "", keyboard.text(keyboard.screen.log_panel)

    def nearest_enemy(name):
        own = next(model for model in game.view.models if model.unit == name)
        return min((m for m in game.view.models if m.side != own.side), key=lambda m: m.at.distance(own.at)).unit

    async with terminal(game) as keyboard:
        for number in range(10):
            if number < 5:
                squad = "abcde"[number]
                await enter(f"m {squad} 4n;f {nearest_enemy(squad)}")
                if game.question:
                    await enter("")
            # The next order passes any offer of opportunity fire.
            await enter(f"c x0{number} {nearest_enemy(f'x0{number}')}")
        assert "ready" not in {unit.activation for unit in game.view.units}
        await enter("n")
        assert (game.view.turn, game.question) == (2, None)
        volleys = [entry for entry in game.log if " fires at " in entry.text]
    print(f"\n{len(lines)} lines, {sum(len(line) + 1 for line in lines)} keys, {len(volleys)} volleys")
    assert len(volleys) >= 12
    assert len(lines) <= 25

import pytest

from referee import open_game
from tests.screens import on_screen, terminal


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
@on_screen
async def test_enter_alone_starts_vip_hunt_saved_and_in_the_public_view(size, home):
    async with terminal(size=size) as keyboard:
        assert "VIP Hunt" in keyboard.text()
        assert "dice auto" in keyboard.text()
        await keyboard.press("enter")
        assert "SET-UP" in keyboard.text()
        assert keyboard.game.viewer == "public"
        assert keyboard.game.journal.path.parent == home / "saves"


@on_screen
async def test_the_games_are_grouped_by_ruleset():
    async with terminal(size=(120, 40)) as keyboard:
        text = keyboard.text(keyboard.screen.query_one("#games"))
        order = ["New game: Shock Force", "VIP Hunt", "New game: Dirtside", "Bug Hunt", "New game: Ogre", "Badlands"]
        assert sorted(order, key=text.index) == order


@on_screen
async def test_the_dice_and_the_options_are_chosen_by_keyboard():
    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.press("tab", "enter", "down", "down", "down", "enter")
        assert "stand-still: unkept" in keyboard.text()
        assert "A model that stands still" in keyboard.text()
        await keyboard.press("tab", "enter")
        assert keyboard.game.dice == "table"
        assert keyboard.game.view.options["stand-still"] == "unkept"


@on_screen
async def test_the_last_game_is_offered_first_and_resumes_at_its_question():
    with open_game("vip-hunt", dice="table", autosave=True) as game:
        question = game.send("next").question.text
    async with terminal() as keyboard:
        assert "VIP Hunt, turn 1" in keyboard.text()
        await keyboard.press("enter")
        assert question in keyboard.text()


@on_screen
async def test_a_game_that_is_open_elsewhere_gets_a_message():
    with open_game("vip-hunt", autosave=True):
        async with terminal() as keyboard:
            await keyboard.press("enter")
            assert "open in another Referee" in keyboard.text().replace("│", "").replace("  ", " ")
            assert keyboard.game is None


@on_screen
async def test_a_side_can_be_handed_to_a_bot():
    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.press("b", "B", "enter")
        assert keyboard.game.position.history.bots == {"bugs": "bot"}

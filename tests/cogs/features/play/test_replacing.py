"""The question before a new game ends an old one."""


async def test_the_button_says_nothing_of_the_new_game_and_only_the_latest_one_works(discord):
    await discord.slash("newgame", board="3719")
    await discord.slash("move", cells="a1 b1")
    first, second = [(await discord.slash("newgame", seed=7)).last for _ in range(2)]
    assert [each["custom_id"] for each in first.controls] != [each["custom_id"] for each in second.controls]
    assert "out of date" in (await discord.click(first, "Start a new game")).text
    assert "Your new game is below" in (await discord.click(second, "Start a new game")).text

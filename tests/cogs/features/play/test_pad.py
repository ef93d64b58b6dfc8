"""The tap pad."""

import re

import pytest

from tests.support.hosting import board_in, labels_of, score_of
from tests.support.tapping import clear_by_tapping, keys_of, tap


async def open_pad(discord, user="alice", **options):
    board = (await discord.slash("newgame", **options)).last
    return (await discord.click(board, "Tap to play", user=user)).last


async def test_two_taps_play_a_move_and_the_public_board_follows(discord):
    pad = await open_pad(discord, board="3..791")
    assert pad.ephemeral and keys_of(pad) == ["A1·3", "D1·7", "E1·9", "F1·1"]
    picked = (await discord.click(pad, "A1·3")).last
    assert "Picked **A1**" in picked.text and picked.controls[0]["style"] == 1
    before = len(discord.requests)
    await discord.click(pad, "D1·7")
    assert score_of(discord.messages[pad.id]) == score_of(board_in(discord)) == 4
    assert len(discord.requests) == before + 2


async def test_tapping_a_pick_again_cancels_it(discord):
    pad = await open_pad(discord, board="3791")
    await discord.click(pad, "A1·3")
    assert "Picked" not in (await discord.click(pad, "A1·3")).text


async def test_a_wrong_pair_is_explained_on_the_pad(discord):
    pad = await open_pad(discord, board="727")
    shown = await tap(discord, pad, "A1", "C1")
    assert "B1 is in the way" in shown.text and "Picked" not in shown.text


async def test_the_pad_gives_no_match_away(discord):
    pad = (await discord.click(await open_pad(discord, board="123456789/37"), "A2·3")).last
    keys = [control for control in pad.controls if "·" in control["label"] and control["label"] != "A2·3"]
    assert len(keys) == 10 and {(key["style"], key.get("disabled", False)) for key in keys} == {(2, False)}


async def test_pages_overlap_and_a_pick_survives_paging(discord):
    pad = await open_pad(discord, board="312121212/.12121212/.12121212/.12121212/712121212")
    await discord.click(pad, "A1·3")
    lower = (await discord.click(pad, "Down")).last
    assert len(set(keys_of(pad)) & set(keys_of(lower))) == 10
    assert score_of(await discord.click(pad, "A5·7")) == 5


async def test_two_ends_that_fit_two_moves_ask_which(discord):
    pad = await open_pad(discord, board="4......../24......9")
    asked = await tap(discord, pad, "A1", "B2")
    assert labels_of(asked) == ["A1 B2 (4 and 4)", "A1 A2 B2 (4 + 2 + 4)", "Cancel"]
    assert "4 + 2 + 4" in (await discord.click(asked, "A1 A2 B2 (4 + 2 + 4)")).text


async def test_a_tap_on_an_old_sheet_plays_nothing(discord):
    pad = await open_pad(discord, board="91", seed=1)
    picked = (await discord.click(pad, "A1·9")).last
    await discord.slash("restart")
    shown = await discord.click(picked, "B1·1", stale=True)
    assert "earlier sheet" in shown.text and score_of(shown) == 0


async def test_a_tap_on_a_cell_whose_digit_changed_plays_nothing(discord):
    pad = await open_pad(discord, board="3755")
    await discord.click(pad, "Add (4)")
    picked = (await discord.click(pad, "E1·3")).last
    await discord.say("undo; a1 b1; add")
    shown = await discord.click(picked, "F1·7", stale=True)
    assert "has changed" in shown.text and score_of(shown) == 2


async def test_a_stale_tap_on_unchanged_cells_still_counts(discord):
    pad = await open_pad(discord, user="bob", board="379155", scope="channel")
    picked = (await discord.click(pad, "A1·3")).last
    await discord.say("e1 f1")
    assert score_of(await discord.click(picked, "B1·7")) == 4


async def test_restart_is_confirmed_on_the_pad_itself(discord):
    pad = await open_pad(discord, board="3791")
    await tap(discord, pad, "A1", "B1")
    for label in ("More", "Restart", "Cancel", "More", "Restart", "Restart"):
        await discord.click(pad, label)
    assert len(keys_of(discord.messages[pad.id])) == 4 and score_of(board_in(discord)) == 0


async def test_a_bonus_is_spent_by_tapping(discord):
    pad = await open_pad(discord, game="classic", board="1" * 100 + "2345")
    await discord.say(" ".join(f"{'abcdefghi'[cell % 9]}{cell // 9 + 1}" for cell in range(100)))
    assert "Bonus earned" in board_in(discord).text
    assert "type `bonus` before" in board_in(discord).text and "Bonus (1)" in labels_of(board_in(discord))
    pad = (await discord.click(board_in(discord), "Tap to play")).last
    assert {"Bonus (1)", "Hint"} <= set(labels_of(pad))
    await discord.click(pad, "Bonus (1)")
    assert score_of(await tap(discord, pad, "B12", "C12")) == 122


@pytest.mark.parametrize("options", [{"seed": 7}, {"game": "classic"}], ids=["Number Match", "Doodle Digits"])
async def test_a_sheet_is_cleared_by_buttons_alone(discord, options):
    pad = await clear_by_tapping(discord, await open_pad(discord, **options))
    assert "cleared" in pad.text.lower() and "Review" in labels_of(board_in(discord))


async def test_where_the_bot_is_absent_the_board_follows_while_it_can(discord):
    discord.foreign.add("abroad")
    pad = await open_pad(discord, board="379155", guild="abroad")
    await tap(discord, pad, "A1", "B1")
    assert score_of(board_in(discord, guild="abroad")) == 2
    discord.expire_tokens()
    await tap(discord, pad, "C1", "D1")
    assert score_of(board_in(discord, guild="abroad")) == 2
    assert score_of(await discord.click(board_in(discord, guild="abroad"), "More")) == 4


def long_field(cells):
    """Digits with no match in their rows or columns, but for the first two."""
    return "55" + ("1234" * cells)[: cells - 2]


def rows_pictured(pad):
    return [int(row) for row in re.findall(r"Row (\d+):", pad.attachments[0].alt)]


async def test_a_move_leaves_gaps_and_every_other_key_where_it_was(discord):
    pad = await open_pad(discord, board="3755" + "12" * 15)
    before = labels_of(pad)[:25]
    after = await tap(discord, pad, "C1", "D1")
    assert labels_of(after)[:2] == before[:2] and labels_of(after)[4:25] == before[4:]
    assert [key.get("disabled", False) for key in after.controls[:5]] == [False, False, True, True, False]


async def test_an_add_opens_the_page_with_the_new_digits(discord):
    pad = await open_pad(discord, game="classic", board=long_field(200))
    await discord.click(pad, "Add")
    added = discord.messages[pad.id]
    assert {"B23·2", "C23·5"} <= set(keys_of(added))
    assert keys_of((await discord.click(board_in(discord), "Tap to play")).last) == keys_of(added)


async def test_a_move_typed_from_the_pad_brings_its_keys_into_view(discord):
    pad = await open_pad(discord, game="classic", board=long_field(396) + "7712")
    await discord.click(pad, "More")
    await discord.submit(await discord.click(pad, "Type moves"), {"cells": "a45 b45"})
    assert "C45·1" in keys_of(discord.messages[pad.id])


@pytest.mark.parametrize(("cells", "row"), [(400, 41), (3000, 301)])
async def test_any_row_is_two_presses_away_and_is_pictured(discord, cells, row):
    pad = await open_pad(discord, game="classic", board=long_field(cells))
    more = (await discord.click(pad, "More")).last
    for menu in more.controls:
        for option in menu.get("options", ()):
            first, last = map(int, re.findall(r"\d+", option["label"]))
            if first < row < last:
                target, value = menu["custom_id"], option["value"]
    shown = (await discord.select(pad, value, target=target)).last
    assert sum(key[1:].startswith(f"{row}·") for key in keys_of(shown)) == 9
    assert row in rows_pictured(shown) and len(rows_pictured(shown)) == 8


async def test_a_full_pad_has_room_for_hint_and_a_bonus(discord):
    await open_pad(discord, game="classic", board="1" * 100 + long_field(200))
    await discord.say(" ".join(f"{'abcdefghi'[cell % 9]}{cell // 9 + 1}" for cell in range(100)))
    pad = (await discord.click(board_in(discord), "Tap to play")).last
    assert {"Bonus (1)", "Hint", "Add", "Undo"} <= set(labels_of((await discord.click(pad, "Down")).last))


async def quick_pad(discord, user="alice", **options):
    more = (await discord.click(await open_pad(discord, user, **options), "More")).last
    return (await discord.click(more, "Turn Quick tap on")).last


async def test_a_pad_does_not_advertise_quick_tap(discord):
    pad = await open_pad(discord, board="3755" + "12" * 15)
    assert "Quick tap" not in " ".join([pad.text, *labels_of(pad)])


async def test_quick_tap_plays_a_digit_that_has_one_match_and_is_kept(discord, hosted):
    pad = await quick_pad(discord, board="37898")
    assert score_of(await discord.click(pad, "B1·7")) == 2
    await hosted.restart()
    settings = (await discord.slash("settings")).last
    menu = next(each for each in settings.controls if each["custom_id"] == "setting:quick_tap")
    assert [(each["value"], each["default"]) for each in menu["options"]] == [("False", False), ("True", True)]


async def test_quick_tap_marks_several_partners_even_on_another_page(discord):
    pad = await quick_pad(discord, board="371212121/.21212121/.21212121/.21212121/721212121")
    held = (await discord.click(pad, "A1·3")).last
    assert "It goes with B1 and A5" in held.text and score_of(held) == 0
    marked = [key["label"] for key in held.controls if key["style"] == 3]
    assert marked == ["B1·7", "Down", "A5·7"]
    assert score_of(await discord.click(pad, "A5·7")) == 5


async def test_quick_tap_says_when_a_digit_has_no_match(discord):
    pad = await quick_pad(discord, board="37898")
    shown = await discord.click(pad, "E1·8")
    assert "E1 (8) has no match just now." in shown.text and "Picked" not in shown.text


async def test_quick_tap_only_picks_on_a_board_that_has_moved_on(discord):
    pad = await quick_pad(discord, user="bob", board="3557126", scope="channel")
    await discord.say("b1 c1")
    shown = await discord.click(pad, "A1·3")
    assert "It goes with D1" in shown.text and score_of(shown) == 2


async def test_quick_tap_is_turned_off_from_the_pad(discord):
    pad = await quick_pad(discord, board="37898")
    for label in ("More", "Turn Quick tap off"):
        await discord.click(pad, label)
    assert "Picked **A1**" in (await discord.click(pad, "A1·3")).text


async def test_a_hint_brings_its_keys_into_view_and_marks_them(discord):
    pad = await open_pad(discord, game="classic", level="pro", board="1234" * 50 + "5512")
    await discord.click(pad, "Hint")
    pad = discord.messages[pad.id]
    hinted = re.search(r"Hint: (\w+) (\w+)", pad.text).groups()
    assert tuple(key["label"][:-2] for key in pad.controls if key["style"] == 3 and "·" in key["label"]) == hinted


async def test_the_menu_heads_each_group_of_buttons(discord):
    more = (await discord.click(await open_pad(discord, board="3755"), "More")).last
    menu = (await discord.click(more, "My games")).last
    assert "-# Play\nNew game" in menu.text and "-# Learn\nNumber Match tutorial" in menu.text

"""Seeded nonsense through the whole bot. The fixtures fail it on any crash, or any message that Discord refuses."""

import asyncio
import random

from bot.game.history import Game
from bot.game.notation import parse_line
from bot.game.turns import take_turn
from bot.storage import games
from tests.support.faults import MOVES, PAIRS, boards_in, press_on
from tests.support.hosting import score_of
from tests.support.loopback import BOT

SEED = 1
ODD = ["`", "```", "@everyone", "<@1>", "**", "\u202e", "\x00", "\u0301", "\ufdfa", "😀", "İ", "٣", "²", "9" * 30, "\n"]
OF_MOVES = ["a1", "b1", "c1 d1", "i99999", "a0", "3b", " ", ",", ";", "+", "to", "add", "undo", "undo 7", "bonus"]
OF_BOARDS = ["1", "9", "37", "123456789", ".", "·", "/", " ", ",", "0", "a b c d e f g h i\n"]


def nonsense(chance, fragments):
    pool = fragments + ODD * (chance.random() < 0.4)
    return ("".join(chance.choices(pool, k=chance.randint(1, 6))) * chance.choice([1, 1, 1, 40, 2000]))[:6000]


async def test_any_text_gets_a_board_or_a_reason(discord):
    chance = random.Random(SEED)
    for number in range(40):
        who = f"player{number}"
        game = chance.choice(["match", "classic", "modern", "random"])
        answers = [await discord.slash("newgame", who, game=game, board=nonsense(chance, OF_BOARDS))]
        if not answers[0].last.controls:
            await discord.slash("newgame", who, game=game, board=PAIRS)
        answers += [await discord.slash("move", who, cells=nonsense(chance, OF_MOVES)) for _ in range(2)]
        typed = await discord.say(nonsense(chance, OF_MOVES)[:4000], who)
        assert all(answer.text for answer in answers)
        assert not any(discord.pings(shown) for answer in (*answers, typed) for shown in answer.messages)


async def test_a_crowd_pressing_anything_leaves_one_true_board(discord, hosted, either_pace):
    chance, channel = random.Random(SEED), discord.channel()
    await discord.slash("newgame", scope="channel", board=PAIRS, user="starter")
    [first] = boards_in(discord, channel)

    def anything(user):
        messages = [m for m in discord.history(channel, user) if m.author == BOT and m.controls]
        if not messages or chance.random() < 0.4:
            line = chance.choice([*MOVES, "undo", "undo", "add", "board"])
            return discord.say(line, user) if chance.random() < 0.5 else discord.slash("move", user, cells=line)
        message = chance.choice(messages)
        buttons = [c for c in message.controls if "label" in c]  # a long board has menus too
        usable = [c for c in buttons if not c.get("disabled") and c["label"] not in ("Hint", "Rules")]
        usable = [c for c in usable if not c["custom_id"].startswith(("tutorial", "review", "menu"))]
        return discord.click(message, chance.choice(usable)["custom_id"], user, stale=True)

    for _ in range(20):
        await asyncio.gather(*(anything(user) for user in ("ann", "bob", "cat", "dan")))
        record = await hosted.app.store.load(press_on(first).game_id)
        [board] = boards_in(discord, channel)
        assert (press_on(board).turn, score_of(board)) == (record.game.turn, record.game.position.score)

    replayed = Game.start(record.game.setup)
    async with hosted.app.database.read() as connection:
        for line in await games.logged_lines(connection, record.id):
            replayed = take_turn(replayed, parse_line(line), confirmed=True).game
    assert replayed.turn > 0 and replayed.position == record.game.position
    assert not any("Error id" in message.text for message in discord.messages.values())

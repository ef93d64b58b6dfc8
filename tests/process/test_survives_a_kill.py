"""The installed program, as a process of its own."""

from bot.game.actions import Match
from bot.game.history import Game
from bot.game.registry import new_setup
from bot.solver.interface import solve
from tests.process.support import NUMBERMATCH
from tests.support.hosting import board_in, labels_of, score_of


async def test_a_game_outlives_sigkill_and_is_played_to_a_clear(standin, sqlite_url, tmp_path):
    expected = Game.start(new_setup("match", seed=11))
    line = solve(expected.setup, expected.position, 30).line
    await standin.start([NUMBERMATCH], {"DATABASE_URL": sqlite_url}, cwd=tmp_path)
    await standin.slash("newgame", seed=11)

    def board_is_as_expected():
        board, position = board_in(standin), expected.position
        return score_of(board) == position.score and f"Add ({position.adds_left})" in labels_of(board)

    async def type_out(plays):
        nonlocal expected
        for play in plays:
            expected = expected.played(play)
            await standin.say(str(play).upper() if isinstance(play, Match) else "+")
            assert await standin.until(board_is_as_expected)

    await type_out(line[:6])
    old_board = board_in(standin)
    assert await standin.kill() == -9
    await standin.restart()

    undone = await standin.click(old_board, "Undo")
    expected = expected.undone()
    assert undone.last.id == old_board.id and score_of(undone) == expected.position.score
    await type_out(line[5:])
    assert "Sheet cleared" in board_in(standin).text and expected.position.stage == 2
    assert not any("Traceback" in printed for printed in standin.output)

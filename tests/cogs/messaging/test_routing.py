"""From a control's id to its method, with typed arguments."""

import pytest

from bot.app.answering import Answers
from bot.cogs.messaging.routing import Router, control, control_id
from bot.game.actions import Cell
from bot.game.errors import Refusal
from bot.game.picking import End
from bot.game.rules import Level


class Sample:
    @control("sample")
    async def press(self, reply, number: int, flag: bool, end: End, level: Level | None = None):
        reply.append((number, flag, end, level))


@pytest.fixture
def router():
    router = Router(Answers(), show=None)
    router.add(Sample())
    return router


@pytest.mark.parametrize("level", [Level.PRO, None])
async def test_arguments_arrive_as_they_were_given(router, level):
    pressed, arguments = [], (12, False, End(Cell(3, 1), 7), level)
    await router.route(pressed, control_id("sample", *arguments))
    assert pressed == [arguments]


@pytest.mark.parametrize("custom_id", ["other:1", "sample:1", "sample:x:1:a1=3", "sample:1:1:a1=3:pro:more"])
async def test_an_id_that_fits_no_method_is_from_another_version(router, custom_id):
    with pytest.raises(Refusal, match="another version"):
        await router.route([], custom_id)


def test_a_name_cannot_be_registered_twice(router):
    with pytest.raises(ValueError, match="registered twice"):
        router.add(Sample())

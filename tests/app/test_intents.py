"""Named intents as text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.intents import NewGame, OpenDaily, ReplaceGame, ShowReview
from bot.game.registry import variants_and_levels

ids = st.integers(0, 2**63 - 1)
intents = (
    st.builds(lambda start, pad: NewGame(*start, pad=pad), st.sampled_from(variants_and_levels()), st.booleans())
    | st.builds(ReplaceGame, ids, ids, st.booleans(), st.booleans())
    | st.builds(OpenDaily, st.sampled_from(["match", "doodle"]), st.sampled_from([None, "today", "2027-03-01"]))
    | st.builds(ShowReview, ids, ids)
)


@given(intents)
def test_an_intent_is_read_back_as_it_was_written(intent):
    name, *texts = str(intent).split(":")
    assert name == intent.name and type(intent).read(texts) == intent


@pytest.mark.parametrize(
    "text", ["", "nothing", "review:1", "review:x:1", f"review:{2**63}:1", "again:chess", "daily:"]
)
async def test_text_that_is_no_intent_is_not_read(app, text):
    with pytest.raises(ValueError):
        app.panels.named.read(text)

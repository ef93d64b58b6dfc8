"""Programs written against the release's public modules go on working."""

import json
from importlib import import_module

import pytest

from tests.release import program
from tests.release.signatures import breaks, describe
from tests.release.support import recorded


def test_every_public_name_keeps_its_path_members_and_parameters():
    found = []
    for path, names in recorded("signatures.json").items():
        module = import_module(path)
        today = {name: describe(getattr(module, name)) for name in names if hasattr(module, name)}
        found += breaks(path, {"members": names}, {"members": today})
    assert found == []


def test_a_program_written_for_the_release_gives_the_same_results():
    assert json.loads(json.dumps(program.results())) == recorded("program.json")


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda a, b=1, more=2, *, c=3, extra=4: None, True),
        (lambda a, b=1, c=3: None, True),
        (lambda a, more=2, b=1, *, c=3: None, False),
        (lambda a, b, *, c=3: None, False),
        (lambda a, *, b=1, c=3: None, False),
        (lambda a, b=1, *, c=3, extra: None, False),
        (lambda renamed, b=1, *, c=3: None, False),
        (None, False),
    ],
)
def test_only_optional_additions_fit_a_released_signature(today, fits):
    released = describe(lambda a, b=1, *, c=3: None)
    assert (list(breaks("function", released, describe(today))) == []) is fits

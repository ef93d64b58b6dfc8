"""A line of play on one sheet, which can show the game at any of its steps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Self

from bot.game.actions import Play
from bot.game.history import Game, Origin
from bot.game.notation import read_play, read_plays
from bot.game.registry import game_of, rules_for
from bot.game.rules import ClearedSheet, Position, Setup

_CHECKPOINT = 16  # plays between the positions that are kept


@dataclass(frozen=True, slots=True)
class Line:
    """Holds its plays as text, and a few positions, so that a long line is cheap to send and to step through."""

    setup: Setup  # of a game that ends with this sheet
    stage: int
    texts: tuple[str, ...]
    cleared: ClearedSheet | None = field(compare=False)
    checkpoints: tuple[Position, ...] = field(compare=False, repr=False)

    @classmethod
    def of(cls, setup: Setup, stage: int, plays: Iterable[Play]) -> Self:
        """Plays a line from the start of a sheet. Raises `Illegal` if it cannot be played."""
        setup = replace(setup, one_sheet=True)
        rules = rules_for(setup)
        texts, checkpoints, cleared = [], [rules.sheet(stage)], None
        for position, effect in rules.follow(checkpoints[0], plays):
            texts.append(str(effect.play))
            cleared = effect.cleared
            if len(texts) % _CHECKPOINT == 0:
                checkpoints.append(position)
        return cls(setup, stage, tuple(texts), cleared, tuple(checkpoints))

    @classmethod
    def on_stage(cls, setup: Setup, origin: Origin | None, plays: Iterable[Play], stage: int) -> Self:
        """Picks one sheet's line out of all the plays that stand in a game."""
        rules, line, playing = rules_for(setup), [], 1
        opening = read_plays(origin.plays) if origin else ()
        for position, effect in rules.follow(rules.sheet(), chain(opening, plays)):
            if playing == stage:
                line.append(effect.play)
            playing = position.stage
            if playing > stage:
                break
        return cls.of(setup, stage, line)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, index: int) -> Play:
        return read_play(self.texts[index])

    def __iter__(self) -> Iterator[Play]:
        return map(read_play, self.texts)

    def position(self, count: int) -> Position:
        """Returns the position after that many plays."""
        rules, position = rules_for(self.setup), self.checkpoints[count // _CHECKPOINT]
        for text in self.texts[count - count % _CHECKPOINT : count]:
            position = rules.play(position, read_play(text))[0]
        return position

    def game(self, count: int) -> Game:
        """Returns the game after that many plays, with the last of them marked."""
        position = self.position(max(count - 1, 0))
        game = Game(self.setup, position, position)
        return game.played(self[count - 1]) if count else game

    def practice(self, count: int) -> Game:
        """Returns a new game that starts after that many plays, and ends with this sheet."""
        game_type, setup = game_of(self.setup.variant), self.setup
        if self.stage > 1:
            setup = replace(setup, digits=self.checkpoints[0].board.digits, adds=self.checkpoints[0].adds_left)
        # The seed also deals the later stages of a game that may still be going.
        seed = setup.seed if game_type.has_random_adds(setup.variant) else 0
        setup = replace(setup, seed=seed, one_sheet=game_type.has_stages)
        position = replace(self.position(count), stage=1)
        return Game(setup, position, position, origin=Origin(position, ";".join(self.texts[:count])))

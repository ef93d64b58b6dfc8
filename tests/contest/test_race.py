"""The rules of a race."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bot.contest.race import Phase, Race, Racer, level_of

RACE = Race(1, 1, 1, minutes=3, seed=1, evening=1, created_at=0, due_at=600)


def race_of(*runs):
    return replace(RACE, racers=tuple(Racer(at, at, at, tuple(times)) for at, times in enumerate(runs)))


def test_the_level_rises_after_every_third_puzzle():
    assert [level_of(number) for number in (1, 3, 4, 6, 7, 12, 13, 500)] == [1, 1, 2, 2, 3, 4, 5, 5]


def test_the_clock_moves_a_race_on_however_late_it_is_read():
    counting = replace(RACE, phase=Phase.COUNTDOWN, starts_at=50, due_at=50)
    assert [counting.phase_at(now) for now in (49.9, 50, 229.9, 230)] == ["countdown", "running", "running", "finished"]
    assert [RACE.phase_at(now) for now in (599, 600)] == ["waiting", "lapsed"]


def test_a_win_takes_a_rival_and_a_solved_puzzle_and_a_dead_heat_shares_it():
    assert race_of([5]).winners == race_of([], []).winners == ()
    assert [racer.user_id for racer in race_of([9], [1, 8], [2, 8]).winners] == [1, 2]


@given(st.lists(st.lists(st.integers(1, 6), max_size=3).map(sorted), max_size=8))
def test_a_place_is_one_more_than_those_who_solved_more_or_as_many_sooner(runs):
    places = race_of(*runs).places
    for at, own in enumerate(runs):
        ahead = [run for run in runs if len(run) > len(own) or (len(run) == len(own) and run[-1:] < own[-1:])]
        assert places[at] == len(ahead) + 1

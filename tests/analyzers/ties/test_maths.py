import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.accuracy.ties.folds import out_of_fold, random_groups
from privaudit.analyzers.common.geometry import metres
from privaudit.analyzers.ties.intentions import most_voted
from privaudit.analyzers.ties.meetings import MEETING_M, MEETING_SECONDS, meetings_of
from privaudit.analyzers.ties.traces import trace_of
from privaudit.model.records import PUBLIC, Place, PlaceKind, Post
from tests.analyzers.places.lives import shifted
from tests.support import account

CHECKINS = st.lists(st.tuples(st.integers(0, 40_000), st.integers(-4, 4)), min_size=1, max_size=25)


def trace(checkins):
    """Along a street that crosses the antimeridian."""
    spots = (shifted((-16.8, 180), 70 * step, 0) for _, step in checkins)
    posts = (
        Post(
            str(n), PUBLIC, 1.7e9 + time, place=Place(PUBLIC, PlaceKind.DEVICE, *spot), utc_offset=0
        )
        for n, ((time, _), spot) in enumerate(zip(checkins, spots, strict=True))
    )
    return trace_of(account(posts))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(CHECKINS, CHECKINS)
def test_meetings_are_what_comparing_every_pair_gives(mine, theirs):
    me, other = trace(mine), trace(theirs)
    near = metres(me.prints.points[:, None], other.prints.points) <= MEETING_M
    soon = np.abs(me.prints.times[:, None] - other.prints.times) < MEETING_SECONDS
    meetings = meetings_of(me, other)
    assert meetings.nearest.met.tolist() == (near & soon).any(axis=1).tolist()
    assert (near & soon)[meetings.mine, meetings.theirs].all()


def test_each_unordered_dyad_has_its_own_count():
    pytest.importorskip("tensorly")
    from benchmarks.accuracy.ties.published import dyads

    mine, theirs = np.divmod(np.arange(16), 4)
    assert sorted(dyads(mine, theirs, 4)) == [1] * 4 + [2] * 6


def test_the_exported_adaboost_votes_as_scikit_learn_does():
    pytest.importorskip("tensorly")
    from benchmarks.fit.intentions import export_votes, fit_adaboost

    matrix = np.random.default_rng(0).integers(0, 24, (600, 2)).astype(float)
    features = {"hour": matrix[:, 0], "stay": matrix[:, 1]}
    booster = fit_adaboost(features, (matrix.sum(axis=1) // 16).astype(int))
    votes = {str(kind): export_votes(booster, tuple(features), kind) for kind in range(3)}
    assert most_voted(votes, features).tolist() == booster.predict(matrix).tolist()


def test_no_fold_shares_a_person_with_its_training_pairs():
    people = np.random.default_rng(1).integers(0, 60, (400, 2))

    def one_plus_shared(train, test):
        return np.full(test.sum(), 1 + np.isin(people[test], people[train]).sum())

    assert out_of_fold(random_groups(60)[people], one_plus_shared).tolist() == [1] * 400

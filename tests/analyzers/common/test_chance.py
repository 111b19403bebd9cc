import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from privaudit.analyzers.common.chance import nearest_in_time, shifted, whole_weeks

TIMES = st.lists(st.integers(0, 10**6), min_size=1, max_size=20).map(lambda t: np.sort(t) * 1.0)


def test_the_first_row_is_unshifted_and_the_others_keep_the_weekday():
    rows = shifted(lambda times: times // 86_400, np.array([100.0]), whole_weeks(3, least=2))
    assert rows.ravel().tolist() == [0, -21, -14, 14, 21]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(TIMES, TIMES)
def test_no_other_time_is_nearer(times, others):
    gaps = abs(others[nearest_in_time(times, others)] - times)
    assert (gaps == abs(others - times[:, None]).min(axis=1)).all()

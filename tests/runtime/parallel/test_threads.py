import threading
import time

import pytest

from eop_py import EopError
from eop_py.runtime.parallel import Workers


def test_map_runs_side_by_side_and_keeps_the_order():
    meeting = threading.Barrier(3, timeout=30)

    def square(number):
        meeting.wait()
        return number * number

    assert Workers(3).map(square, range(6)) == [0, 1, 4, 9, 16, 25]


@pytest.mark.parametrize("outer", [1, 2, 9])
def test_nested_maps_stay_within_the_jobs(outer):
    workers, running, counts = Workers(4), set(), []

    def leaf(number):
        running.add(threading.get_ident())
        time.sleep(0.005)
        counts.append(len(running))
        running.remove(threading.get_ident())
        return number

    results = workers.map(lambda n: sum(workers.map(leaf, range(n + 8))), range(outer))
    assert results == [sum(range(n + 8)) for n in range(outer)]
    assert 1 < max(counts) <= 4


def test_the_cores_come_back_after_a_fault():
    workers = Workers(2)
    with pytest.raises(ZeroDivisionError):
        workers.map(lambda number: 1 / number, [1, 0, 2])
    meeting = threading.Barrier(2, timeout=30)
    assert sorted(workers.map(lambda _: meeting.wait(), "ab")) == [0, 1]


def test_jobs_must_be_positive():
    with pytest.raises(EopError, match="at least 1"):
        Workers(-1)

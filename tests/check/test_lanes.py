import os
import time

import pytest

from compat.check.lanes import Lanes
from compat.check.options import Options
from compat.check.session import Session

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cores cannot be chosen here")


def own_cores(session, _):
    time.sleep(0.05)  # so that every lane gets a task
    return frozenset(os.sched_getaffinity(0))


@pytest.fixture
def two_cores():
    before = os.sched_getaffinity(0)
    if len(before) < 2:
        pytest.skip("one core")
    os.sched_setaffinity(0, sorted(before)[:2])
    yield frozenset(sorted(before)[:2])
    os.sched_setaffinity(0, before)


@pytest.mark.parametrize("jobs", [2, 3])
def test_lanes_keep_to_one_core_only_if_each_has_its_own(two_cores, jobs):
    with Lanes(Session(Options(target="aclnn", jobs=jobs))) as lanes:
        used = set(lanes.map(own_cores, range(12)))
    assert used == ({frozenset([core]) for core in two_cores} if jobs == 2 else {two_cores})
    assert os.sched_getaffinity(0) == two_cores

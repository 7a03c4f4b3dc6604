from functools import partial

import pytest

from compat.cases.case import Case
from compat.check.options import Options
from compat.check.session import Session


def run_call(session, text, backward=True, **tensors):
    call = session.catalog.parse_source_call(text)
    [trial] = session.run(session.catalog.of_source(call.api)[0], [Case(call, tensors, backward)])
    return trial


@pytest.fixture(scope="session")
def exact(session, exact_worker):
    """PyTorch and the replacements, on the workers that already run. Do not close it."""
    borrowed = Session(Options(target="mindspore-exact", jobs=1))
    borrowed.workers = [session.workers[0], exact_worker]
    borrowed.start()
    return borrowed


@pytest.fixture(scope="session")
def judged(exact):
    """`judged("F.max_pool1d(x, 2)", x=array)`: the trial of one call, PyTorch against its replacement."""
    return partial(run_call, exact)


@pytest.fixture(scope="module")
def graph():
    with Session(Options(target="mindspore-exact", jobs=1, mode="graph")) as started:
        yield started


@pytest.fixture(scope="module")
def judged_in_graph(graph):
    return partial(run_call, graph)

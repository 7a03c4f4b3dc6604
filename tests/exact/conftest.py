import pytest

from compat.check.options import Options
from compat.check.session import Session


@pytest.fixture(scope="session")
def exact(session, exact_worker):
    """PyTorch and the replacements, on the workers that already run. Do not close it."""
    borrowed = Session(Options(target="mindspore-exact", jobs=1))
    borrowed.workers = [session.workers[0], exact_worker]
    borrowed.start()
    return borrowed

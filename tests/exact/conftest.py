import pytest

from compat.check.options import Options
from compat.check.session import Session


@pytest.fixture(scope="module")
def exact():
    with Session(Options(target="mindspore-exact", jobs=1)) as started:
        yield started

import pytest

from compat.cases.examples import stored_examples
from compat.check.inputs import Inputs
from compat.check.options import Options
from compat.check.session import Session
from compat.check.trying import try_calls
from compat.errors import StartError


@pytest.fixture(scope="module")
def live(request, session):
    """The module's TARGET beside the shared PyTorch. Skips, with the reason, if it is not installed."""
    started = Session(Options(target=request.module.TARGET, jobs=1))
    started.workers[0], target = session.workers[0], started.workers[1]
    try:
        started.start()
    except StartError as error:
        pytest.skip(str(error))
    yield started
    target.close()


@pytest.fixture
def attempt(live):
    """`attempt(call, x)`: the trial of each mapping of the call, by the target's API."""

    def run(call, x):
        results = try_calls(live, [call], Inputs({"x": x}, {}, "float32"))
        return {each.mapping.target: each.trial for each in results}

    return run


@pytest.fixture
def check_examples(live):
    """Fails unless each rule of the chosen mappings has a stored example that shows it."""

    def run(*patterns):
        for mapping in (each for each in live.catalog.select(patterns) if each.target):
            stored = stored_examples(live.catalog, mapping)
            written = {rule.id for rule in mapping.rules.values() if not rule.implicit}
            assert written <= {rule for rule, _ in stored}, mapping.key
            active = {rule.id for rule in live.setting.rules(mapping)}
            for (rule, _), trial in zip(stored, live.run(mapping, [c for _, c in stored]), strict=True):
                assert (rule in trial.rules) == (rule in active), f"{trial.case.call} no longer shows {rule}"

    return run

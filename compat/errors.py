"""The two failures that a user can mend, each with its exit status."""

import difflib
from collections.abc import Iterable


class OpparityError(Exception):
    """Carries a message that is complete without a traceback."""

    exit_status = 2


class InputError(OpparityError):
    """A call, spec, option or file is faulty."""


class StartError(OpparityError):
    """A framework could not be started."""

    exit_status = 3


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about a mistyped name, or nothing."""
    by_lowercase = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), by_lowercase, n=1, cutoff=0.6)
    return f" Did you mean {by_lowercase[close[0]]}?" if close else ""

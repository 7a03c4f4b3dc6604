"""What a summary says of code that no verdict covers."""

from collections.abc import Sequence

from compat.audit.scan.files import Location

MAX_LISTED = 8


def listed(items: Sequence[object]) -> str:
    more = f", and {len(items) - MAX_LISTED} more" if len(items) > MAX_LISTED else ""
    return ", ".join(map(str, items[:MAX_LISTED])) + more


def of_second_derivatives(locations: Sequence[Location]) -> list[str]:
    if not locations:
        return []
    return [
        "Second derivatives are not compared. Even where a call is the same, they can fail or be "
        f"silently wrong. The code may take them at {listed(sorted(set(locations)))}."
    ]

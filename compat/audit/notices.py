"""What a summary says of that which no verdict covers."""

from collections.abc import Sequence

from compat.audit.scan.files import Location
from compat.audit.traces import Trace
from compat.check.session import Setting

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


def of_relatives(calls: Sequence[tuple[str, Location]]) -> list[str]:
    by_name: dict[str, list[Location]] = {}
    for name, location in sorted(set(calls)):
        by_name.setdefault(name, []).append(location)
    named = [f"{name} ({at}{f' and {len(more)} more' * bool(more)})" for name, (at, *more) in by_name.items()]
    return [f"No spec covers these calls, which pool or resample too: {listed(named)}."] * bool(named)


def of_other_versions(traces: Sequence[Trace], setting: Setting) -> list[str]:
    """A script can run in another interpreter than the one that replays its calls."""
    sides = {"torch": setting.source, setting.target.framework.lower(): setting.target}
    traced = {(each.package, each.version.partition("+")[0]) for trace in traces for each in trace.frameworks}
    return [
        f"A trace was made with {side.framework} {version}, but the verdicts are for {side.version}."
        for package, version in sorted(traced)
        if (side := sides.get(package)) and side.version not in (None, version)
    ]


def of_other_devices(traces: Sequence[Trace], setting: Setting) -> list[str]:
    """Calls are replayed on the CPU, wherever they ran. The meta device computes nothing."""
    traced = {each.name for trace in traces for each in trace.devices} - {"meta"}
    return [
        f"A trace ran PyTorch on {name}, but the verdicts are for its CPU kernels, which can differ. "
        f"`opparity audit --target torch --device {name}{' --no-run' * (name == 'cuda')}` compares the two."
        for name in sorted(traced)
        if not (setting.shares_faults and setting.target.is_on(name))
    ]


def of_other_environments(traces: Sequence[Trace], setting: Setting) -> list[str]:
    return of_other_versions(traces, setting) + of_other_devices(traces, setting)


def of_the_ports_device(port: Trace, setting: Setting) -> list[str]:
    return [
        f"The port ran on {name}, but the verdicts are for {setting.target.device}, which has other kernels. "
        f"Pass --device {name} to run them there."
        for name in sorted({each.name for each in port.mindspore_devices})
        if not setting.target.is_on(name)
    ]

"""How often the line that an audit offers is wrong once its variables have their real values.

Each generated call is written with variables for some arguments, or for parts of them, and is audited.
The offered line then gets the values back, and is run against the call on new inputs.
"""

import ast
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

import click
import numpy as np

from benchmarks.audit_misses import calls
from compat.audit.probes import PLAIN
from compat.cases.case import Case
from compat.cases.drawing import draw_case
from compat.check.options import Options
from compat.check.session import Session
from compat.spec.calls import Ref, Signature, parse_call, show

STYLES = ("unresolved", "with defaults", "traced")
OUTCOMES = ("right", "refused, with a proviso", "refused", "silently wrong", "not run")
INPUTS = 6
CLI = Path(__file__).parent.parent / "cli.py"


@dataclass
class Site:
    api: str
    given: dict[str, Any]
    style: str
    values: dict[str, Any] = field(default_factory=dict)  # of its variables
    code: str = ""
    cases: list[Case] = field(default_factory=list)


def written(site: Site, signature: Signature, source: random.Random) -> Site:
    parameters = []

    def variable(value: Any, default: Any) -> Ref:
        site.values[name := f"v{len(site.values)}"] = value
        other = value if default is None else default
        parameters.append(f"{name}={show(other)}" if site.style == "with defaults" else name)
        return Ref(name)

    def hidden(value: Any, default: Any) -> Any:
        if isinstance(value, Ref) or source.random() < 0.4:
            return value
        if isinstance(value, tuple | list) and source.random() < 0.7:
            return type(value)(variable(each, default) if source.random() < 0.7 else each for each in value)
        return variable(value, default)

    later = {each.name for each in signature.call} if signature.init is not None else set()
    arguments = {
        name: value if name in later else hidden(value, signature.parameters[name].default)
        for name, value in site.given.items()
    }
    call = signature.build(site.api, arguments)
    site.code = f"lambda {', '.join(parameters)}: {call.api}{call.init or call.call}"
    return site


def cases(session: Session, site: Site, source: random.Random) -> list[Case]:
    """Ordinary inputs. A traced site has one shape, since nothing is claimed of others."""
    mapping, signature = session.catalog.of_source(site.api)[0], session.setting.source_signatures[site.api]
    drawn = (draw_case(mapping, signature, source, None, site.given, PLAIN) for _ in range(INPUTS))
    found = [c for c, f in drawn if not f.get("invalid") and f.get("batched", True) and c.input.size]
    return found[:1] if site.style == "traced" else found


def script_line(site: Site) -> str:
    if site.style != "traced":
        return site.code
    (case,) = site.cases
    tensors = (f"{name} = torch.zeros({a.shape}, dtype=torch.{a.dtype})" for name, a in case.tensors.items())
    called = f"({site.code})(*{show(list(site.values.values()))}){case.call.call if case.call.init else ''}"
    return f"with suppress(Exception): {'; '.join(tensors)}; {called}"


def audited(sites: list[Site], seed: int) -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        file, trace = Path(folder, "model.py"), Path(folder, "trace.json")
        head = "import torch; from contextlib import suppress"
        file.write_text("\n".join([head, *map(script_line, sites)]), encoding="utf-8")
        subprocess.run([sys.executable, CLI, "trace", "-o", trace, file], capture_output=True, check=True)
        command = [sys.executable, CLI, "audit", file, "--trace", trace, "--format=json", f"--seed={seed}"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["sites"]


def with_values(line: str, values: dict[str, Any]) -> str:
    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return ast.parse(show(values[node.id]), mode="eval").body if node.id in values else node

        def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
            whole, at = ast.literal_eval(self.visit(node.value)), ast.literal_eval(node.slice)
            return ast.Constant(whole[at] if isinstance(whole, tuple | list) else "not a sequence")

    return ast.unparse(Filler().visit(ast.parse(line)))


def outcome(session: Session, site: Site, answer: dict[str, Any]) -> str | None:
    """None if PyTorch computes none of the inputs, or is itself wrong on them."""
    line = with_values(answer["fix"], site.values)
    offered = [parse_call(line + (str(case.call.call) if case.call.init else "")) for case in site.cases]
    trials = session.run(session.catalog.of_source(site.api)[0], site.cases, offered)
    trials = [each for each in trials if each.source and each.source.forward.computed and not each.rules]
    kinds = {kind for each in trials for kind in each.kinds}
    if kinds - {"refuses", "accepts"}:
        return "silently wrong"
    if "refuses" in kinds:
        return "refused, with a proviso" if "given" in answer["fix_evidence"] else "refused"
    if any(each.verdict == "unavailable" for each in trials):
        return "not run"
    return "right" if trials else None


@click.command(help=__doc__)
@click.argument("apis", nargs=-1)
@click.option("--seed", default=0, show_default=True)
@click.option("--calls", "count", default=8, show_default=True, help="For each API.")
def main(apis: tuple[str, ...], seed: int, count: int) -> None:
    source, tally = random.Random(seed), defaultdict(Counter)
    with ExitStack() as stack, np.errstate(all="ignore"):
        native, exact = (
            stack.enter_context(Session(Options(target=name, jobs=1, seed=seed)))
            for name in ("mindspore", "mindspore-exact")
        )
        sites = [
            written(Site(api, given, source.choice(STYLES)), native.setting.source_signatures[api], source)
            for api in dict.fromkeys(each.source for each in native.catalog.select(apis))
            for given, _ in islice(calls(native, api, source), count)
        ]
        sites = [replace(each, cases=cases(native, each, source)) for each in sites if each.values]
        sites = [each for each in sites if each.cases]
        for site, answer in zip(sites, audited(sites, seed), strict=True):
            session = exact if (answer["fix"] or "").startswith("compat.exact") else native
            if found := answer["fix"] and outcome(session, site, answer):
                tally[site.style][found] += 1
                if found != "right":
                    click.echo(f"{found}: {site.code}; {site.values}; {answer['fix']}", err=True)
    click.echo(f"| variables | {' | '.join(OUTCOMES)} |\n| --- |{' ---: |' * len(OUTCOMES)}")
    for style in STYLES:
        click.echo(f"| {style} | {' | '.join(str(tally[style][each]) for each in OUTCOMES)} |")


if __name__ == "__main__":
    main()

"""Records the installed frameworks' signatures beside their specs, for commands that start no framework."""

import json
from collections.abc import Iterable

import click

from compat.backends.worker import Worker
from compat.spec.catalog import Catalog
from compat.spec.model import Framework
from compat.spec.shipped import DEFAULT_TARGET


def record(framework: Framework, apis: Iterable[str]) -> None:
    worker = Worker(framework)
    try:
        signatures = worker.describe(apis)
    finally:
        worker.close()
    lines = ",\n".join(
        f"{json.dumps(api)}: {json.dumps(signatures[api].to_wire())}" for api in sorted(signatures)
    )
    text = f'{{"version": {json.dumps(worker.environment.version)}, "signatures": {{\n{lines}\n}}}}\n'
    (framework.folder / "signatures.json").write_text(text, encoding="utf-8")


@click.command(help=__doc__)
@click.option("--target", default=DEFAULT_TARGET)
def main(target: str) -> None:
    catalog = Catalog(target)
    record(catalog.source, catalog.operator_of)
    record(catalog.target, {each.target: None for each in catalog.mappings if each.target})


if __name__ == "__main__":
    main()

import sys
from pathlib import Path

import click

from compat.check.lanes import Lanes
from compat.check.options import Options, Progress
from compat.check.pages.gather import drop_chance_findings, gather
from compat.check.pages.measurements import measurements, read_measurements
from compat.check.results import CheckResult
from compat.check.runner import check_mappings
from compat.check.session import Session
from compat.cli.options import format_option, print_json, progress_bar, shared_options
from compat.errors import InputError
from compat.report.pages import render_pages
from compat.report.pages.folder import Change, apply, changes
from compat.report.records import envelope
from compat.report.wording import counted, printable


@click.command("docs")
@click.argument("apis", nargs=-1, metavar="[API]...")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="[default: reports/TARGET]")
@click.option("--check", is_flag=True, help="Write nothing; fail if the pages are out of date.")
@click.option("--record", is_flag=True, help="Store only the compact result, such as for another version.")
@shared_options()
@format_option()
def command(
    apis: tuple[str, ...], out: Path | None, check: bool, record: bool, options: Options, output_format: str
) -> None:
    """Write a Markdown page for each operator, and an index.

    API selects operators as in `check`. Every output on a page comes from running its code. With --check,
    the exit status is 1 if a page is missing or out of date.
    """
    folder = out or Path("reports", options.target)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out names a folder.")
    read_measurements(folder)  # a faulty one is refused before the run, not after it
    astray = []
    with progress_bar() as progress:
        if record:
            result = _check(apis, options, progress)
            current, _ = measurements(result, folder)
            files = {current.file_name: current.text()}
        else:
            gathered = gather(apis, options, progress)
            result = gathered.result
            astray = [each for page in gathered.pages for each in page.examples if each.astray]
            files = render_pages(gathered, *measurements(result, folder))
    found = changes(folder, files, whole=not (apis or record))
    if not check:
        apply(folder, found)
    if output_format == "json":
        changed = [{"file": str(each.path), "reason": each.reason} for each in found]
        print_json(envelope(result.setting) | {"files": [str(folder / n) for n in files], "changed": changed})
    else:
        _summarise(folder, len(files), found, check, record)
    for example in astray:
        call = example.trial.target_call or example.trial.case.call
        click.echo(
            f"One script for {call} does not end as the call itself does; check its template.", err=True
        )
    for mapping in result.mappings:
        for warning in mapping.warnings:
            click.echo(f"{mapping.target}: {warning}", err=True)
    if not result.ok:
        click.echo("The specs do not match all that was found; `opparity check` has the details.", err=True)
    sys.exit(1 if check and found else 0)


def _check(apis: tuple[str, ...], options: Options, progress: Progress) -> CheckResult:
    session = Session(options)
    mappings = session.catalog.select(apis)
    with Lanes(session, len(mappings)) as lanes:
        result = check_mappings(lanes, mappings, progress, shrinking=False)
    for each in result.mappings:
        drop_chance_findings(session.catalog, each)
    return result


def _summarise(folder: Path, total: int, found: list[Change], check: bool, record: bool) -> None:
    if not found:
        click.echo(f"{folder} is up to date ({counted(total, 'file')}).")
    elif check:
        for each in found:
            click.echo(f"{each.path} is {each.reason}.")
            for line in each.excerpt():
                click.echo(f"  {printable(line[:160])}")
        click.echo("Run the same command without --check to bring them up to date.")
    elif record:
        click.echo(f"Wrote {found[0].path}. The next `opparity docs` shows it on the pages.")
    else:
        removed = sum(each.new is None for each in found)
        more = f", and removed {removed}" if removed else ""
        click.echo(f"Wrote {len(found) - removed} of {counted(total, 'file')} in {folder}{more}.")

import sys
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from compat.audit.scan.files import display, find_files, import_roots, patterns
from compat.audit.scan.scanning import Scanning
from compat.audit.settings import find_settings
from compat.check.options import Options, default_jobs
from compat.cli.options import format_option, progress_bar, shared_options
from compat.errors import InputError
from compat.files import write_atomically
from compat.report.audit_formats import FORMATS, print_report
from compat.spec.shipped import recorded_apis

FILE = click.Path(path_type=Path, dir_okay=False)
FAIL_ON = click.Choice(["differs", "depends", "unchecked", "never"])
NOT_CODE = "it is JSON, not code; pass a trace with --trace"


@click.command("audit")
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(exists=True, path_type=Path)
)
@click.option("--trace", "traces", multiple=True, type=FILE, help="Replay the calls that `trace` recorded.")
@click.option("--no-run", is_flag=True, help="Answer from the specs alone; needs no framework.")
@click.option("--strict", is_flag=True, help="Count NaN, infinities, empty batches and unusual dtypes too.")
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Files to skip, as in .gitignore.")
@click.option("--baseline", type=FILE, help="Findings in this file do not count.")
@click.option("--update", is_flag=True, help="Write the findings to the baseline.")
@click.option("--fail-on", type=FAIL_ON, help="The mildest verdict that exits with 1.  [default: depends]")
@shared_options()
@format_option(*FORMATS)
def command(
    paths: tuple[Path, ...],
    traces: tuple[Path, ...],
    no_run: bool,
    strict: bool,
    exclude: tuple[str, ...],
    baseline: Path | None,
    update: bool,
    fail_on: str | None,
    options: Options,
    output_format: str,
) -> None:
    """Audit PyTorch code for a migration.

    Reads the Python files and notebooks under each PATH without importing them, runs each distinct call on
    both frameworks, and prints what differs and what to write instead.

    \b
      opparity audit models/
      opparity audit models/ --trace run.json
    """
    settings, root = find_settings(paths[0])
    is_default = click.get_current_context().get_parameter_source("target") is ParameterSource.DEFAULT
    if settings.target and is_default:
        options = replace(options, target=settings.target)
    baseline = baseline or (root / settings.baseline if settings.baseline else None)
    if update and not baseline:
        raise InputError("--update needs --baseline FILE.")
    files, errors = find_files(paths, [patterns(root, settings.exclude), patterns(Path.cwd(), exclude)])
    with Scanning(files, recorded_apis(), import_roots(paths), options.jobs or default_jobs()) as scanning:
        # NumPy, pydantic and the specs load while the files are being read.
        from compat.audit import baseline as baselines
        from compat.audit.answers import Answerer
        from compat.audit.auditing import audit
        from compat.audit.traces import read_trace

        is_new = update and baseline and not baseline.exists()
        accepted = baselines.read_baseline(baseline, options.target) if baseline and not is_new else []
        traced = [read_trace(file) for file in traces]
        with Answerer(options, not no_run, strict or settings.strict) as answerer, progress_bar() as progress:
            result = audit(answerer, scanning, traced, progress)
    result.unreadable |= {display(error.filename): str(error.strerror) for error in errors}
    # JSON parses as Python, and would pass as code without calls.
    result.unreadable |= {display(file): NOT_CODE for file in files if file.suffix == ".json"}
    if baseline:
        if update:
            accepted = baselines.updated(accepted, result.sites, set(files), baseline)
            write_atomically(baseline, baselines.baseline_text(accepted, options.target))
        baselines.suppress(result.sites, accepted, baseline)
    print_report(result, output_format)
    sys.exit(int(result.fails(fail_on or settings.fail_on)))

import click

from compat.check.options import Options
from compat.check.session import recorded_setting
from compat.cli.options import format_option, print_json, shared_options
from compat.report.console import standard_output
from compat.report.list_terminal import print_list
from compat.report.records import list_record
from compat.spec.catalog import Catalog


@click.command("list")
@click.argument("apis", nargs=-1, metavar="[API]...")
@shared_options()
@format_option()
def command(apis: tuple[str, ...], options: Options, output_format: str) -> None:
    """Show the mappings, from the specs alone."""
    catalog = Catalog(options.target, options.specs)
    mappings, setting = catalog.select(apis), recorded_setting(catalog, options)
    if output_format == "json":
        print_json(list_record(mappings, setting))
    else:
        print_list(mappings, setting, standard_output())

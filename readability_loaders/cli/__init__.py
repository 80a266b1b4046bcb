"""The `readability-loaders` command."""

import click

from readability_loaders import __version__
from readability_loaders.cli.audit import audit
from readability_loaders.cli.explain import explain
from readability_loaders.cli.load import chunk, load
from readability_loaders.cli.sync import sync
from readability_loaders.extraction.kernels.compiled import IS_COMPILED


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(
    __version__,
    message=f"readability-loaders ({'compiled' if IS_COMPILED else 'pure Python'}), version %(version)s",
)
def main() -> None:
    """A page's main content as documents and chunks, with a reason for every block."""


main.add_command(load)
main.add_command(chunk)
main.add_command(sync)
main.add_command(explain)
main.add_command(audit)

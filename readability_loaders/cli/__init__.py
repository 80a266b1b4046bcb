"""The `readability-loaders` command."""

import click

from readability_loaders import __version__
from readability_loaders.cli.explain import explain
from readability_loaders.cli.load import chunk, load
from readability_loaders.cli.sync import sync


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="readability-loaders")
def main() -> None:
    """HTML to promo-free documents and chunks."""


main.add_command(load)
main.add_command(chunk)
main.add_command(sync)
main.add_command(explain)

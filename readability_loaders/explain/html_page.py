"""What every HTML report is made of: a page without a script or a reference to anything outside it."""

import html
from collections.abc import Iterable
from importlib.resources import files

from readability_loaders.explain.display import visible

# This policy stops scripts and requests even if the escaping should fail.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'"


def as_text(text: str) -> str:
    """For all that comes from a page. The result may stand between tags, but never in an attribute."""
    return html.escape(visible(text), quote=False)


def html_page(title: str, package: str, body: Iterable[str], head: str = "") -> str:
    """The styles are the shared theme and the `report.css` of `package`."""
    sheets = files("readability_loaders.explain") / "theme.css", files(package) / "report.css"
    style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    parts = (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">{head}',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{as_text(title)}</title><style>\n{style}</style></head><body>",
        *body,
        "</body></html>\n",
    )
    return "\n".join(parts)

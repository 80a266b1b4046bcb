from html import escape
from pathlib import Path

from click.testing import CliRunner

from readability_loaders.cli import main

ROOT = Path(__file__).parents[2]
FERRY = ROOT / "examples/pages/news-ferry.html"
CONTROLS = "\x1b[2J\x1b]0;x\x07\x08\x7f\x9b\u202e\u2066\u200f\U000e0041"


def story(paragraphs=6):
    return "".join(
        f"<p>Work on section {number} of the sea wall began on Monday, two years after a storm broke it, "
        "flooded the quay and closed the fish market for most of a winter.</p>"
        for number in range(paragraphs)
    )


def hostile(address):
    """Tries to load from `address`, as live markup and as text in every place that a report quotes."""
    live = (
        f"<img src='{address}/img' onerror=\"fetch('{address}/onerror')\">"
        f"<script>fetch('{address}/script')</script><link rel=stylesheet href='{address}/css'>"
        f"<iframe src='{address}/frame'></iframe><style>body{{background:url({address}/background)}}</style>"
    )
    short = escape(f"</title></code>\"'><img src={address}/i>")
    text = escape(f"</title></style></span>\"'>{live} &lt;b&gt;") + CONTROLS
    return f"""<html lang="{short}"><head><meta charset="utf-8"><title>{short}{CONTROLS}</title>
        <meta name="description" content="{text}"><meta property="og:site_name" content="{short}">
        <meta property="og:image" content="{address}/image"><link rel="canonical" href="{address}/canonical">
        </head><body><nav>{f"<p>{short}{CONTROLS}</p>" * 6}</nav>
        <article id="{short}{CONTROLS}" class="{CONTROLS} {short}">{story()}<p>Look: {text}</p>{live}
        <pre>{text}\nkeep  0    primary</pre><div>{short} loose{CONTROLS}{story(1)}</div>
        <x-\x1b\u202e"y>Odd tag</x-\x1b\u202e"y><p hidden>Look: {text}</p></article></body></html>"""


def explain(*arguments, **details):
    return CliRunner().invoke(main, ["explain", *map(str, arguments)], catch_exceptions=False, **details)

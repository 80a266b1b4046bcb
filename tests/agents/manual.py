"""A long page with sections, terms and ids, as a manual's generator writes it."""

from tests.sources.helpers import QUICK
from tests.sources.pages import paragraph

# The note stands out from the text around it, and its verdict is not what these tests are about.
SETTINGS = {**QUICK, "keep_selectors": ["#note"]}
TOPICS = ("install", "moorings", "tides", "tickets", "engines", "signals")
NEEDLE = "A cancelled crossing is refunded to the passenger within nine days, as `refund_window` sets."


def prose(name, count=4):
    return "".join(f"<p>{paragraph(name, number)}</p>" for number in range(count))


def manual(title="Ferry manual", author="Ada Quill"):
    sections = "".join(
        f'<section id="{topic}"><span id="old-{topic}"></span><h2>About {topic}</h2>{prose(topic)}'
        f'<h3 id="{topic}-details">Details of {topic}</h3>{prose(f"{topic}-details")}'
        + (f'<p id="note">{NEEDLE}</p>' if topic == "tickets" else "")
        + "</section>"
        for topic in TOPICS
    )
    terms = (
        f'<dl><dt id="Ferry">class Ferry</dt><dd>{prose("Ferry", 1)}'
        f'<dl><dt id="Ferry.sail">sail()</dt><dd>{prose("sail", 1)}</dd>'
        f'<dt id="Ferry.dock">dock()</dt><dd>{prose("dock", 1)}</dd></dl></dd>'
        f'<dt id="Pier">class Pier</dt><dd>{prose("Pier", 1)}</dd></dl>'
    )
    return (
        f'<!doctype html><meta charset="utf-8"><title>{title}</title><meta name="author" content="{author}">'
        '<meta property="article:published_time" content="2025-03-04">'
        '<nav id="menu"><a href="/">Home</a> <a href="/fares">Fares</a></nav>'
        f'<article><h1 id="top">{title}</h1>{sections}<h2>Reference</h2>{terms}</article>'
    )

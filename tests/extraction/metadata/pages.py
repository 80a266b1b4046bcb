import json

from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse

URL = "https://www.tidetables.example/notes/spring-tides"
TITLE = "Why spring tides come in every season"
H1 = f"<h1>{TITLE}</h1>"
SENTENCE = "The sea rises highest when the sun and the moon pull along one line, whatever the month. "
PROSE = f"<p>{SENTENCE * 2}</p>" * 3


def page_of(body=H1 + PROSE, head="", attributes=""):
    return flatten(parse(f"<html {attributes}><head>{head}</head><body>{body}</body></html>"))


def read(body=H1 + PROSE, head="", attributes="", url=URL):
    return read_metadata(page_of(body, head, attributes), url)


def under_headline(markup, **arguments):
    return read(f"<article>{H1}{markup}{PROSE}</article>", **arguments)


def texts_of(field, body, head="", url=URL):
    page = page_of(body, head)
    return [page.texts[block] for block in getattr(read_metadata(page, url), field)]


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def script(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return f'<script type="application/ld+json">{text}</script>'


def article(**properties):
    return script({"@type": "Article", **properties})

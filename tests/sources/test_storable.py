"""No NUL or lone surrogate reaches a Document, wherever it comes from."""

import json

import pytest

from readability_loaders.loading import Job
from readability_loaders.sources import RawPage
from tests.sources.helpers import QUICK
from tests.sources.pages import article, paragraph
from tests.sources.server import reply

BAD = "Fa\0res \ud800 now \udcff"
BODY = "".join(f"<p>{paragraph('a', number)} {BAD}</p>" for number in range(6))
PRODUCT = {"@type": "Product", "name": BAD, "sku": BAD, "brand": BAD, "description": BAD, "author": BAD}
STATE = json.dumps({"props": {"pageProps": {"post": {"title": BAD, "content": BODY}}}})
PAGES = {
    "markup": article(BAD, f'<h2 id="{BAD}">{BAD}</h2><div class="{BAD}">{BODY}<pre>{BAD}</pre></div>'),
    "references": article("a", "<h2>Fa&#0;res &#xD800;</h2>" + BODY),
    "json-ld": article("a", BODY, f'<script type="application/ld+json">{json.dumps(PRODUCT)}</script>'),
    "state": f'<title>{BAD}</title><div id="__next"></div><script type="application/json">{STATE}</script>',
}
FILES = {
    "a.eml": b"Subject: =?utf-8?q?Fa=00res?= \xff\nFrom: =?utf-7?q?+2AA-Ann=00?= <a@site.test>\n\nFa\0res",
    "b.eml": b"Subject: Fa\0res\nContent-Type: text/html; charset=utf-7\n\n" + BODY.encode("utf-7"),
    "a.md": b'---\ntitle: "Fa\\0res \\ud800"\n---\n# Fa\0res\n\nNow.',
    "a.pdf": b"%PDF-",
}


def stored(source, mode, **settings):
    """The text of the source's records, once each of their strings has been checked."""
    (records,) = Job(mode=mode, positions=True, links=True, **settings).results(source)
    for value in (value for record in records for value in (record.text, *record.metadata.values())):
        assert b"\0" not in str(value).encode()
    return " ".join(record.text for record in records)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["page", "blocks", "chunks"])
def test_pages_mail_markdown_and_parsers(tmp_path, mode):
    for html in PAGES.values():
        assert "Report a part 5" in stored(RawPage("a\0.html", html, metadata={"team": BAD}), mode)
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
        text = stored(
            tmp_path / name, mode, parsers={"application/pdf": lambda _: f"# {BAD}\n\n\ud83d\ude00"}
        )
        assert "res" in text
    assert "Fares \ufffd now \ufffd" in text and "\U0001f600" in text


def test_a_charset_that_can_spell_a_surrogate(server):
    server.routes["/"] = reply(BODY.encode("utf-7"), content_type="text/plain; charset=utf-7")
    assert "Report a part 5" in stored(server.url(), "chunks", **QUICK)

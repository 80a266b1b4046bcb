"""A site that a test can edit, and a store that a test can watch and break."""

import hashlib
import math
from dataclasses import dataclass, field

from readability_loaders.loading import Job
from readability_loaders.sync import Held, Store, Sync
from tests.sources.pages import paragraph
from tests.sources.server import reply

BOT_CHECK = (
    '<html><head><title>Just a moment...</title><meta name="robots" content="noindex,nofollow"></head><body>'
    "<h1>Checking your browser before accessing the site</h1>"
    "<p>Please verify you are human. Enable JavaScript and cookies to continue.</p></body></html>"
)
MENUS_ONLY = (
    "<html><body><nav>" + '<a href="#top">Home</a> <a href="#x">Shop</a>' * 3 + "</nav></body></html>"
)


def words(text):
    return len(text.split())


# A chunk for each section, whatever the model makes of the pages.
SETTINGS = {"mode": "chunks", "max_tokens": 50, "tokenizer": words, "engine": "readability"}
# Loading the certificates would take longer than a night's run.
FETCHING = {"allow_private": True, "requests_per_second": None, "retries": 0, "verify_ssl": False}


def page(name, *links, edits=(), head="", wrapper="story", sections=3):
    """It gives one chunk for each section. `edits` numbers the sections that are reworded."""
    body = "".join(
        f"<h2>Part {number}</h2><p>{paragraph(name, number)}{' Since revised.' * (number in edits)}</p>"
        for number in range(sections)
    )
    menu = "".join(f'<a href="{link}">More</a> ' for link in links)
    return (
        f"<!doctype html><html><head><title>Story {name}</title>{head}</head><body><nav>{menu}</nav>"
        f'<article class="{wrapper}"><h1>Story {name}</h1>{body}</article></body></html>'
    )


def tagged(html, **headers):
    """A route with an ETag. The server's `bodies` lists the paths that were sent in full."""
    etag = f'"{hashlib.md5(html.encode()).hexdigest()}"'

    def send(handler):
        if handler.headers.get("if-none-match") == etag:
            return reply(status=304, Content_Length=None, **headers)(handler)
        vars(handler.server).setdefault("bodies", []).append(handler.path)
        return reply(html, ETag=etag, **headers)(handler)

    return send


def sitemap(server, *paths, lastmod=None):
    date = f"<lastmod>{lastmod}</lastmod>" if lastmod else ""
    entries = "".join(f"<url><loc>{server.url(path)}</loc>{date}</url>" for path in paths)
    return reply(f"<urlset>{entries}</urlset>", content_type="application/xml")


class Killed(BaseException):
    """Nothing catches it, so the state is left as a killed process leaves it."""


@dataclass
class Shelf(Store):
    """It is as strict as the strictest real store. After `fuse` more steps, the run is killed."""

    records: dict = field(default_factory=dict)
    embedded: list = field(default_factory=list)
    log: list = field(default_factory=list)
    fuse: int | None = None
    takes_probes = False

    def write(self, records, replacing):
        for record in self._steps("write", records):
            assert record.id in replacing or record.id not in self.records
            self.embedded.append(record.text)
            self.records[record.id] = (record.text, record.metadata)

    def relabel(self, records):
        for record in self._steps("relabel", records):
            assert self.records[record.id][0] == record.text
            self.records[record.id] = (record.text, record.metadata)

    def delete(self, ids):
        for id in self._steps("delete", ids):
            self.records.pop(id, None)

    def _steps(self, name, items):
        assert items
        self.log.append((name, len(items)))
        for item in items:
            self._burn()
            yield item
        self._burn()

    def _burn(self):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                self.fuse = None
                raise Killed

    @property
    def names(self):
        """The last step of each page's address."""
        sources = {metadata["source"] for _, metadata in self.records.values()}
        return sorted(source.rpartition("/")[2].removesuffix(".html") or "home" for source in sources)


@dataclass
class Cupboard(Shelf):
    """A Shelf that takes probes and can be read. It misbehaves as its fields say."""

    refuses: str | None = None
    """A batch that has this word in a text raises, as an embedding model may."""
    quota: float = math.inf
    """Texts that it takes before it raises, as under a rate limit. A batch that fails uses it up too."""
    drops: str | None = None
    """A text with this word is not stored, and nothing is said."""
    overwrites: bool = False
    deletes: bool = True
    takes_probes = True

    def write(self, records, replacing):
        if self.refuses and any(self.refuses in record.text for record in records):
            raise ValueError("This text is not allowed.")
        self.quota -= len(records)
        if self.quota < 0:
            raise ConnectionError("Too many requests.")
        if self.overwrites:
            self.records.clear()
        if kept := [record for record in records if not (self.drops and self.drops in record.text)]:
            super().write(kept, replacing)

    def relabel(self, records):
        if held := [record for record in records if record.id in self.records]:
            super().relabel(held)

    def delete(self, ids):
        if self.deletes:
            super().delete(ids)

    def read(self, ids):
        assert ids
        return [Held(id, *self.records[id]) for id in ids if id in self.records]


class Nightly:
    """Call it for a night's run."""

    def __init__(self, state, sources, shelf=None, **settings):
        self.state, self.sources, self.settings = state, sources, {**SETTINGS, **FETCHING, **settings}
        self.shelf = shelf or Shelf()

    def __call__(self, max_deleted=0.5, rebuild=False, dry_run=False, namespace=None, **settings):
        self.shelf.embedded.clear()
        self.shelf.log.clear()
        job = Job(**{**self.settings, **settings})
        return Sync(job, self.sources, self.shelf, self.state, max_deleted, rebuild, dry_run, namespace).run()

    def loaded(self, **settings):
        """What a plain load gives now, which owes nothing to the engine."""
        records = Job(**{**self.settings, **settings}, on_error="skip").records(self.sources)
        return {
            record.id: (
                record.text,
                {key: value for key, value in record.metadata.items() if key != "lastmod"},
            )
            for record in records
        }


def counts(report):
    return report.added, report.updated, report.deleted, report.unchanged


def causes(report):
    return [failure.cause for failure in report.failures]

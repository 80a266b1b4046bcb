"""A breadth-first crawl of one site, in an order that does not depend on which answer comes first."""

import json
from collections.abc import Iterator
from dataclasses import replace
from tempfile import SpooledTemporaryFile

from readability_loaders.sources.media import ZIP, type_of_name
from readability_loaders.sources.results import Cause, Failure
from readability_loaders.sources.seen import Seen, fingerprint
from readability_loaders.sources.urls import page_key, without_credentials
from readability_loaders.sources.visits import Finding
from readability_loaders.sources.web.sessions import is_log_out
from readability_loaders.sources.web.site import Site

# Links with these suffixes are not requested. Documents are reported as skipped; assets are not.
_DOCUMENTS = (
    ".csv", ".doc", ".docx", ".epub", ".odp", ".ods", ".odt", ".pdf", ".ppt", ".pptx", ".rtf",
    ".xls", ".xlsx",
)  # fmt: skip
_ASSETS = (
    ".7z", ".avi", ".avif", ".bz2", ".css", ".deb", ".dmg", ".exe", ".gif", ".gz", ".ico", ".iso", ".jpeg",
    ".jpg", ".json", ".mov", ".mp3", ".mp4", ".msi", ".ogg", ".png", ".rar", ".rss", ".svg", ".tar", ".tgz",
    ".ttf", ".wav", ".webm", ".webp", ".whl", ".woff", ".woff2", ".xz", ".zip",
)  # fmt: skip
# The queue of one depth's URLs moves to disk above this size.
_QUEUE_BYTES = 1 << 20


def crawl(site: Site) -> Iterator[Finding]:
    yield from site.once_each(_breadth_first(site))
    if site.is_over_cap:
        yield site.cap_notice()


def _breadth_first(site: Site) -> Iterator[Finding]:
    met, reported = Seen(), Seen()
    with SpooledTemporaryFile(_QUEUE_BYTES) as level, SpooledTemporaryFile(_QUEUE_BYTES) as next_level:
        site.admit(site.start)
        steps = iter([site.step(site.start, is_first=True)])
        for depth in range(site.settings.crawl_depth + 1):
            leads_on = depth < site.settings.crawl_depth
            for finding in site.visit(steps, is_first=not depth):
                yield replace(_excused(finding) if depth else _first(finding, site), leads_on=leads_on)
                for url in _new_links(finding, site, met) if leads_on else ():
                    if not _path(url).endswith(_DOCUMENTS) or _is_asked_for(url, site):
                        if site.admit(url):
                            next_level.write(json.dumps(url).encode() + b"\n")
                    elif reported.add(page_key(url)):
                        yield _passed_over(url)
            if not next_level.tell():
                return
            level, next_level = next_level, level
            level.seek(0)
            next_level.seek(0)
            next_level.truncate()
            steps = (site.step(json.loads(line)) for line in level)


def _first(finding: Finding, site: Site) -> Finding:
    if finding.failure and not finding.visit:  # the caller asked for this very page
        return replace(
            finding, failure=replace(finding.failure, skipped=False), is_left_out=False, is_gap=True
        )
    if finding.is_left_out or site.settings.wants(finding.address):
        return finding
    message = "include_urls or exclude_urls leaves out this start page. Only its links are followed."
    failure = Failure(finding.source, Cause.EXCLUDED, message, skipped=True)
    return replace(finding, page=None, failure=failure, is_left_out=True)


def _excused(finding: Finding) -> Finding:
    """Marks a link to a type that is not read as skipped, since nobody asked for it as a page."""
    if finding.failure and finding.failure.cause == Cause.NOT_HTML:
        return replace(finding, failure=replace(finding.failure, skipped=True))
    return finding


def _new_links(finding: Finding, site: Site, met: Seen) -> list[str]:
    """The page's links that are new and wanted. `met` cheaply rules out the menus that each page repeats."""
    directions = finding.visit and finding.visit.directions
    if not directions or directions.is_stub:
        return []
    return [
        url
        for url in directions.links or ()
        if met.add(fingerprint(url))
        and (not _path(url).endswith(_ASSETS) or _is_asked_for(url, site))
        and site.settings.wants(url)
        and not is_log_out(url)
    ]


def _is_asked_for(url: str, site: Site) -> bool:
    return type_of_name(_path(url)) in site.types - {ZIP}


def _path(url: str) -> str:
    return url.partition("?")[0].lower()


def _passed_over(url: str) -> Finding:
    source = without_credentials(url)
    message = f"It is a linked .{_path(url).rpartition('.')[2]} document, and was not requested. See parsers."
    return Finding(source, failure=Failure(source, Cause.NOT_HTML, message, skipped=True), is_left_out=True)

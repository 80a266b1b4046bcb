"""Gives one page for each URL in a web archive, which may hold several captures and revisits of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from readability_loaders.sources.results import Cause, Failure, HasContent, Item
from readability_loaders.sources.seen import fingerprint
from readability_loaders.sources.warc import Capture, Revisit

Records = Iterable[Capture | Revisit | Failure]

_ORIGINAL_ELSEWHERE = "It is a revisit record, and the archive has no page with content that it refers to."


def archived_pages(records: Records, again: Records, has_content: HasContent | None) -> Iterator[Item]:
    """Two captures of one URL would give Documents with the same ids, so the first with content counts.

    No page stays in memory. `again` is a second pass over the same records, read only if some URL was
    captured twice or has a revisit record.
    """
    seen: set[bytes] = set()
    later: Counter[str] = Counter()
    revisits: list[Revisit] = []
    for record in records:
        if isinstance(record, Failure):
            yield record
        elif isinstance(record, Revisit):
            revisits.append(record)
        elif (key := fingerprint(record.page.source)) in seen:
            later[record.page.source] += 1
        else:
            seen.add(key)
            yield record.page
    has_content = has_content or (lambda _: True)
    awaited: dict[str, list[str]] = {}
    for revisit in revisits:
        if fingerprint(revisit.url) not in seen:
            for name in revisit.original:
                awaited.setdefault(name, []).append(revisit.url)
    settled: set[str] = set()
    firsts: set[str] = set()
    used: Counter[str] = Counter()
    for record in again if later or awaited else ():
        if not isinstance(record, Capture):
            continue
        page = record.page
        urls = [url for name in record.names for url in awaited.pop(name, ())]
        if page.source in firsts:
            urls.insert(0, page.source)
        elif page.source in later:  # the first pass has yielded this capture
            firsts.add(page.source)
            settled.update([page.source] if has_content(page) else [])
        for url in dict.fromkeys(urls):
            if url not in settled and has_content(copy := replace(page, source=url, url=url)):
                settled.add(url)
                used[url] += 1
                yield copy
    left_over = later + Counter(revisit.url for revisit in revisits if revisit.is_page)
    left_over.subtract(used)
    for url in left_over.elements():
        is_given = url in settled or fingerprint(url) in seen
        message = "The archive has an earlier capture." if is_given else _ORIGINAL_ELSEWHERE
        yield Failure(url, Cause.DUPLICATE, message, skipped=True)

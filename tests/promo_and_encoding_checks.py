"""What `promos`, `promo_threshold` and `encoding` must do on any route from a file to records.

Each check takes `load(path, **settings)`, which gives a list of (text, metadata), and an empty folder.
"""

from readability_loaders import extract
from tests.sources.pages import article, paragraph

SUBSCRIBE = "Sign up for our free newsletter to get the latest news delivered to your inbox every morning."
DISCLOSURE = "This post contains affiliate links. We may earn a commission if you buy through our links."
PAGE = article("tides", f"<p>{SUBSCRIBE}</p><p>{paragraph('tides', 4)}</p><p>{DISCLOSURE}</p>")
RUSSIAN = "Паром отходит от причала каждый час, а зимой расписание меняется вместе с погодой и приливами."


def saved(folder, data):
    (path := folder / "page.html").write_bytes(data)
    return path


def text_of(records):
    return "\n\n".join(text for text, _ in records)


def promo_roles():
    """As the core gives them. Whether the model names them well is for the benchmarks to say."""
    return {block.text: block.role for block in extract(PAGE).blocks if block.text in (SUBSCRIBE, DISCLOSURE)}


def promos_are_dropped_unless_kept(load, folder):
    path = saved(folder, PAGE.encode())
    dropped, kept = load(path), load(path, promos="keep")
    assert paragraph("tides", 4) in text_of(dropped)
    for promo in (SUBSCRIBE, DISCLOSURE):
        assert promo not in text_of(dropped) and promo in text_of(kept)
    assert not any(metadata["flagged"] or "role" in metadata for _, metadata in dropped + kept)


def flagged_promos_stand_apart_with_their_role(load, folder):
    records = load(saved(folder, PAGE.encode()), promos="flag")
    flagged = {text: metadata["role"] for text, metadata in records if metadata["flagged"]}
    assert flagged == promo_roles() and flagged[SUBSCRIBE] == "subscribe"
    assert text_of(record for record in records if "role" not in record[1]) == extract(PAGE).markdown


def a_higher_threshold_keeps_more(load, folder):
    path = saved(folder, PAGE.encode())
    strict = text_of(load(path, promo_threshold=0.999999))
    assert strict == extract(PAGE, promo_threshold=0.999999).markdown
    assert len(strict) > len(text_of(load(path)))


def encoding_overrides_what_the_page_declares(load, folder):
    page = article("ferry", f"<p>{RUSSIAN}</p>" * 9, '<meta charset="koi8-r">').encode("cp1251")
    path = saved(folder, page)
    assert RUSSIAN not in text_of(load(path))
    assert RUSSIAN in text_of(load(path, encoding="cp1251"))


PROMO_CHECKS = [
    promos_are_dropped_unless_kept,
    flagged_promos_stand_apart_with_their_role,
    a_higher_threshold_keeps_more,
]
CHECKS = [*PROMO_CHECKS, encoding_overrides_what_the_page_declares]

"""The language and the direction of writing that the page declares."""

from collections.abc import Iterator

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.declared.tags import MetaTags
from readability_loaders.extraction.metadata.values import Found, lazy_pattern
from readability_loaders.extraction.metadata.visible import VisiblePage

_LANGUAGE_TAG = lazy_pattern(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?![a-z0-9])")


def languages(visible: VisiblePage, data: LinkedData, tags: MetaTags) -> Iterator[Found[str]]:
    page = visible.page
    for node in (0, *page.tagged("body")[:1]):
        attributes = page.attributes[node]
        yield Found(_language_tag(attributes.get("lang") or attributes.get("xml:lang") or ""), "attribute")
    for text, source, _ in tags.texts(*markup_names.LANGUAGE_TAGS):
        yield Found(_language_tag(text), source)
    for value in data.values("inLanguage"):
        yield Found(_language_tag(data.text(value)), "json_ld")


def directions(visible: VisiblePage, headline_node: int, language: str | None) -> Iterator[Found[str]]:
    page = visible.page
    for node in (*visible.ancestors(headline_node), *page.tagged("body")[:1], 0):
        attributes = page.attributes[node]
        if "dir" in attributes and (direction := attributes["dir"].strip().lower()) in ("ltr", "rtl"):
            yield Found(direction, "attribute")
    if (
        language
        and language.partition("-")[0] in markup_names.RIGHT_TO_LEFT_LANGUAGES
        and "Latn" not in language
    ):
        yield Found("rtl", "language")


def _language_tag(text: str) -> str:
    """The language in BCP 47's spelling: "en_us" becomes "en-US"."""
    text = text.strip().lower()
    match = _LANGUAGE_TAG().match(markup_names.LANGUAGE_NAMES.get(text, text))
    if not match or match[1] in ("und", "zxx"):
        return ""
    language, script, region = match.groups("")
    return "-".join(filter(None, (language, script.title(), region.upper())))

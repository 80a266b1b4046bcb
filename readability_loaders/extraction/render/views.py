"""The views of an article, each built on first use."""

from functools import cached_property

import numpy as np

from readability_loaders.article import Block, Format, KeptBlock, Layout, Origin, Span, Verdict, Views
from readability_loaders.extraction.page.anchors import Anchors
from readability_loaders.extraction.page.arrays import Page
from readability_loaders.extraction.page.marks import SIBLING, Marks
from readability_loaders.extraction.page.outline import Ancestor
from readability_loaders.extraction.render.content import Content, take_content
from readability_loaders.extraction.render.html import sanitised_html
from readability_loaders.extraction.render.markdown import markdown_layout
from readability_loaders.reasons import Reason
from readability_loaders.roles import ROLES

_ORIGINS: tuple[Origin, ...] = ("primary", "sibling", "outside")


def build_views(page: Page, marks: Marks, *, links: bool, images: bool, base_url: str | None) -> Views:
    """The result is picklable and holds no part of the parsed tree."""
    return _LazyViews(take_content(page, marks, base_url), links, images)


class _LazyViews:
    def __init__(self, content: Content, links: bool, images: bool) -> None:
        self._content, self._links, self._images = content, links, images

    def layout(self, format: Format) -> Layout:
        return self._markdown if format == "markdown" else self._text

    @cached_property
    def _markdown(self) -> Layout:
        return markdown_layout(self._content, links=self._links, images=self._images)

    @cached_property
    def _text(self) -> Layout:
        kept, texts = self._content.kept, self._content.page.texts
        spans, position = [], 0
        for block in kept:
            spans.append(Span(block, position, position + len(texts[block])))
            position += len(texts[block]) + 2
        return Layout("\n\n".join([texts[block] for block in kept]), tuple(spans))

    @cached_property
    def html(self) -> str:
        return sanitised_html(self._content)

    @cached_property
    def _anchors(self) -> Anchors:
        content = self._content
        return Anchors(content.page, content.marks, content.link_names, content.hrefs, content.heading_level)

    @cached_property
    def kept(self) -> dict[int, KeptBlock]:
        content = self._content
        page, origins, roles = content.page, content.marks.origins.tolist(), content.marks.roles
        kept = {}
        levels: list[int] = []
        headings: tuple[str, ...] = ()
        heading_indexes: tuple[int, ...] = ()
        for block in content.kept:
            text, kind, node = page.texts[block], page.kinds[block], content.nodes[block]
            role = ROLES[roles[block]] if block in self.flagged else None
            path, indexes = headings, heading_indexes
            if kind == "heading":
                level = content.heading_level(block)
                above = [outer for outer in levels if outer < level]
                path = (*headings[: len(above)], text.replace("\n", " "))
                indexes = (*heading_indexes[: len(above)], block)
                if not role:  # a promo's heading does not head the article text after it
                    levels, headings, heading_indexes = [*above, level], path, indexes
            origin = _ORIGINS[origins[block]]
            kept[block] = KeptBlock(
                text, kind, origin, role, path, indexes, block, node, page.outline, self._anchors
            )
        return kept

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        content = self._content
        page, marks = content.page, content.marks
        columns = marks.origins.tolist(), marks.confidences.tolist(), marks.roles.tolist()
        blocks = []
        headings: tuple[str, ...] = ()
        for block, (origin, confidence, role) in enumerate(zip(*columns, strict=True)):
            kept = self.kept.get(block)
            verdict: Verdict = "drop" if not kept else "flag" if kept.flagged_role else "keep"
            if kept and not kept.flagged_role:
                headings = kept.headings
            blocks.append(
                Block(
                    page.texts[block],
                    page.kinds[block],
                    _ORIGINS[origin],
                    verdict,
                    marks.reasons.of(block, is_sibling=origin == SIBLING),
                    confidence,
                    kept.headings if kept else headings,
                    page.outline,
                    content.nodes[block],
                    ROLES[role],
                    self._anchors,
                    block,
                )
            )
        return tuple(blocks)

    @cached_property
    def flagged(self) -> frozenset[int]:
        marks = self._content.marks
        return frozenset(np.flatnonzero(marks.kept & marks.flagged).tolist())

    @cached_property
    def hidden(self) -> tuple[Block, ...]:
        page = self._content.page
        return tuple(
            Block(
                text, "paragraph", "outside", "drop", Reason(code), 0.0, (), page.outline, node, "boilerplate"
            )
            for node, code, text in page.hidden
        )

    @property
    def container(self) -> tuple[Ancestor, ...]:
        return self._content.page.outline.ancestry(self._content.marks.container)

"""The result of an extraction: its blocks, and the text, Markdown and HTML that are rendered from them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple, Protocol

from readability_loaders.extraction.metadata import Fact
from readability_loaders.extraction.page.anchors import Anchors
from readability_loaders.extraction.page.arrays import Kind
from readability_loaders.extraction.page.outline import Ancestor, Outline
from readability_loaders.reasons import Reason
from readability_loaders.roles import Role

Origin = Literal["primary", "sibling", "outside"]
Verdict = Literal["keep", "flag", "drop"]
Format = Literal["markdown", "text"]


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item, table or the like, and what became of it."""

    text: str
    kind: Kind
    origin: Origin
    verdict: Verdict
    reason: Reason
    confidence: float
    """The probability that the block is content."""
    headings: tuple[str, ...]
    """The kept headings above the block, outermost first, without the headline. A heading includes itself."""
    _outline: Outline = field(repr=False, compare=False)
    _node: int = field(repr=False)
    role: Role = "content"
    """What the block is for, such as "teaser", whether or not it is kept."""
    _anchors: Anchors | None = field(default=None, repr=False, compare=False)
    _index: int = field(default=0, repr=False, compare=False)

    @property
    def anchor(self) -> str | None:
        """The page's own id for the nearest heading, section or term at or above it."""
        return None if self._anchors is None else self._anchors[self._index]

    @property
    def xpath(self) -> str:
        return self._outline.xpath(self._node)

    @property
    def ancestry(self) -> tuple[Ancestor, ...]:
        return self._outline.ancestry(self._node)

    def to_dict(self) -> dict[str, Any]:
        """Every public attribute as a JSON value, with the reason's numbers in `details`."""
        return _as_json(self)


@dataclass(slots=True)
class KeptBlock:
    """Internal: what the chunker needs to know of a kept block. It is far cheaper to build than a `Block`."""

    text: str
    kind: Kind
    origin: Origin
    flagged_role: Role | None
    """The block's role if it is flagged, and otherwise None."""
    headings: tuple[str, ...]
    heading_indexes: tuple[int, ...]
    """The index in `Article.blocks` of each of `headings`."""
    index: int
    node: int
    outline: Outline
    anchors: Anchors


class Span(NamedTuple):
    """A block's character range in the rendered text, including its list or quote markers."""

    block: int | None
    """Its index in `Article.blocks`; None for an image that stands between blocks."""
    start: int
    end: int


class Layout(NamedTuple):
    """Rendered text or Markdown, and each block's span in it, in order. Only separators lie between spans."""

    text: str
    spans: tuple[Span, ...]


class Views(Protocol):
    """An article's blocks and renderings. Each is built on first use."""

    @property
    def blocks(self) -> tuple[Block, ...]: ...

    @property
    def kept(self) -> Mapping[int, KeptBlock]:
        """The kept blocks, by their index in `blocks`."""

    @property
    def hidden(self) -> tuple[Block, ...]: ...

    @property
    def flagged(self) -> frozenset[int]:
        """The indexes of the flagged blocks, without building any block."""

    @property
    def container(self) -> tuple[Ancestor, ...]:
        """The ancestry of the element that the Readability rules chose as the article's container."""

    @property
    def html(self) -> str: ...

    def layout(self, format: Format) -> Layout: ...


@dataclass(frozen=True, eq=False)
class Article:
    """A page's main content and metadata. Immutable and picklable; it holds no part of the parsed tree."""

    has_content: bool
    reason: Reason | None
    """Why `has_content` is false."""
    confidence: float
    url: str | None
    title: str | None
    authors: tuple[str, ...]
    site_name: str | None
    published: str | None
    modified: str | None
    excerpt: str | None
    language: str | None
    direction: str | None
    canonical_url: str | None
    image: str | None
    metadata_sources: Mapping[str, str] = field(repr=False)
    """Where each metadata field came from, by the field's name."""
    _views: Views = field(repr=False)
    _explain: Callable[["Article"], str] = field(repr=False)
    _structured_data: Callable[[], tuple[dict[str, Any], ...]] = field(default=tuple, repr=False)
    price: float | None = None
    """The price of the page's own product, if the page declares it. Likewise the next four fields."""
    currency: str | None = None
    sku: str | None = None
    brand: str | None = None
    availability: str | None = None
    """As schema.org names it, such as "InStock"."""
    breadcrumbs: str | None = None
    """Such as "Home > Seating"."""
    next_url: str | None = None
    """The next part of an article, thread or listing that is split into pages."""
    _declared_facts: tuple[Fact, ...] = field(default=(), repr=False)

    @property
    def structured_data(self) -> tuple[dict[str, Any], ...]:
        """The page's schema.org items, from JSON-LD and then microdata. Each access builds new dicts."""
        return self._structured_data()

    @property
    def blocks(self) -> tuple[Block, ...]:
        """Every visible block in document order, dropped ones too."""
        return self._views.blocks

    @property
    def hidden_blocks(self) -> tuple[Block, ...]:
        """Text that a reader would not see, each with the reason. It is never part of the content."""
        return self._views.hidden

    @property
    def text(self) -> str:
        return self._views.layout("text").text

    @property
    def markdown(self) -> str:
        return self._views.layout("markdown").text

    @property
    def html(self) -> str:
        return self._views.html

    @property
    def byline(self) -> str | None:
        return ", ".join(self.authors) or None

    @property
    def length(self) -> int:
        return len(self.text)

    def to_dict(self) -> dict[str, Any]:
        """Every public attribute as a JSON value, blocks included, with the reason's numbers in `details`."""
        return _as_json(self)

    def _repr_html_(self) -> str:
        """What a notebook shows: each block with its verdict and reason."""
        return self._explain(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Article) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self.url, self.title, self.text))

    def _identity(self) -> tuple[object, ...]:
        public = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return public, self.blocks, self.markdown, self.structured_data


def views_of(article: Article) -> Views:
    """Internal: an article's renderings, with the place of each block in them."""
    return article._views


def declared_facts_of(article: Article) -> tuple[Fact, ...]:
    """Internal: the facts in the page's schema.org markup, such as a recipe's steps."""
    return article._declared_facts


def with_views(article: Article, views: Views) -> Article:
    """Internal: a copy of the article whose blocks and renderings come from `views`."""
    return replace(article, _views=views)


def _as_json(record: Article | Block) -> dict[str, Any]:
    names = [field.name for field in fields(record)]
    names += [name for name, member in vars(type(record)).items() if isinstance(member, property)]
    values = {name: _json_value(getattr(record, name)) for name in names if not name.startswith("_")}
    return {**values, "details": dict(record.reason.details) if record.reason else {}}


def _json_value(value: object) -> object:
    if isinstance(value, Block):
        return value.to_dict()
    if isinstance(value, str | Ancestor):  # a reason is its code, and an ancestor "div#main.wide"
        return str(value)
    if isinstance(value, tuple):
        return list(map(_json_value, value))
    return dict(value) if isinstance(value, Mapping) else value

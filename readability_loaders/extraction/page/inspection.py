"""The state that the handlers in `effects.py` share during one walk over a page."""

from collections.abc import Collection, Mapping, Sequence

from lxml.etree import _Element

from readability_loaders.extraction.page.arrays import Hidden, Kind
from readability_loaders.extraction.page.css.rules import Css
from readability_loaders.extraction.page.css.typography import Typography
from readability_loaders.extraction.page.css.visibility import Visibility
from readability_loaders.extraction.page.markup.arrangement import Arranger
from readability_loaders.extraction.page.markup.composition import Composition, shadow_roots
from readability_loaders.extraction.page.markup.formulas import Formula
from readability_loaders.extraction.page.traits import ClassTraits
from readability_loaders.extraction.page.word_gaps import TextFixes
from readability_loaders.reasons import Code


class Inspection:
    """What the handlers know of the page before the walk, and what they find out during it."""

    def __init__(
        self,
        roots: Sequence[_Element],
        frames: Mapping[_Element, _Element],
        to_set_apart: Collection[_Element],
        revealed: Collection[_Element],
    ) -> None:
        roots = [*roots, *frames.values()]
        # One search for both tags, since each search goes through the whole tree.
        found = [element for root in roots for element in root.iter("style", "template")]
        styles = [element for element in found if element.tag == "style"]
        templates = [element for element in found if element.tag == "template"]
        css = Css(styles, set(frames.values()))
        typography = Typography(css)
        self.visibility = Visibility(roots, css, templates, revealed)
        self.revealed = revealed
        """Elements that count as visible whatever their markup says."""
        self.to_set_apart = to_set_apart
        """Elements whose text must share no block with other text."""
        self.shadow_roots = shadow_roots(templates)
        self.singled_out = self.visibility.singled_out
        """Elements to inspect even if their tag, classes and attributes are ordinary."""
        self.singled_out.update(to_set_apart, frames, self.shadow_roots)
        self.classes = ClassTraits(self.visibility, typography.class_styles)
        self.composition = Composition(frames)
        self.fixes = TextFixes()

        self.gutters: set[_Element] = set()
        """Table cells that hold the line numbers of a code block."""
        self.listings: dict[int, bool] = {}
        """For each node whose children look like lines of code, whether it is a code block."""
        self.kinds: dict[int, Kind] = {}
        """The kind of block that a node makes, where its tag does not tell."""
        self.asides: list[tuple[int, str]] = []
        """Nodes and text that were taken out of the open block, to become blocks after it."""

        # These become the fields of `Page` that have the same names.
        self.set_apart: set[int] = set()
        self.roles: dict[int, str] = {}
        self.itemprops: dict[int, str] = {}
        self.formulas: dict[int, Formula] = {}
        self.fallback_images: dict[int, list[str]] = {}
        self.hidden: list[Hidden] = []
        self.page_breaks: list[tuple[int, bool]] = []
        self.typesets_math = False

        self.arranger = Arranger(
            self.visibility, typography, self.classes, self.composition, self.fixes, self.kinds, self.roles
        )
        self.arranger.assign(typography.showing_line_ends(roots), "lines")

    def why_hidden(self, element: _Element) -> Code | None:
        """Makes every check on an element that the walk does not reach."""
        return self.visibility.why_hidden(element, str(element.tag), dict(element.items()), True)

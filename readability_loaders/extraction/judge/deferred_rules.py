"""Runs the Readability rules only on demand. The learned engine needs them mainly for `Block.origin`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from readability_loaders.extraction.metadata import Metadata
from readability_loaders.extraction.page.arrays import Ints, Page
from readability_loaders.extraction.page.marks import KnownPlacement
from readability_loaders.extraction.readability import Findings, RuleConstants, apply_rules


@dataclass
class DeferredRules:
    """Each block's origin and the winning container, computed when first read or when pickled."""

    page: Page
    metadata: Metadata
    constants: RuleConstants

    @cached_property
    def findings(self) -> Findings:
        headline, byline = self.metadata.headline_blocks, self.metadata.byline_blocks
        return apply_rules(self.page, self.constants, headline=headline, byline=byline)

    @property
    def origins(self) -> Ints:
        return self.findings.marks.origins

    @property
    def container(self) -> int:
        return self.findings.marks.container

    def __reduce__(self) -> tuple[Any, ...]:
        return KnownPlacement, (self.origins, self.container)

"""Why a block, or a whole page, got its verdict. The codes are stable and listed in docs/reasons.md."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Self


class Code(StrEnum):
    """The reason codes. Search the package for `Code.NAME` to find the rule that gives one."""

    # The caller's overrides and options
    DROP_SELECTOR = "drop_selector"
    KEEP_SELECTOR = "keep_selector"
    CONTENT_SELECTOR = "content_selector"
    OUTSIDE_CONTENT_SELECTOR = "outside_content_selector"
    DROP_PATTERN = "drop_pattern"
    SIBLING_POLICY = "sibling_policy"
    PROMO_POLICY = "promo_policy"
    SITE_REPEAT = "site_repeat"
    CAPTION = "caption"
    COMMENT = "comment"

    # Either engine
    HEADLINE = "headline"
    BYLINE = "byline"
    DUPLICATE = "duplicate"
    JSON_LD = "json_ld"
    SIBLING_PROMO = "sibling_promo"
    SIBLING_ARTICLE = "sibling_article"

    # The Readability rules
    IN_CONTAINER = "in_container"
    OUTSIDE_CONTAINER = "outside_container"
    UNLIKELY = "unlikely"
    ROLE = "role"
    GATE_SCORE = "gate_score"
    GATE_LONG_PARAGRAPH = "gate_long_paragraph"
    GATE_SHORT_SENTENCE = "gate_short_sentence"
    GATE_REFUSED = "gate_refused"
    FURNITURE = "furniture"
    SHARE_WIDGET = "share_widget"
    NEGATIVE_WEIGHT = "negative_weight"
    CLUTTER = "clutter"

    # The learned engine
    CONTENT = "content"
    BOILERPLATE = "boilerplate"
    LINKS = "links"
    PITCH = "pitch"
    WITH_SECTION = "with_section"
    WITH_GROUP = "with_group"
    IN_REGION = "in_region"
    THREAD = "thread"
    DECLARED = "declared"
    FOOTNOTE = "footnote"
    OTHER_ARTICLE = "other_article"
    WORDING = "wording"
    FORM = "form"
    RUNNING_LINE = "running_line"

    # Text that a reader would not see
    HIDDEN_ATTRIBUTE = "hidden_attribute"
    HIDDEN_STYLE = "hidden_style"
    HIDDEN_RULE = "hidden_rule"
    HIDDEN_CLASS = "hidden_class"
    NOSCRIPT = "noscript"
    PLACEHOLDER = "placeholder"

    # A page without an article
    EMPTY_PAGE = "empty_page"
    NAVIGATION_ONLY = "navigation_only"
    CONSENT_WALL = "consent_wall"
    LOGIN_WALL = "login_wall"
    BOT_CHECK = "bot_check"
    ERROR_PAGE = "error_page"
    APP_SHELL = "app_shell"
    NOTHING_KEPT = "nothing_kept"


class Reason(str):
    """A code, to which it compares equal, with the numbers that decided it in `details`."""

    details: Mapping[str, float | str]

    def __new__(cls, code: str, /, **details: float | str) -> Self:
        reason = super().__new__(cls, code)
        reason.details = MappingProxyType(details)
        return reason

    @property
    def code(self) -> str:
        return str.__str__(self)

    def describe(self) -> str:
        """For people: `gate_long_paragraph (length 126, link density 0.14)`."""
        numbers = ", ".join(
            f"{name.replace('_', ' ')} {round(value, 2) if isinstance(value, float) else value}"
            for name, value in self.details.items()
        )
        return f"{self.code} ({numbers})" if numbers else self.code

    def __repr__(self) -> str:
        return f"<{self.describe()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_reason, (self.code, dict(self.details))


def _restore_reason(code: str, details: dict[str, float | str]) -> Reason:
    return Reason(code, **details)

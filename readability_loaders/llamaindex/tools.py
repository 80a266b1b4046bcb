"""A tool with which an agent reads web pages."""

from typing import Annotated, Unpack

from llama_index.core.tools.tool_spec.base import BaseToolSpec

from readability_loaders.agents import ARGUMENTS, DESCRIPTION, NAME, PageTool, Unanswered
from readability_loaders.loading.keywords import ToolKeywords


class ReadabilityToolSpec(BaseToolSpec):
    """`read_page` returns a page, a section or the passages for a query, in at most `max_tokens`.

    `options` are the reader's settings for extracting and fetching.
    """

    spec_functions = [NAME]  # noqa: RUF012 - the base class declares it so

    def __init__(self, max_tokens: int = 2000, **options: Unpack[ToolKeywords]) -> None:
        self._tool = PageTool(max_tokens, **options)

    def read_page(
        self,
        url: Annotated[str, ARGUMENTS["url"]],
        query: Annotated[str | None, ARGUMENTS["query"]] = None,
        page: Annotated[int, ARGUMENTS["page"]] = 1,
    ) -> str:
        try:
            return self._tool.read(url, query, page)
        except Unanswered as advice:
            return str(advice)

    read_page.__doc__ = DESCRIPTION

"""A tool with which an agent reads web pages."""

from typing import Any, Unpack

from llama_index.core.tools import FunctionTool, ToolMetadata
from llama_index.core.tools.tool_spec.base import SPEC_FUNCTION_TYPE, BaseToolSpec
from pydantic import BaseModel, Field

from readability_loaders.agents import ARGUMENTS, DESCRIPTION, NAME, PageTool, Unanswered
from readability_loaders.loading.keywords import ToolKeywords


def _for_strict_mode(schema: dict[str, Any]) -> None:
    """OpenAI's strict mode wants every argument required, and no defaults. A model passes null instead."""
    schema["required"] = list(schema["properties"])
    for argument in schema["properties"].values():
        argument.pop("default", None)


class _Arguments(BaseModel, json_schema_extra=_for_strict_mode):
    url: str = Field(description=ARGUMENTS["url"])
    query: str | None = Field(default=None, description=ARGUMENTS["query"])
    page: int | None = Field(default=None, description=ARGUMENTS["page"])
    links: bool | None = Field(default=None, description=ARGUMENTS["links"])


class ReadabilityToolSpec(BaseToolSpec):
    """`read_page` returns a page, a section or the passages for a query, in at most `max_tokens`.

    `options` are the reader's settings for extracting and fetching.
    """

    spec_functions = [NAME]  # noqa: RUF012 - the base class declares it so

    def __init__(self, max_tokens: int = 2000, **options: Unpack[ToolKeywords]) -> None:
        self._tool = PageTool(max_tokens, **options)

    def to_tool_list(
        self,
        spec_functions: list[SPEC_FUNCTION_TYPE] | None = None,
        func_to_metadata_mapping: dict[str, ToolMetadata] | None = None,
    ) -> list[FunctionTool]:
        own = {NAME: ToolMetadata(DESCRIPTION, NAME, _Arguments)}
        return super().to_tool_list(spec_functions, own | (func_to_metadata_mapping or {}))

    def read_page(
        self, url: str, query: str | None = None, page: int | None = 1, links: bool | None = None
    ) -> str:
        try:
            return self._tool.read(url, query, page, links)
        except Unanswered as advice:
            return str(advice)

    read_page.__doc__ = DESCRIPTION

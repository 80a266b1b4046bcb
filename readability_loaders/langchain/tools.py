"""A tool with which an agent reads web pages."""

from typing import Any

from langchain_core.tools import ArgsSchema, BaseTool, ToolException
from pydantic import BaseModel, Field, PrivateAttr

from readability_loaders.agents import ARGUMENTS, DESCRIPTION, NAME, PageTool, Unanswered

_WRONG_ARGUMENTS = "Pass url as a string, and if you need them, query as a string and page as a whole number."


class _Arguments(BaseModel):
    url: str = Field(description=ARGUMENTS["url"])
    query: str | None = Field(default=None, description=ARGUMENTS["query"])
    page: int | None = Field(default=1, description=ARGUMENTS["page"])


class ReadabilityTool(BaseTool):
    """Returns a page, a section or the passages for a query, in at most `max_tokens`.

    `options` are the loader's settings for extracting and fetching, and `BaseTool`'s fields, such as `name`.
    """

    name: str = NAME
    description: str = DESCRIPTION
    args_schema: ArgsSchema | None = _Arguments

    _tool: PageTool = PrivateAttr()

    def __init__(self, max_tokens: int = 2000, **options: Any) -> None:
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        super().__init__(**{"handle_tool_error": True, "handle_validation_error": _WRONG_ARGUMENTS, **own})
        self._tool = PageTool(max_tokens, **options)

    def _run(self, url: str, query: str | None = None, page: int | None = 1) -> str:
        try:
            return self._tool.read(url, query, page)
        except Unanswered as advice:
            raise ToolException(str(advice)) from None

"""A tool with which an agent reads web pages."""

from collections.abc import Callable
from typing import Any, Literal, Unpack

from langchain_core.callbacks import Callbacks
from langchain_core.tools import ArgsSchema, BaseTool, ToolException
from pydantic import BaseModel, Field, PrivateAttr

from readability_loaders.agents import ARGUMENTS, DESCRIPTION, NAME, PageTool, Unanswered
from readability_loaders.loading.keywords import ToolKeywords

_WRONG_ARGUMENTS = (
    "Pass url as a string, and if you need them, query as a string, page as a whole number "
    "and links as true or false."
)


class _Arguments(BaseModel):
    url: str = Field(description=ARGUMENTS["url"])
    query: str | None = Field(default=None, description=ARGUMENTS["query"])
    page: int | None = Field(default=None, description=ARGUMENTS["page"])
    links: bool | None = Field(default=None, description=ARGUMENTS["links"])


class _BaseToolKeywords(ToolKeywords, total=False):
    """The tool's settings, and the fields of `BaseTool`."""

    name: str
    description: str
    args_schema: ArgsSchema | None
    return_direct: bool
    verbose: bool
    callbacks: Callbacks
    tags: list[str] | None
    metadata: dict[str, Any] | None
    handle_tool_error: bool | str | Callable[[ToolException], Any] | None
    handle_validation_error: bool | str | Callable[[Any], str] | None
    response_format: Literal["content", "content_and_artifact"]
    extras: dict[str, Any] | None


class ReadabilityTool(BaseTool):
    """Returns a page, a section or the passages for a query, in at most `max_tokens`.

    `options` are the loader's settings for extracting and fetching, and `BaseTool`'s fields, such as `name`.
    With `response_format="content_and_artifact"`, the artifact is a dict of the page's metadata.
    """

    name: str = NAME
    description: str = DESCRIPTION
    args_schema: ArgsSchema | None = _Arguments

    _tool: PageTool = PrivateAttr()

    def __init__(self, max_tokens: int = 2000, **options: Unpack[_BaseToolKeywords]) -> None:
        settings: dict[str, Any] = dict(options)
        own = {name: settings.pop(name) for name in type(self).model_fields if name in settings}
        super().__init__(**{"handle_tool_error": True, "handle_validation_error": _WRONG_ARGUMENTS, **own})
        self._tool = PageTool(max_tokens, **settings)

    def _run(
        self, url: str, query: str | None = None, page: int | None = None, links: bool | None = None
    ) -> str | tuple[str, dict[str, Any]]:
        try:
            answer = self._tool.answer(url, query, page, links)
        except Unanswered as advice:
            raise ToolException(str(advice)) from None
        return answer if self.response_format == "content_and_artifact" else answer.text

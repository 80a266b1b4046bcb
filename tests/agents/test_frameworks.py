"""A scripted model calls each tool through its framework's own machinery."""

import asyncio
import warnings
from importlib.metadata import version

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from llama_index.core.agent.workflow import FunctionAgent, ToolCallResult
from llama_index.core.base.llms.types import ChatMessage

from readability_loaders.agents import ARGUMENTS
from readability_loaders.langchain import ReadabilityLoader, ReadabilityTool, ReadabilityTransformer
from readability_loaders.llamaindex import ReadabilityReader, ReadabilityToolSpec
from tests.agents.manual import NEEDLE, SETTINGS, manual
from tests.sources.pages import article


def through_langchain(calls):
    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools, **_):
            return self

    turns = [
        AIMessage("", tool_calls=[{"name": "read_page", "args": arguments, "id": str(number)}])
        for number, arguments in enumerate(calls)
    ]
    agent = create_agent(Scripted(messages=iter([*turns, "Done."])), [ReadabilityTool(600, **SETTINGS)])
    messages = asyncio.run(agent.ainvoke({"messages": ["Read it."]}))["messages"]
    return [message.content for message in messages if message.type == "tool"]


def through_llamaindex(calls):
    try:
        from llama_index.core.base.llms.types import ToolCallBlock
        from llama_index.core.llms.mock import MockFunctionCallingLLM
    except ImportError:
        pytest.skip("This LlamaIndex has no model whose tool calls can be scripted.")

    turns = iter(
        ChatMessage(
            role="assistant",
            blocks=[ToolCallBlock(tool_call_id=str(number), tool_name="read_page", tool_kwargs=arguments)],
        )
        for number, arguments in enumerate(calls)
    )
    done = ChatMessage(role="assistant", content="Done.")
    llm = MockFunctionCallingLLM(response_generator=lambda *_, **__: next(turns, done))

    async def run():
        handler = FunctionAgent(tools=ReadabilityToolSpec(600, **SETTINGS).to_tool_list(), llm=llm).run(
            "Read it."
        )
        events = [event async for event in handler.stream_events() if isinstance(event, ToolCallResult)]
        await handler
        return [event.tool_output.content for event in events]

    return asyncio.run(run())


@pytest.mark.slow
@pytest.mark.parametrize("agent", [through_langchain, through_llamaindex])
def test_an_agent_reads_on_searches_and_survives_its_mistakes(server, agent):
    server.routes |= {"/": manual(), "/a": article("a", '<p>See <a href="/b">the fares</a> for more.</p>')}
    url = server.url()
    linked, first, second, found, missing, wrong = agent(
        [
            {"url": url + "a", "links": True},
            {"url": url, "query": None, "page": None, "links": None},
            {"url": url, "page": "2"},
            {"url": url, "query": "refund"},
            {"url": url + "gone"},
            {"url": url, "page": "next"},
        ]
    )
    assert "Outline:" in first and "[Page 2 of" in second and NEEDLE[:30] in found
    assert missing.startswith("There is no such page") and "whole number" in wrong
    assert f"[the fares]({url}b)" in linked
    assert server.paths == ["/a", "/", "/gone"]


def test_models_are_shown_each_argument():
    (spec,) = ReadabilityToolSpec().to_tool_list()
    for schema in (convert_to_openai_tool(ReadabilityTool()), spec.metadata.to_openai_tool()):
        function = schema["function"]
        assert function["name"] == "read_page" and "#fragment" in function["description"]
        properties = function["parameters"]["properties"]
        assert {name: facts["description"] for name, facts in properties.items()} == ARGUMENTS


@pytest.mark.skipif(version("langchain-core") == "1.0.0", reason="Its strict mode requires no argument.")
def test_the_schemas_suit_strict_mode():
    """OpenAI's strict mode refuses an argument that is not required, and a default other than null."""
    (spec,) = ReadabilityToolSpec().to_tool_list()
    for schema in (convert_to_openai_tool(ReadabilityTool(), strict=True), spec.metadata.to_openai_tool()):
        parameters = schema["function"]["parameters"]
        assert parameters["required"] == list(ARGUMENTS)
        for name in ARGUMENTS.keys() - {"url"}:
            argument = parameters["properties"][name]
            assert {"type": "null"} in argument["anyOf"] and argument.get("default") is None


def test_langchain_gives_the_metadata_as_an_artifact(server):
    server.routes["/"] = manual()
    tool = ReadabilityTool(600, response_format="content_and_artifact", **SETTINGS)
    found, missing = (
        tool.invoke({"type": "tool_call", "name": "read_page", "id": "1", "args": {"url": server.url(path)}})
        for path in ("/", "/gone")
    )
    assert "Outline:" in found.content and found.artifact["source"] == server.url()
    assert (missing.status, missing.artifact) == ("error", None)


def test_langchain_marks_a_failure_and_takes_its_own_fields():
    tool = ReadabilityTool(name="browse")
    message = tool.invoke({"type": "tool_call", "name": "browse", "id": "1", "args": {"url": "notes.html"}})
    assert (message.name, message.status) == ("browse", "error")
    assert tool.invoke("notes.html") == message.content


@pytest.mark.parametrize("make", [ReadabilityLoader, ReadabilityTransformer, ReadabilityReader])
def test_a_budget_that_cuts_nothing_is_warned_of(make):
    with pytest.warns(UserWarning, match="max_tokens has no effect with mode='page'") as caught:
        make(max_tokens=512)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(action="error"):
        make(), make(mode="chunks", max_tokens=100), make(overlap=0)

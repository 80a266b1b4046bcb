"""LangChain's own tests for an integration. Of what we offer, they cover tools alone."""

import pytest
from langchain_tests.integration_tests import ToolsIntegrationTests
from langchain_tests.unit_tests import ToolsUnitTests

from readability_loaders.langchain import ReadabilityTool
from tests.sources.pages import article
from tests.sources.server import serving


class OnALocalPage:
    tool_constructor = ReadabilityTool

    @pytest.fixture(autouse=True)
    def page(self):
        with serving() as self.server:
            self.server.routes["/"] = article("tides")
            yield

    @property
    def tool_constructor_params(self):
        # A failure is otherwise answered with a sentence, which these tests would take for success.
        return {"allow_private": True, "handle_tool_error": False, "handle_validation_error": False}

    @property
    def tool_invoke_params_example(self):
        return {"url": self.server.url(), "query": "ferry", "page": 1}


class TestToolUnit(OnALocalPage, ToolsUnitTests):
    pass


class TestToolIntegration(OnALocalPage, ToolsIntegrationTests):
    pass

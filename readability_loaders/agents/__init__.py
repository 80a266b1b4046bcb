"""A web page for an agent, within a token budget. Both frameworks' tools are thin wrappers around this."""

from readability_loaders.agents.advice import Unanswered
from readability_loaders.agents.tool import ARGUMENTS, DESCRIPTION, NAME, PageTool

__all__ = ["ARGUMENTS", "DESCRIPTION", "NAME", "PageTool", "Unanswered"]

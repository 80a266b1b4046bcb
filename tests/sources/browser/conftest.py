import pytest

from readability_loaders.sources.web.browser import tab
from tests.sources.server import names, server, serving

__all__ = ["names", "server"]


@pytest.fixture
def other(names):
    """A second server, and so a second origin."""
    with serving() as running:
        yield running


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for completeness, seconds in tab.QUIET.items():
        monkeypatch.setitem(tab.QUIET, completeness, min(seconds, 1.0))

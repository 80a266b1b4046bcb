import pytest

from readability_loaders.loading.convert import Converter
from readability_loaders.sync import store
from tests.sources.server import names, server
from tests.sync.sites import Nightly, page, tagged

__all__ = ["names", "server"]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(store, "WAITS", (0,))


@pytest.fixture
def folder(tmp_path):
    """Four pages of three chunks."""
    (tmp_path / "site").mkdir()
    for name in "abcd":
        (tmp_path / "site" / f"{name}.html").write_text(page(name))
    return tmp_path / "site"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "site.db"


@pytest.fixture
def files(folder, state):
    """After its first night."""
    night = Nightly(state, folder)
    night()
    return night


@pytest.fixture
def crawl(server, state):
    """After its first night: home leads to a and b, a to c, and c to d."""
    links = {"/": ["/a", "/b"], "/a": ["/c"], "/b": [], "/c": ["/d"], "/d": []}
    server.routes.update({path: tagged(page(path[1:] or "home", *links[path])) for path in links})
    night = Nightly(state, server.url(), crawl_depth=4)
    night()
    server.bodies.clear()
    return night


@pytest.fixture
def extracted(monkeypatch):
    """The last step of the address of each page that is extracted."""
    seen, records = [], Converter.records

    def watched(converter, page, *more):
        seen.append(page.source.rpartition("/")[2])
        return records(converter, page, *more)

    monkeypatch.setattr(Converter, "records", watched)
    return seen

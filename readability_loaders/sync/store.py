"""What the engine asks of a vector store. Each front end has its own subclass."""

import hashlib
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from readability_loaders.documents import Record
from readability_loaders.documents.ids import derive_id

T = TypeVar("T")

SEARCHED = 100
"""The results that a search asks for."""
WAITS = (0.25, 0.75, 2.0, 4.0, 8.0)
"""Seconds to wait before each further look at the store, since hosted stores show a change late."""
UNKNOWN = b""
"""The checksum of a record that the store holds, but whose content is not known."""


class Held(NamedTuple):
    """A record as a store gives it back."""

    id: str
    """Empty if a search does not tell it."""
    text: str | None = None
    """None if the store gives back only ids."""
    metadata: Mapping[str, Any] = {}


class Store(ABC):
    """No method gets an empty list, which some stores take to mean everything.

    When a method returns, the change should be stored. If it raises, any part of the change may be.
    """

    name = "The store"
    takes_probes = True
    """False for a stream of changes, whose reader would see the probes."""

    @abstractmethod
    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        """Embeds and stores the records. `replacing` has those of their ids that may be there already."""

    @abstractmethod
    def delete(self, ids: Sequence[str]) -> None:
        """Some of the ids may not be there."""

    def relabel(self, records: Sequence[Record]) -> None:
        """Gives stored records new metadata. A store that can keep their vectors overrides this."""
        self.write(records, [record.id for record in records])

    def read(self, ids: Sequence[str]) -> Sequence[Held] | None:
        """All that it holds under these ids, or None if it cannot be read by id."""
        return None

    def search(self, text: str) -> Sequence[Held] | None:
        """The `SEARCHED` records nearest to the text, or None if it cannot be searched."""
        return None

    def embedded_text(self, record: Record) -> str:
        """What the embedding model reads of a record."""
        return record.text


class ReadOnly(Store):
    """For a dry run: it reads the real store, and drops every change."""

    takes_probes = False

    def __init__(self, store: Store) -> None:
        self._store = store
        self.name = store.name

    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        pass

    def delete(self, ids: Sequence[str]) -> None:
        pass

    def read(self, ids: Sequence[str]) -> Sequence[Held] | None:
        return self._store.read(ids)

    def search(self, text: str) -> Sequence[Held] | None:
        return self._store.search(text)

    def embedded_text(self, record: Record) -> str:
        return self._store.embedded_text(record)


def namespaced(id: str, namespace: str | None) -> str:
    return id if namespace is None else derive_id("namespace", namespace, id)


def comparable(metadata: Mapping[str, Any]) -> dict[str, str]:
    """The strings and numbers of the metadata, spelt so that a store's `1.0` equals our `1` or `True`."""
    return {
        key: value if isinstance(value, str) else f"{value:.0f}" if value % 1 == 0 else f"{value:.6g}"
        for key, value in metadata.items()
        if isinstance(value, str | int | float) and value != ""
    }


def checksum(text: str, metadata: Mapping[str, Any]) -> bytes:
    """Equal for a record that was written and for a faithful copy that is read back."""
    return digest(ascii((text.strip(), sorted(comparable(metadata).items()))))


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=16).digest()


def lasting(find_faults: Callable[[], T]) -> T:
    """Calls `find_faults` until it finds none or the `WAITS` are over, and returns its last answer."""
    for seconds in WAITS:
        if not (faults := find_faults()):
            return faults
        time.sleep(seconds)
    return find_faults()


def describe(error: Exception) -> str:
    """Short, since a database's message may quote a whole batch."""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}".rstrip(".: ")


def class_names(store: object) -> set[str]:
    """The names of its class and base classes, which tell a store's kind without importing its package."""
    return {kind.__name__ for kind in type(store).__mro__}

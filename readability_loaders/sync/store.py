"""What the engine asks of a vector store. Each front end has its own subclass."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from readability_loaders.documents import Record


class Store(ABC):
    """No method gets an empty list, which some stores take to mean everything.

    When a method returns, the change must be stored. If it raises, any part of the change may be.
    """

    @abstractmethod
    def write(self, records: Sequence[Record], replacing: Sequence[str]) -> None:
        """Embeds and stores the records. `replacing` has those of their ids that may be there already."""

    @abstractmethod
    def delete(self, ids: Sequence[str]) -> None:
        """Some of the ids may not be there."""

    def relabel(self, records: Sequence[Record]) -> None:
        """Gives stored records new metadata. A store that can keep their vectors overrides this."""
        self.write(records, [record.id for record in records])

    def absent(self, ids: Sequence[str]) -> Sequence[str]:
        """Those that the store is sure it does not hold."""
        return ()

    def embedded_text(self, record: Record) -> str:
        """What the embedding model reads of a record."""
        return record.text


def class_names(store: object) -> set[str]:
    """The names of its class and base classes, which tell a store's kind without importing its package."""
    return {kind.__name__ for kind in type(store).__mro__}

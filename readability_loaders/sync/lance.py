"""A LanceDB table, handled directly for both frameworks.

Their wrappers cannot read by id, and keep metadata in one struct column whose keys the first write fixes.
"""

from collections.abc import Mapping, Sequence
from typing import Any


class LanceTable:
    """`table` is None until the first write has made it."""

    def __init__(self, table: Any, id_column: str = "id") -> None:
        self._table = table
        self._id_column = id_column

    def rows(self, ids: Sequence[str]) -> list[dict[str, Any]]:
        if self._table is None:
            return []
        rows: list[dict[str, Any]] = self._table.search().where(self._among(ids)).limit(None).to_list()
        return rows

    def delete(self, ids: Sequence[str]) -> None:
        if self._table is not None:
            self._table.delete(self._among(ids))

    def make_room(self, metadatas: Sequence[Mapping[str, Any]]) -> None:
        """Adds the keys that the metadata column lacks. A value of the wrong type raises here, before any
        old row is deleted."""
        import pyarrow

        if self._table is None:
            return
        present = self._column_type().names
        if new := [key for key in pyarrow.array(metadatas).type if key.name not in present]:
            self._table.add_columns(pyarrow.schema([("metadata", pyarrow.struct(new))]))
        pyarrow.array(metadatas, self._column_type())

    def _column_type(self) -> Any:
        return self._table.schema.field("metadata").type

    def _among(self, ids: Sequence[str]) -> str:
        quoted = ("'{}'".format(id.replace("'", "''")) for id in ids)
        return f"`{self._id_column}` IN ({', '.join(quoted)})"

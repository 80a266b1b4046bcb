"""Deterministic UUIDs. People's indexes hold them, so no recipe here may ever change."""

import hashlib
import uuid
from collections import Counter

_NAMESPACE = uuid.UUID("8f6d1c52-3b0e-4a79-9c41-5e2a7d90b6f3")


def derive_id(*names: str) -> str:
    """A version 5 UUID of the names. Each is hashed apart, so no two lists of names run together."""
    digests = (hashlib.sha256(name.encode("utf-8", "surrogatepass")).hexdigest() for name in names)
    return str(uuid.uuid5(_NAMESPACE, "".join(digests)))


class Ids:
    """Gives out the ids of one batch. Stores reject a repeated id, so a repeat gets one of its own."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def page(self, source: str) -> str:
        """The id of a page. It does not depend on the text, so an edited page replaces its old self."""
        return self.distinct(derive_id("page", source))

    def flagged(self, page_id: str) -> str:
        return self.distinct(derive_id("flagged", page_id))

    def block(self, page_id: str, text: str) -> str:
        return self.distinct(derive_id("block", page_id, text))

    def chunk(self, parent_id: str, text: str) -> str:
        """The id of a chunk. It does not depend on the position, so an edit elsewhere leaves it alone."""
        return self.distinct(derive_id("chunk", parent_id, text))

    def distinct(self, first: str) -> str:
        """The id itself when it is first seen, and a new one derived from it for each repeat."""
        repeats = self._seen[first]
        self._seen[first] += 1
        return derive_id("repeat", first, str(repeats)) if repeats else first

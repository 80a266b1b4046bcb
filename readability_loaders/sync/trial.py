"""Tests a store with probes: once before the first write, and again whenever a write raises."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from readability_loaders.documents import Record
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.sync.state import State
from readability_loaders.sync.store import SEARCHED, Held, Store, comparable, describe, lasting

# The second batch has keys that the first lacks, a value of each of our types, and another form of date.
_FIRST_KEYS: Mapping[str, Any] = {"published": "2024-05"}
_LATER_KEYS: Mapping[str, Any] = {
    "published": "2024-05-01T10:00:00Z",
    "published_ts": 1714557600,
    "price": 1.5,
    "flagged": False,
}
_LONGEST_BORROWED = 200
"""Characters. A page's longer values stay off the probes, so that one odd page cannot fail the store."""


class Trial:
    def __init__(self, state: State, store: Store) -> None:
        self._state = state
        self._store = store

    def remove_probes(self) -> None:
        """Deletes the probes that the state lists, which may be those of a killed run."""
        if ids := self._state.fact("probes"):
            self._store.delete(ids.split())
            self._state.set_fact("probes", None)

    def require(self, example: Record) -> None:
        """Refuses a store that fails the trial. One that has passed is not tried again.

        Probes borrow the metadata of the real record `example`, since a table may require its keys.
        """
        if not self._store.takes_probes or self._state.fact("tried") == self._store.name:
            return
        try:
            self._check_can_delete()
            with self._probes(3) as probes:
                self._try(probes, _borrowed(example))
        except ReadabilityError:
            raise
        except Exception as error:
            if not self._takes({}):  # the store or the embedding model is down
                raise
            advice = "take new metadata keys of any simple type, and to replace a record that is added again"
            raise self._refusal(f"raises {describe(error)}", advice) from error
        self._state.set_fact("tried", self._store.name)

    def is_working(self, refused: Record) -> bool:
        """Whether the store takes a probe just after it has refused a record, which is then at fault."""
        return self._takes({}) or self._takes(_borrowed(refused))

    def _check_can_delete(self) -> None:
        """Asked first, since a probe could never be removed from a store that cannot delete."""
        try:
            self._store.delete([str(uuid.uuid4())])
        except NotImplementedError:
            raise self._refusal("cannot delete by id", "delete by id") from None
        except Exception:  # many stores raise until their first record has made the collection
            return

    def _try(self, probes: list[Record], borrowed: Mapping[str, Any]) -> None:
        if isinstance(borrowed.get("published"), str):  # Weaviate would type the key by this one spelling
            borrowed = {key: value for key, value in borrowed.items() if key != "published"}
        first, second, third = (
            replace(probe, metadata={**keys, **borrowed, **probe.metadata})
            for probe, keys in zip(probes, (_FIRST_KEYS, _LATER_KEYS, _LATER_KEYS), strict=True)
        )
        self._store.write([first], [])
        self._store.write([second, third], [])
        self._expect([second, third], [], "does not store what it is given", "keep each id, text and key")
        self._expect([first], [], "loses one batch when it gets the next", "append, and not to overwrite")
        second = replace(second, text=f"{second.text} It has been replaced.")
        self._store.write([second], [second.id])
        self._expect([first, second, third], [], "does not replace a record", "upsert by id")
        self._store.delete([first.id])
        self._expect([second, third], [first], "does not delete what it is told to", "delete by the given id")

    def _expect(self, held: Sequence[Record], deleted: Sequence[Record], fault: str, advice: str) -> None:
        def differences() -> list[str]:
            found = [_difference(probe, self._copies(probe)) for probe in held]
            return [*filter(None, found), *("it is still there" for probe in deleted if self._copies(probe))]

        if found := lasting(differences):
            raise self._refusal(f"{fault} (of a test record, {found[0]})", advice)

    def _copies(self, probe: Record) -> Sequence[Held] | None:
        """What the store holds of the probe, or None if there is no telling."""
        if (held := self._store.read([probe.id])) is not None:
            return held
        if (hits := self._store.search(probe.text)) is None:
            return None
        own = [hit for hit in hits if hit.id == probe.id or probe.id in (hit.text or "")]
        return own if own or len(hits) < SEARCHED else None

    def _takes(self, borrowed: Mapping[str, Any]) -> bool:
        try:
            with self._probes(1) as (probe,):
                self._store.write([replace(probe, metadata={**borrowed, **probe.metadata})], [])
        except Exception:
            return False
        return True

    @contextmanager
    def _probes(self, count: int) -> Iterator[list[Record]]:
        """The state lists the probes until they are deleted, so that a kill leaves none for good."""
        ids = [str(uuid.uuid4()) for _ in range(count)]
        self._state.set_fact("probes", " ".join([*ids, self._state.fact("probes") or ""]))
        self._state.commit()
        try:
            yield [Record(id, f"Test record {id} of readability-loaders.", {"source": "probe"}) for id in ids]
        except Exception:
            with suppress(Exception):  # the first error is the one to report
                self.remove_probes()
                self._state.commit()
            raise
        self.remove_probes()

    def _refusal(self, fault: str, advice: str) -> OptionError:
        return OptionError(
            f"{self._store.name} {fault}, so sync has written no page to it. Set it up to {advice}, "
            "or choose one of the stores in docs/sync.md."
        )


def _borrowed(example: Record) -> dict[str, Any]:
    return {
        key: example.metadata[key]
        for key, spelt in comparable(example.metadata).items()
        if len(spelt) <= _LONGEST_BORROWED and spelt.isprintable()
    }


def _difference(probe: Record, copies: Sequence[Held] | None) -> str:
    """How the stored copies differ from the probe, in words. Empty if they do not, or cannot be seen."""
    if copies is None:
        return ""
    if len(copies) != 1:
        return f"it has {len(copies) or 'no'} copies"
    if copies[0].text is None:
        return ""
    if copies[0].text.strip() != probe.text:
        return "it has another text"
    stored = comparable(copies[0].metadata)
    lost = [key for key, value in comparable(probe.metadata).items() if stored.get(key) != value]
    return f"it loses or changes the keys {', '.join(lost)}" if lost else ""

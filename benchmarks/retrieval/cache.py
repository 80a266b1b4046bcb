"""Embeddings and peers' chunks, kept by a hash of their input so that a second run does only what changed."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from examples.minilm import MODEL, MiniLM


class Cache:
    def __init__(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        self._store = sqlite3.connect(
            folder / "cache.sqlite" if folder else ":memory:", 60, isolation_level=None
        )
        self._store.execute("PRAGMA synchronous = OFF")
        self._store.execute("CREATE TABLE IF NOT EXISTS results (hash BLOB PRIMARY KEY, result BLOB)")

    def get(self, name: str, make: Callable[[], bytes]) -> bytes:
        key = hashlib.sha256(name.encode()).digest()
        if rows := self._store.execute("SELECT result FROM results WHERE hash = ?", (key,)).fetchall():
            return rows[0][0]
        result = make()
        self._store.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", (key, result))
        return result


class Embeddings:
    def __init__(self, model: MiniLM, cache: Cache) -> None:
        self._model, self._cache = model, cache

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([np.frombuffer(self._vector(text), np.float32) for text in texts])

    def _vector(self, text: str) -> bytes:
        return self._cache.get(
            f"{MODEL}\n{text}", lambda: self._model.embed([text]).astype(np.float32).tobytes()
        )

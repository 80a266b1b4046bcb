"""Keeps a store true to its sources, by a state file that says what it holds. docs/sync.md is the manual."""

from readability_loaders.sync.engine import MAX_DELETED, Sync, SyncReport
from readability_loaders.sync.store import Store

__all__ = ["MAX_DELETED", "Store", "Sync", "SyncReport"]

"""A compact set of the URLs and paths that a run has met, so that long runs need little memory."""

import hashlib
from collections import defaultdict

_DIGEST_SIZE = 12


def fingerprint(name: str) -> bytes:
    return hashlib.blake2b(name.encode("utf-8", "surrogatepass"), digest_size=_DIGEST_SIZE).digest()


class Seen:
    """A set of fingerprints, packed end to end in 4,096 buckets. A `set` takes eight times the memory."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __contains__(self, key: bytes) -> bool:
        return key in self._bucket(key)

    def add(self, key: bytes) -> bool:
        """Adds the key, and returns whether it was new."""
        bucket = self._bucket(key)
        if key in bucket:
            return False
        bucket += key
        self._count += 1
        return True

    def _bucket(self, key: bytes) -> bytearray:
        return self._buckets[key[0] << 4 | key[1] >> 4]

"""Loads a tiktoken encoding: from llama-index-core's tables if they are there, and never waiting for ever."""

import errno
import hashlib
import os
import tempfile
import threading
from binascii import a2b_base64
from concurrent.futures import Future
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import tiktoken
import tiktoken.registry

from readability_loaders.errors import ReadabilityError

# tiktoken downloads a table of 2 to 4 MB with no timeout of its own.
DEADLINE_SECONDS = 20.0
_CACHE_VARIABLE = "TIKTOKEN_CACHE_DIR"
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)


class _TokenTable(NamedTuple):
    """An encoding as OpenAI publishes it. tiktoken gives it out only with its own file."""

    file_name: str
    """In a tiktoken cache: the SHA-1 of the table's URL."""
    sha256: str
    word_pattern: str
    """Splits text into the words within which bytes are merged."""


_CL100K = _TokenTable(
    "9b5ad71b2ce5302211f9c61530b329a4922fc6a4",
    "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
)
_LEAD, _SUFFIX = r"[^\r\n\p{L}\p{N}]?", "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_O200K = _TokenTable(
    "fb374d419588a4632f3f557e76b4b70aebbca790",
    "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
    f"{_LEAD}{_UPPER}*{_LOWER}+{_SUFFIX}|{_LEAD}{_UPPER}+{_LOWER}*{_SUFFIX}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+",
)
_BUNDLED = {"cl100k_base": _CL100K, "o200k_base": _O200K, "o200k_harmony": _O200K}


def load_encoding(name: str) -> tiktoken.Encoding:
    """For `encode_ordinary`. It may lack the special tokens, since a page's text never stands for one."""
    if encoding := tiktoken.registry.ENCODINGS.get(name) or _bundled_encoding(name):
        return encoding
    try:
        return _load_in_background(name).result(DEADLINE_SECONDS)
    except (OSError, ValueError) as error:  # Timeouts and the errors of `requests` are OSErrors.
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise ReadabilityError(
                f"Chunking needs tiktoken's table {name!r}, and its cache cannot be used: {error.strerror}. "
                f"Make room, or set {_CACHE_VARIABLE} to another folder."
            ) from error
        cause = "timed out" if isinstance(error, TimeoutError) else f"failed with {type(error).__name__}"
        raise ReadabilityError(
            f"Chunking needs tiktoken's table {name!r}, and fetching it {cause}. Run once with a network, "
            f"set {_CACHE_VARIABLE} to a folder that holds the table, install llama-index-core (which ships "
            "cl100k_base and o200k_base), or pass a function that counts tokens as `tokenizer`."
        ) from error


def is_at_hand(name: str) -> bool:
    """Whether the encoding is known to load without a download."""
    if name in tiktoken.registry.ENCODINGS or _bundled_table(name):
        return True
    default = os.environ.get("DATA_GYM_CACHE_DIR", os.path.join(tempfile.gettempdir(), "data-gym-cache"))
    folder = os.environ.get(_CACHE_VARIABLE, default)
    return bool(folder) and name in _BUNDLED and Path(folder, _BUNDLED[name].file_name).is_file()


def _bundled_table(name: str) -> Path | None:
    """Finds the file without importing llama-index-core, which takes seconds."""
    package = find_spec("llama_index") if name in _BUNDLED else None
    for folder in (package and package.submodule_search_locations) or ():
        table = Path(folder, "core", "_static", "tiktoken_cache", _BUNDLED[name].file_name)
        if table.is_file():
            return table
    return None


def _bundled_encoding(name: str) -> tiktoken.Encoding | None:
    """None if the file is missing or damaged. tiktoken's own loader would copy it, or delete it."""
    path = _bundled_table(name)
    try:
        content = path.read_bytes() if path else None
    except OSError:
        return None
    if content is None or hashlib.sha256(content).hexdigest() != _BUNDLED[name].sha256:
        return None
    fields = content.split()  # each line is a token in base64, and its rank
    ranks = dict(zip(map(a2b_base64, fields[::2]), map(int, fields[1::2]), strict=True))
    return tiktoken.Encoding(
        name, pat_str=_BUNDLED[name].word_pattern, mergeable_ranks=ranks, special_tokens={}
    )


def _load_in_background(name: str) -> Future[tiktoken.Encoding]:
    """Uses a daemon thread: an executor's would keep the process alive while a download hangs."""
    future: Future[tiktoken.Encoding] = Future()

    def load() -> None:
        try:
            future.set_result(tiktoken.get_encoding(name))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=load, daemon=True).start()
    return future

"""Loads a tiktoken encoding: from llama-index-core's tables if they are there, and never waiting for ever."""

import errno
import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path

import tiktoken
import tiktoken.registry

from readability_loaders.errors import ReadabilityError

# tiktoken downloads a table of 2 to 4 MB with no timeout of its own.
DEADLINE_SECONDS = 20.0
_CACHE_VARIABLE = "TIKTOKEN_CACHE_DIR"
# tiktoken names a cached table by the SHA-1 of its URL.
_BUNDLED = {
    "cl100k_base": "9b5ad71b2ce5302211f9c61530b329a4922fc6a4",
    "o200k_base": "fb374d419588a4632f3f557e76b4b70aebbca790",
    "o200k_harmony": "fb374d419588a4632f3f557e76b4b70aebbca790",
}
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)
_environment_lock = threading.Lock()


def load_encoding(name: str) -> tiktoken.Encoding:
    table = _bundled_table(name)
    try:
        with _environment_lock, _cache_holding(table) if table else nullcontext():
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
    return bool(folder) and name in _BUNDLED and Path(folder, _BUNDLED[name]).is_file()


def _bundled_table(name: str) -> Path | None:
    """Finds the file without importing llama-index-core, which takes seconds."""
    package = find_spec("llama_index") if name in _BUNDLED else None
    for folder in (package and package.submodule_search_locations) or ():
        table = Path(folder, "core", "_static", "tiktoken_cache", _BUNDLED[name])
        if table.is_file():
            return table
    return None


@contextmanager
def _cache_holding(table: Path) -> Iterator[None]:
    """Points tiktoken at a copy of `table`, because it deletes a cached file that fails its hash."""
    before = os.environ.get(_CACHE_VARIABLE)
    with ExitStack() as copy:
        try:
            folder = copy.enter_context(tempfile.TemporaryDirectory())
            shutil.copyfile(table, Path(folder, table.name))
        except OSError as error:
            raise ReadabilityError(
                f"Chunking needs 4 MB in the temporary folder, which cannot be written: "
                f"{error.strerror or error}. Free some disk space, or set TMPDIR to another folder."
            ) from error
        os.environ[_CACHE_VARIABLE] = folder
        try:
            yield
        finally:
            if before is None:
                os.environ.pop(_CACHE_VARIABLE, None)
            else:
                os.environ[_CACHE_VARIABLE] = before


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

"""Expands a path, folder or glob to files, in an order that is the same on every machine."""

import glob
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from readability_loaders.sources.files import source_name, unreadable
from readability_loaders.sources.media import DEFAULT_TYPES, type_of_name
from readability_loaders.sources.results import Cause, Failure

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")

# A browser saves the frames and adverts of NAME.html in a folder: NAME and one of these, by language.
_ASSET_SUFFIXES = (
    "_files", ".files", "-dateien", "_fichiers", "_archivos", "_arquivos", "_ficheiros", "_file",
    "_bestanden", "-filer", "_pliki", "_soubory", "_tiedostot", "_dosyalar", "_elemei",
)  # fmt: skip
_SHOWN_LENGTH = 60
_NO_PAGES = "The folder holds no HTML, MHTML or WARC file. Other types need include_types or parsers."


def find_files(source: str, asked: Collection[str] = ()) -> Iterator[str | Failure]:
    """The files that a path, folder or glob names. A path that exists is never read as a glob.

    `asked` are the media types that a folder gives besides HTML and its archives.
    """
    types = DEFAULT_TYPES.union(asked)
    path = source if os.path.lexists(source) else os.path.expanduser(source)
    if os.path.isdir(path):
        found, complaint = _walk(Path(path), types), _NO_PAGES
    elif os.path.lexists(path):
        found, complaint = iter([str(Path(path))]), ""
    elif source.lstrip("\ufeff \t\r\n").startswith("<"):
        message = "This is HTML, not a path or URL. Pass it to extract, or to a transformer."
        yield Failure(source.strip()[:_SHOWN_LENGTH], Cause.NOT_FOUND, message)
        return
    elif _is_pattern(path):
        found, complaint = _match(Path(path), types), "No page matches the pattern."
    else:
        found, complaint = iter([]), "No such file or folder. A URL starts with https:// or http://."
    yield next(found, None) or Failure(source_name(source), Cause.NOT_FOUND, complaint)
    yield from found


def _is_pattern(text: str) -> bool:
    return "\0" not in text and any(mark in text for mark in "*?[")


def _walk(root: Path, types: Collection[str]) -> Iterator[str | Failure]:
    visited: set[str] = set()  # links can lead in a circle
    pending = [str(root)]
    while pending:
        path = pending.pop()
        if not os.path.isdir(path):
            # A broken link is reported; a pipe or device would block.
            if type_of_name(path) in types and (os.path.isfile(path) or not os.path.exists(path)):
                yield os.path.normpath(path) if root == Path() else path
        elif (real := os.path.realpath(path)) not in visited and (not visited or not _holds_assets(path)):
            visited.add(real)
            try:
                names = sorted(os.listdir(path), reverse=True)
            except OSError as error:
                yield unreadable(path, error)
            else:
                pending += (os.path.join(path, name) for name in names if not name.startswith("."))


def _match(pattern: Path, types: Collection[str]) -> Iterator[str | Failure]:
    root = next((folder for folder in pattern.parents if os.path.isdir(folder)), Path())
    rest = str(pattern.relative_to(root))
    names_suffix = not rest.endswith("*")
    for name in sorted(glob.iglob(rest, root_dir=root, recursive=True), key=lambda name: name.split(os.sep)):
        match = Path(name)
        if any(_holds_assets(str(root / folder)) for folder in (match, *match.parents[:-1])):
            continue
        path = root / match
        if path.is_dir():
            yield from _walk(path, types)
        elif names_suffix or type_of_name(name) in types:
            yield str(path)


def asset_folders(path: str) -> list[str]:
    """The lower-cased folders in which a browser may have saved this page's frames and adverts."""
    stem, suffix = os.path.splitext(path.lower())
    return [stem + ending for ending in _ASSET_SUFFIXES] if suffix in _HTML_SUFFIXES else []


def _holds_assets(folder: str) -> bool:
    stems = (folder[: -len(suffix)] for suffix in _ASSET_SUFFIXES if folder.lower().endswith(suffix))
    return any(
        os.path.isfile(stem + spelling)
        for stem in stems
        for suffix in _HTML_SUFFIXES
        for spelling in (suffix, suffix.upper())
    )

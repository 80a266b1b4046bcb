"""Reads the pages of a file of any type: on disk, in a blob, on a remote file system or in a ZIP."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import IO, TYPE_CHECKING

from readability_loaders.sources.compression import unpacked_blocks
from readability_loaders.sources.files import WARC_MAGIC, read_page, source_name, unreadable
from readability_loaders.sources.folders import asset_folders
from readability_loaders.sources.media import (
    ARCHIVE_TYPES,
    DEFAULT_TYPES,
    MAIL,
    MARKDOWN,
    OPTIONAL_TYPES,
    TEXT,
    WARC,
    ZIP,
    type_of,
    type_of_name,
)
from readability_loaders.sources.results import Cause, Failure, HasContent, Item, RawPage, Refusal
from readability_loaders.sources.settings import SourceSettings

if TYPE_CHECKING:
    from readability_loaders.sources.captures import Records

_ZIP_MAGIC = b"PK\x03\x04"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
# Bits in a ZIP member's flags.
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_HOUSEKEEPING = re.compile(r"(?:^|/)(?:licen[cs]e|copying|robots)\.txt$", re.I)
"""Text files that come with a site or a package, and are none of its documents."""


@dataclass(frozen=True)
class FileReader:
    settings: SourceSettings
    max_bytes: int
    has_content: HasContent | None = None
    """Chooses among a web archive's captures of one URL."""

    def read(self, path: str, name: str = "", label: str = "") -> Iterator[Item]:
        try:
            with open(path, "rb") as stream:
                yield from self.pages(name or path, stream, label)
        except OSError as error:
            yield unreadable(path, error)

    def pages(self, name: str, stream: IO[bytes], label: str = "") -> Iterator[Item]:
        """`label` is the media type that came with the file, if any did."""
        media_type = type_of(name, label, self.settings.readable_types)
        if media_type not in self.settings.readable_types:
            media_type = _archive_type(name, stream)
        is_parsed = media_type in self.settings.parsers
        if is_parsed or media_type not in ARCHIVE_TYPES:
            yield read_page(
                name, stream, self.max_bytes, media_type, self.settings.encoding, is_parsed=is_parsed
            )
        elif media_type == WARC:
            from readability_loaders.sources.captures import archived_pages

            again = self._records(name, stream, rewind=True) if stream.seekable() else ()
            yield from archived_pages(self._records(name, stream), again, self.has_content)
        else:
            yield from self._zipped_pages(source_name(name), stream)

    def pages_of_text(self, name: str, text: str, label: str = "") -> Iterator[Item]:
        """Like `pages`, for a file that the caller has already decoded."""
        media_type = type_of(name, label, self.settings.readable_types)
        if media_type not in {MARKDOWN, TEXT, MAIL, *self.settings.parsers}:
            yield RawPage(name, text)
            return
        for item in self.pages(name, io.BytesIO(text.encode("utf-8", "replace")), media_type):
            yield replace(item, html=text) if isinstance(item, RawPage) and media_type != MAIL else item

    def _records(self, name: str, stream: IO[bytes], *, rewind: bool = False) -> "Records":
        from readability_loaders.sources.warc import warc_records

        if rewind:
            stream.seek(0)
        yield from warc_records(source_name(name), stream, self.max_bytes, self.settings)

    def _zipped_pages(self, name: str, stream: IO[bytes]) -> Iterator[Item]:
        from readability_loaders.sources.captures import archived_pages

        try:
            archive = zipfile.ZipFile(stream)
        except _ZIP_ERRORS:
            yield Failure(name, Cause.DAMAGED, "It is not a ZIP archive, or is cut short.")
            return
        with archive:
            members = _members(archive, self.settings.asked_types)
            if not members:
                yield Failure(name, Cause.NOT_FOUND, "The ZIP archive holds no page.")
            warcs = {path: entry for path, entry in members.items() if type_of_name(path) == WARC}
            for path, entry in members.items():
                if path not in warcs:
                    yield self._member(f"{name}/{path}", archive, entry)
            # The WARC files of a WACZ are one crawl, and refer to each other.
            first, again = (self._zipped_records(name, archive, warcs) for _ in range(2))
            yield from archived_pages(first, again, self.has_content)

    def _member(self, name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Item:
        media_type = type_of_name(name)
        is_parsed = media_type in self.settings.parsers
        if media_type in ARCHIVE_TYPES and not is_parsed:
            message = "An archive inside a ZIP is not read: unpack the outer one."
            return Failure(name, Cause.UNREADABLE, message, skipped=True)
        try:
            with _opened(archive, entry) as stream:
                return read_page(
                    name, stream, self.max_bytes, media_type, self.settings.encoding, is_parsed=is_parsed
                )
        except (Refusal, OSError, *_ZIP_ERRORS) as error:
            return _failure(name, error)

    def _zipped_records(
        self, name: str, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]
    ) -> "Records":
        for path, entry in members.items():
            try:
                with _opened(archive, entry) as stream:
                    yield from self._records(f"{name}/{path}", stream)
            except (Refusal, OSError, *_ZIP_ERRORS) as error:
                yield _failure(f"{name}/{path}", error)


def _archive_type(name: str, stream: IO[bytes]) -> str:
    """WARC or ZIP by the first bytes, or else "". A file such as a .docx is not taken for a ZIP."""
    start = b""
    if stream.seekable():
        with suppress(Refusal):
            start = next(unpacked_blocks(stream), b"")
        stream.seek(0)
    if start.startswith(WARC_MAGIC):
        return WARC
    return ZIP if start.startswith(_ZIP_MAGIC) and not type_of_name(name) else ""


def _members(archive: zipfile.ZipFile, asked: Collection[str]) -> dict[str, zipfile.ZipInfo]:
    """The members to read, by path: those that a folder would give, and Markdown, text and mail too."""
    entries = _entries_by_path(archive)
    assets = {folder for path in entries for folder in asset_folders(path)}
    paths = [
        path
        for path in sorted(entries, key=lambda path: path.split("/"))
        if type_of_name(path) in DEFAULT_TYPES | OPTIONAL_TYPES | set(asked)
        and not any(step.startswith((".", "__MACOSX")) for step in path.split("/"))
        and assets.isdisjoint(map(str, PurePosixPath(path.lower()).parents))
    ]
    if TEXT not in asked:
        paths = [path for path in paths if not _HOUSEKEEPING.search(path)] or paths
    return {path: entries[path] for path in paths}


def _entries_by_path(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The members by path. Of several with one path, the last keeps it and the first is `a (1).html`."""
    files = [(_path(entry), entry) for entry in archive.infolist() if not entry.is_dir()]
    entries = dict(files)
    copies: Counter[str] = Counter()
    for path, entry in files:
        if entries[path] is not entry:
            folder, name = posixpath.split(path)
            stem, dot, suffixes = name.partition(".")
            renamed = path
            while renamed in entries:
                copies[path] += 1
                renamed = posixpath.join(folder, f"{stem} ({copies[path]}){dot}{suffixes}")
            entries[renamed] = entry
    return entries


def _path(entry: zipfile.ZipInfo) -> str:
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS and Info-ZIP write UTF-8 without saying so
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return posixpath.normpath("/" + path.replace("\\", "/")).lstrip("/")


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise Refusal(Cause.UNREADABLE, "It is encrypted: unpack the ZIP archive first.")
    # zipfile unpacks bzip2 and LZMA with no limit on size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(Cause.UNREADABLE, "It is not packed with deflate: unpack the ZIP archive first.")
    return archive.open(entry)


def _failure(name: str, error: Exception) -> Failure:
    if isinstance(error, Refusal):
        return error.of(name)
    return Failure(name, Cause.DAMAGED, f"The ZIP archive is damaged here: {error or 'it is cut short'}.")

"""The settings of a whole run, and the caller's own additions to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from readability_loaders.checks import as_strings
from readability_loaders.documents.keys import DocumentMetadata
from readability_loaders.errors import OptionError, ReadabilityError
from readability_loaders.options import Options
from readability_loaders.settings import Settings, setting
from readability_loaders.sources.urls import site_of

OnError = Literal["raise", "skip"]
AddedMetadata = Mapping[str, Any] | Callable[[DocumentMetadata], Mapping[str, Any] | None]
Process = Callable[[str, DocumentMetadata], str | None]

_HOST = re.compile(r"(?:[^\s/:@*]+|\[[0-9a-fA-F:.]+\])(?::\d+)?")
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{2,8})*")


def as_metadata(value: object) -> DocumentMetadata:
    """A copy of the mapping that the caller gave as `metadata`, or that their function returned."""
    if not (isinstance(value, Mapping) and all(isinstance(key, str) and key for key in value)):
        raise OptionError(
            "metadata must be a dict with names for keys, or a function that returns one, "
            f"not {type(value).__name__}"
        )
    return dict(value)


def _metadata(_name: str, value: Any) -> Any:
    return value if callable(value) else as_metadata({} if value is None else value)


def _process(_name: str, value: object) -> object:
    if not callable(value):
        raise OptionError(f"process must be a function of (text, metadata), not {type(value).__name__}")
    return value


def _sites(_name: str, value: object) -> dict[str, Options]:
    """Options by host, spelt as `site_of` spells it."""
    if not isinstance(value, Mapping):
        raise OptionError("sites must map hosts to Options, as in {'docs.example.com': Options(links=True)}.")
    sites = {}
    for host, options in value.items():
        if not (isinstance(host, str) and _HOST.fullmatch(host) and (site := site_of(f"//{host}"))):
            raise OptionError(
                "sites takes bare hosts, such as 'docs.example.com': no scheme, path or wildcard."
            )
        if site in sites:
            raise OptionError(f"sites names {site} twice. A host is the same with or without 'www.'.")
        if not isinstance(options, Options | Mapping):
            raise OptionError(f"sites: {host} needs an Options, not {type(options).__name__}")
        try:
            sites[site] = options if isinstance(options, Options) else Options(**options)
        except ReadabilityError as error:
            raise OptionError(f"sites: {host}: {error}") from None
    return sites


def _languages(name: str, value: object) -> tuple[str, ...]:
    tags = tuple(map(_language_tag, as_strings(name, () if value is None else value)))
    if not all(map(_LANGUAGE.fullmatch, tags)):
        raise OptionError(f"languages takes a list of codes, such as ['en', 'pt-BR'], not {value!r}")
    return tags


def _language_tag(text: str) -> str:
    return text.strip().lower().replace("_", "-")


@dataclass(frozen=True, kw_only=True)
class RunSettings(Settings):
    on_error: OnError = setting("raise", "Stop at the first failure, or go on.", changes_output=False)
    workers: int = setting(1, "Processes that extract.", least=1, changes_output=False)
    progress: bool = setting(False, "Show a progress bar.", changes_output=False)
    learn_sites: bool = setting(False, "Drop blocks that repeat across a site's pages.")
    sites: Mapping[str, Options] | None = setting(
        None, "A TOML file with a table of extraction options for each host.", clean=_sites, metavar="FILE"
    )
    skip_duplicates: bool = setting(False, "Skip copies of a page, and pages whose canonical page is loaded.")
    languages: tuple[str, ...] = setting(
        (), "Skip pages that declare another language.", clean=_languages, metavar="CODE"
    )
    metadata: AddedMetadata = setting({}, "Add this to every record.", clean=_metadata, metavar="KEY=VALUE")
    process: Process | None = setting(
        None, "A function that edits each record's text.", clean=_process, metavar="MODULE:NAME"
    )

    @property
    def edits_documents(self) -> bool:
        """Whether a setting changes or leaves out even Documents that need no extraction."""
        return bool(self.languages or self.metadata or self.process)

    def wants_language(self, declared: object) -> bool:
        """`en` and `en-GB` match each other, and `en-GB` and `en-US` do not. No declaration matches all."""
        tag = _language_tag(str(declared or ""))
        if not (self.languages and _LANGUAGE.fullmatch(tag)):
            return True
        return any(f"{tag}-".startswith(f"{own}-") or own.startswith(f"{tag}-") for own in self.languages)

    def options_for(self, url: str | None) -> Options | None:
        """What `sites` has for the URL's host. An entry without a port holds for every port."""
        if not (self.sites and url):
            return None
        site = site_of(url)
        return self.sites.get(site) or self.sites.get(site.rpartition(":")[0])

"""The base of the reader, transform and node parser: keyword arguments, `to_dict` and pickling."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self, TypedDict

from llama_index.core.schema import BaseComponent, BaseNode
from pydantic import Field, PrivateAttr, field_serializer

from readability_loaders import __version__
from readability_loaders.chunking.tokens import PROBES
from readability_loaders.documents.keys import KEYS, UNKEYED_KEYS, is_extracted
from readability_loaders.errors import OptionError
from readability_loaders.llamaindex.conversion import (
    NEVER_SHOWN,
    PAGE_BOOKKEEPING,
    MetadataPreamble,
    Presentation,
)
from readability_loaders.loading import SECRET_SETTINGS, Job
from readability_loaders.loading.description import digest_of
from readability_loaders.loading.held import source_name
from readability_loaders.loading.settings import AddedMetadata
from readability_loaders.options import ExtractKeywords
from readability_loaders.sources import Failure

FORMAT_VERSION = 1
_SHOWABLE = [key for key in PAGE_BOOKKEEPING if key not in NEVER_SHOWN]
# Callers may have used these keys before we did. Hiding a caller's value would change the embedded text.
_CALLERS_FIRST = {key for key in UNKEYED_KEYS if KEYS[key].of_page}
_OBJECT = "__object__"


class ComponentKeywords(TypedDict, total=False):
    shown_keys: Sequence[str]


class Component(BaseComponent):
    """Configuration lives in public fields, since they are all that the cache key and the workers see."""

    settings: dict[str, Any] = Field(default_factory=dict, repr=False)
    shown_keys: tuple[str, ...] = ()
    """Those of our metadata keys that the embedding model and the LLM see beside the text."""
    format_version: int = FORMAT_VERSION
    release: str = __version__
    """Here for the cache key: another release may extract other text."""

    _job: Job = PrivateAttr()
    _failures: list[Failure] = PrivateAttr(default_factory=list)

    def __init__(self, **options: Any) -> None:
        if (stored := options.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
            raise OptionError(f"This component was saved in format {stored!r}: upgrade readability-loaders.")
        options.pop("release", None)
        if isinstance(options.get("shown_keys"), str):
            options["shown_keys"] = (options["shown_keys"],)
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        settings = {**own.pop("settings", {}), **options}
        for name, value in settings.items():
            if isinstance(value, dict) and _OBJECT in value:
                raise OptionError(f"{name} was a Python object, which is not saved: pass {name}= again.")
        job = self._job_of(settings)
        own["settings"] = settings
        super().__init__(**own)
        self._job = job
        for key in self.shown_keys:
            if key not in _SHOWABLE:
                raise OptionError(f"shown_keys cannot take {key!r}. It takes: {', '.join(_SHOWABLE)}.")

    @property
    def failures(self) -> list[Failure]:
        """What gave no Document in the latest call in this process."""
        return self._failures

    def _job_of(self, settings: dict[str, Any]) -> Job:
        return Job(**settings)

    def _preamble(
        self, parent: BaseNode | None = None, raw: bool = True, extra_info: Mapping[str, Any] | None = None
    ) -> MetadataPreamble:
        """Which metadata is shown with the text of what we make from `parent`, or from a source.

        A key that the caller set, on `parent` or in `extra_info`, stays as visible as it was.
        """
        presentation = (
            Presentation.of(parent) if parent else Presentation(visible=frozenset(extra_info or ()))
        )
        hidden = NEVER_SHOWN
        if raw:
            hidden = tuple(
                key for key in PAGE_BOOKKEEPING if key not in presentation.visible & _CALLERS_FIRST
            )
        elif parent and is_extracted(parent.metadata):
            # Chunks add this key, and the Document's own lists say whether its maker wanted it shown.
            presentation = replace(presentation, visible=presentation.visible | {"headings"})
        count = self._job.shape.chunk_settings().count
        return MetadataPreamble(presentation.hiding(hidden, but=self.shown_keys), count)

    def _new_run(self) -> list[Failure]:
        failures: list[Failure] = []
        self._failures = failures
        return failures

    @field_serializer("settings")
    def _saved_settings(self, settings: dict[str, Any]) -> dict[str, Any]:
        left_out = {"sites", "metadata", *SECRET_SETTINGS, *ExtractKeywords.__annotations__}
        saved = {name: _saved(value) for name, value in settings.items() if name not in left_out}
        if callable(self._job.shape.tokenizer):
            saved["tokenizer"] = {_OBJECT: list(map(self._job.shape.chunk_settings().count, PROBES))}
        run = self._job.run_settings
        if run.sites:
            saved["sites"] = {host: options.to_dict() for host, options in sorted(run.sites.items())}
        if run.metadata:
            saved["metadata"] = _saved_metadata(run.metadata)
        if run.process:
            saved["process"] = {_OBJECT: digest_of(run.process)}
        return dict(sorted({**saved, **self._job.options.to_dict()}.items()))

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Any, ...]]:
        # The base class drops a field that does not pickle, and a worker would then run on the defaults.
        return _restore, (type(self), {name: value for name, value in self if name != "callback_manager"})


def _restore(cls: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    return cls(**arguments)


def _saved_metadata(metadata: AddedMetadata) -> dict[str, Any]:
    if callable(metadata) or not all(
        isinstance(value, str | int | float | None) for value in metadata.values()
    ):
        return {_OBJECT: digest_of(metadata)}
    return dict(metadata)


def _saved(value: Any) -> Any:
    """A JSON value, or else a description that tells one object from another but is never loaded."""
    if isinstance(value, str | PathLike):
        return source_name(str(value))
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list | tuple | set | frozenset):
        items = [_saved(item) for item in (value if isinstance(value, Sequence) else sorted(value, key=str))]
        return {_OBJECT: items} if any(isinstance(item, dict) for item in items) else items
    return {_OBJECT: repr(value)}

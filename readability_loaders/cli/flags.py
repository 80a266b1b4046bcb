"""The flags of the commands, made from the declared settings."""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from readability_loaders.chunking import ChunkSettings
from readability_loaders.documents import OutputShape
from readability_loaders.errors import ReadabilityError
from readability_loaders.loading import Job
from readability_loaders.loading.settings import RunSettings
from readability_loaders.options import Options
from readability_loaders.settings import Setting, settings_of
from readability_loaders.sources.settings import FetchSettings, SourceSettings

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]

# A setting's second flag, such as --context-site, has a parameter name like `context__site`.
_SECOND = "__"
_FILE = click.Path(exists=True, dir_okay=False)


def job_of(flags: Mapping[str, Any], **settings: Any) -> Job:
    """Only the flags that were typed are passed on, so the library's defaults are the only ones."""
    source_of = click.get_current_context().get_parameter_source
    typed = {
        name.partition(_SECOND)[0]: value
        for name, value in flags.items()
        if source_of(name) is not ParameterSource.DEFAULT
    }
    try:
        return Job(**typed, **settings)
    except ReadabilityError as error:
        raise click.UsageError(str(error)) from None


def flags_of(record: type, *, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """A decorator that gives a command a flag for each setting of a record."""
    flags = [flag for each in settings_of(record) if each.name not in without for flag in _flags(each)]

    def decorate(command: Command) -> Command:
        for flag in reversed(flags):
            command = flag(command)
        return command

    return decorate


def _flags(setting: Setting) -> Iterator[Decorator]:
    name, words = setting.name, setting.name.replace("_", "-")
    details: dict[str, Any] = {"help": setting.help, "hidden": not setting.help, "default": None}
    if isinstance(setting.default, str | int | float):
        details.update(default=setting.default, show_default=True)
    if bool in setting.types:
        yield click.option(f"--{words}/--no-{words}", name, **details)
        # A flag with an optional value would take the source that follows it for that value.
        for choice in setting.choices:
            help = f"As --{words}, with {name}={choice!r}."
            yield click.option(f"--{words}-{choice}", name + _SECOND + choice, flag_value=choice, help=help)
        if name == "verify_ssl":
            help = "Check certificates against this file."
            yield click.option("--ca-bundle", f"{name}{_SECOND}path", type=_FILE, help=help)
        return
    if setting.is_list or setting.default == {}:
        words = words.removesuffix("s")
        details.update(multiple=True, default=(), help=f"{setting.help} Repeatable.")
    if reader := _READERS.get(name):
        details["callback"] = lambda _context, _flag, value: reader(value) if value else value
    spelling = "--proxy" if name == "proxies" else f"--{words}"
    yield click.option(spelling, name, type=_type_of(setting), metavar=setting.metavar, **details)


def _type_of(setting: Setting) -> Any:
    if setting.choices:
        return click.Choice(setting.choices)
    if setting.metavar == "FILE":
        return _FILE
    return next((kind for kind in (float, int) if kind in setting.types), str)


def _headers(lines: Sequence[str]) -> dict[str, str]:
    if not all(":" in line for line in lines):
        raise click.BadParameter("write it as 'Name: value'")
    return {name.strip(): value for name, _, value in (line.partition(":") for line in lines)}


def _parsers(pairs: Sequence[str]) -> dict[str, object]:
    example = "application/pdf=module:function"
    return {kind: _function(name, example) for kind, _, name in (pair.partition("=") for pair in pairs)}


def _function(name: str, example: str = "module:function") -> object:
    try:
        return resolve_name(name)
    except ValueError:
        raise click.BadParameter(f"write it as {example}") from None
    except (ImportError, AttributeError) as error:
        raise click.BadParameter(f"{error}. The module must be installed, or on PYTHONPATH.") from None


def _metadata(pairs: Sequence[str]) -> dict[str, str]:
    if not all("=" in pair[1:] for pair in pairs):
        raise click.BadParameter("write it as KEY=VALUE")
    return {key: value for key, _, value in (pair.partition("=") for pair in pairs)}


def _sites(path: str) -> dict[str, Any]:
    try:
        sites = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise click.BadParameter(f"it cannot be read as TOML in UTF-8: {error}") from None
    for options in sites.values():
        # TOML reads [docs.example.com], without quotes, as three tables inside one another.
        if not isinstance(options, dict) or any(isinstance(value, dict) for value in options.values()):
            raise click.BadParameter('head each table with its host in quotes, as ["docs.example.com"]')
        for each in settings_of(Options):
            if each.metavar == "FILE" and isinstance(options.get(each.name), str):
                options[each.name] = str(Path(path).parent / options[each.name])
    return sites


_READERS: dict[str, Callable[[Any], object]] = {
    "headers": _headers,
    "metadata": _metadata,
    "parsers": _parsers,
    "process": _function,
    "sites": _sites,
}
"""For the settings whose value is more than text or a number: from what was typed to that value."""


def _names(record: type) -> list[str]:
    return [each.name for each in settings_of(record)]


# A client is a Python object. Each command declares `format`, `mode`, `progress` and `on_error` itself,
# since their choices or defaults differ on the command line.
extraction_flags = flags_of(Options)
chunk_flags = flags_of(ChunkSettings, without=["format"])
shape_flags = flags_of(OutputShape, without=["mode", *_names(ChunkSettings)])
fetch_flags = flags_of(FetchSettings, without=["client"])
site_flags = flags_of(SourceSettings, without=_names(FetchSettings))
sites_flag = flags_of(RunSettings, without={*_names(RunSettings)} - {"sites"})
run_flags = flags_of(RunSettings, without=["progress", "on_error"])

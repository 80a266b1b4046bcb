"""How a setting is declared: once, as a field of a frozen dataclass that inherits from `Settings`.

From the field's type and its `setting(...)` follow its validation (here), its command-line flag
(`cli/flags.py`), and whether a change to it makes `sync` read every page again (`sync/fingerprint.py`).
docs/contributing.md shows how to add one.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from readability_loaders.checks import as_strings, check_count
from readability_loaders.errors import OptionError

Clean = Callable[[str, Any], Any]
"""Takes a setting's name and the caller's value. Returns the value to store, or raises `OptionError`."""

_PLAIN_TYPES = {bool: "True or False", int: "a whole number", float: "a number", str: "text"}


def setting(
    default: Any,
    help: str = "",
    *,
    least: int = 0,
    most: int | None = None,
    clean: Clean | None = None,
    metavar: str | None = None,
    changes_output: bool = True,
    secret: bool = False,
) -> Any:
    """Declares a setting. A plain field, `name: bool = False`, is one too, but `--help` omits its flag.

    Args:
        help: One sentence for `--help`.
        least: The lowest value of a number.
        most: The highest value of a number.
        clean: Replaces the check that the type gives. A type such as a mapping or a function needs one.
        metavar: The word for the value in `--help`.
        changes_output: False if the same page always gives the same records, whatever the value is.
            `sync` reads every page again after a change to any other setting.
        secret: The value may hold a credential, so it is left out of reprs and serialised components.
    """
    details = {"help": help, "least": least, "most": most, "clean": clean, "metavar": metavar}
    details.update(changes_output=changes_output, secret=secret)
    if isinstance(default, dict):
        return field(default_factory=default.copy, repr=not secret, metadata=details)
    return field(default=default, repr=not secret, metadata=details)


@dataclass(frozen=True)
class Setting:
    """One setting's declaration. The function `setting` describes these fields."""

    name: str
    type: Any
    default: Any
    help: str = ""
    least: int = 0
    most: int | None = None
    clean: Clean | None = None
    metavar: str | None = None
    changes_output: bool = True
    secret: bool = False

    @property
    def types(self) -> tuple[Any, ...]:
        """The members of the field's union, or its only type, without any `Literal`."""
        return tuple(member for member in _members(self.type) if get_origin(member) is not Literal)

    @property
    def choices(self) -> tuple[str, ...]:
        """The strings that the field's `Literal` lists."""
        literals = (member for member in _members(self.type) if get_origin(member) is Literal)
        return tuple(choice for literal in literals for choice in get_args(literal))

    @property
    def is_list(self) -> bool:
        return bool(self.default == ())

    def cleaned(self, value: Any) -> Any:
        """The value to store for the caller's `value`, which is refused if it does not fit."""
        if self.clean:
            return self.clean(self.name, value)
        if self.is_list:
            return () if value is None else as_strings(self.name, value)
        types = self.types
        if (value is None and NoneType in types) or (isinstance(value, str) and value in self.choices):
            return value
        if int in types or float in types:
            self._check_number(value)
        elif not isinstance(value, tuple(kind for kind in types if kind in _PLAIN_TYPES)):
            raise OptionError(f"{self.name} must be {self._expected()}, not {value!r}")
        return value

    def _check_number(self, value: Any) -> None:
        is_whole = float not in self.types
        if is_whole and self.most is None:
            check_count(self.name, value, self.least)
            return
        is_number = isinstance(value, int if is_whole else int | float) and not isinstance(value, bool)
        if not (is_number and value >= self.least and (self.most is None or value <= self.most)):
            bounds = f"{self.least} up" if self.most is None else f"{self.least} to {self.most:,}"
            raise OptionError(f"{self.name} must be {self._expected()} from {bounds}, not {value!r}")

    def _expected(self) -> str:
        kinds = [_PLAIN_TYPES[kind] for kind in self.types if kind is not NoneType]
        if self.choices:
            kinds.append(("one of " if len(self.choices) > 1 else "") + ", ".join(map(repr, self.choices)))
        return ", or ".join(kinds)


@dataclass(frozen=True)
class Settings:
    """The base of every record of settings. It checks each field when the record is made."""

    def __post_init__(self) -> None:
        record: type = type(self)
        for each in settings_of(record):
            if (value := getattr(self, each.name)) is not each.default:
                object.__setattr__(self, each.name, each.cleaned(value))


@cache
def settings_of(record: type) -> tuple[Setting, ...]:
    """The settings of a class that inherits from `Settings`."""
    return tuple(map(_declared, fields(record)))


def changed_settings(*records: Settings) -> Iterator[tuple[Setting, Any]]:
    """Each setting that is not at its default, with its value."""
    for record in records:
        kind: type = type(record)
        for each in settings_of(kind):
            if (value := getattr(record, each.name)) != each.default:
                yield each, value


def _declared(field: "Field[Any]") -> Setting:
    default = field.default if field.default_factory is MISSING else field.default_factory()
    declared = Setting(field.name, field.type, default, **field.metadata)
    if not (declared.clean or declared.is_list or {*declared.types} <= {*_PLAIN_TYPES, NoneType}):
        raise TypeError(f"No check follows from the type of {field.name}: declare it with clean=.")
    return declared


def _members(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)

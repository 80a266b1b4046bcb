"""Checks of one value. Each raises an `OptionError` that names the setting."""

import re
from collections.abc import Collection, Iterable

from readability_loaders.errors import OptionError


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise OptionError(f"{name} must be True or False, not {value!r}")


def check_count(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        bound = " above 0" if least == 1 else f", {least} or more"
        raise OptionError(f"{name} must be a whole number{bound}, not {value!r}")


def check_name(name: str, known: Collection[str]) -> None:
    if name not in known:
        from difflib import get_close_matches

        hint = "".join(f" Did you mean {match!r}?" for match in get_close_matches(name, known, n=1))
        raise OptionError(f"Unknown option {name!r}.{hint}")


def as_strings(name: str, value: object) -> tuple[str, ...]:
    """One string or several, as a tuple. A set is sorted, so that every process sees the same order."""
    items = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(item, str) for item in items):
        raise OptionError(f"{name} takes text, as a string or a list of strings, not {value!r}")
    strings = tuple(map(str, items))
    return tuple(sorted(strings)) if isinstance(value, set | frozenset) else strings


def as_patterns(name: str, value: object) -> tuple[str, ...]:
    """One regular expression or several, as a tuple."""
    patterns = as_strings(name, value)
    for pattern in patterns:
        try:
            re.compile(pattern)
        except re.error as error:
            raise OptionError(f"{name}: {pattern!r} is not a regular expression: {error}") from None
    return patterns

"""Describes a setting's value as text that is the same in every process, and changes when the value does.

The sync fingerprint and LlamaIndex's cache key are made from it.
"""

import hashlib
import re
from collections.abc import Mapping, Set
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType

from readability_loaders.options import Options

_MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_DEEPEST = 8
"""Levels of nesting that are followed. It also ends the description of a function that calls itself."""


def digest_of(value: object) -> str:
    return hashlib.sha256(_described(value, _DEEPEST).encode()).hexdigest()


def _described(value: object, levels: int) -> str:
    def inner(*parts: object) -> list[str]:
        return [_described(part, levels - 1) for part in parts] if levels else []

    if isinstance(value, Mapping):
        return f"{{{', '.join(sorted(': '.join(inner(*item)) for item in value.items()))}}}"
    if isinstance(value, list | tuple | Set):
        return f"[{', '.join(sorted(inner(*value)) if isinstance(value, Set) else inner(*value))}]"
    if (parts := _parts(value)) is not None:
        return f"({', '.join(inner(*parts))})"
    return _MEMORY_ADDRESS.sub("", ascii(value))


def _parts(value: object) -> tuple[object, ...] | None:
    """What decides the behaviour of a value whose repr does not show it."""
    if isinstance(value, Options):
        return value.to_dict(), value.model and hashlib.sha256(Path(value.model).read_bytes()).hexdigest()
    if isinstance(value, re.Pattern):  # its repr is cut at 200 characters
        return value.pattern, value.flags
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, MethodType):
        return value.__func__, getattr(value.__self__, "__dict__", value.__self__)
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, FunctionType):
        return value.__code__, value.__defaults__, value.__kwdefaults__, _variables(value)
    if callable(value) and isinstance(call := value.__call__, MethodType):
        return (call,)
    return None


def _variables(function: FunctionType) -> dict[str, object]:
    """The global and enclosed variables that the function reads. Other modules' functions count by name."""
    codes = [function.__code__]
    for code in codes:  # the list grows by the code of lambdas and comprehensions
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    scope = function.__globals__
    found = {name: scope[name] for code in codes for name in code.co_names if name in scope}
    for name, value in found.items():
        if isinstance(value, FunctionType) and value.__globals__ is not scope:
            found[name] = value.__qualname__
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the variable has no value yet
            found[name] = cell.cell_contents
    return found

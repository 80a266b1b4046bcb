"""The YAML or TOML at the top of a Markdown file."""

import re
import tomllib
from datetime import date

import yaml

# The YAML reader is slow, so a longer block is left in the text.
_LONGEST_BLOCK = 100_000
_MOST_AUTHORS = 20
# An empty line after the opening mark makes that mark a horizontal rule.
_BLOCK = re.compile(
    r"---[ \t]*+\n(?!\n)(?P<yaml>(?:.*+\n)*?)(?:---|\.\.\.)[ \t]*+$"
    r"|\+\+\+[ \t]*+\n(?P<toml>(?:.*+\n)*?)\+\+\+[ \t]*+$",
    re.MULTILINE,
)
_FIELD_NAME = re.compile(r"[a-z_][\w.:-]*")
_YAML_NULLS = ("~", "null", "Null", "NULL")
_KEY_OF_FIELD = {
    "title": "title",
    "author": "byline",
    "date": "published",
    "description": "description",
    "lang": "language",
    "language": "language",
}


def split_front_matter(text: str) -> tuple[str, dict[str, str]]:
    """The text after the front matter, and what that states under our keys. In doubt, all of the text."""
    block = _BLOCK.match(text, 0, _LONGEST_BLOCK)
    fields = _fields(block) if block else {}
    # "Warning: unplug it first" between two rules is valid YAML too, but no field is named like that.
    if not block or not any(name.lower() in _KEY_OF_FIELD or _FIELD_NAME.fullmatch(name) for name in fields):
        return text, {}
    values = {name.lower(): value for name, value in fields.items()}
    stated = {key: value for name, key in _KEY_OF_FIELD.items() if (value := _as_text(values.get(name)))}
    return text[block.end() :], stated


def _fields(block: re.Match[str]) -> dict[str, object]:
    try:
        if block["toml"] is not None:
            return tomllib.loads(block["toml"])
        # This loader builds only strings, lists and dicts, so `lang: no` stays Norwegian.
        fields = yaml.load(block["yaml"], yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _as_text(value: object) -> str:
    if isinstance(value, list):
        names = (_as_text(each) for each in value[:_MOST_AUTHORS] if not isinstance(each, list))
        return ", ".join(filter(None, names))
    if isinstance(value, date):
        return value.isoformat().replace("+00:00", "Z")
    if not isinstance(value, str | int | float) or value in _YAML_NULLS:
        return ""
    # An escape can spell half of a surrogate pair, which stores reject.
    return " ".join(str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace").split())

"""The arguments of other loaders, in our terms. docs/migration.md has the table."""

import base64
from collections.abc import Callable, Mapping
from typing import Any

from readability_loaders.checks import check_flag
from readability_loaders.errors import OptionError

SECRET_ALIASES = ("header_template", "requests_kwargs")
"""The aliases whose values may hold a credential."""

Settings = dict[str, Any]

_NO_TIMEOUT = 86_400.0  # a day, which is the most that `timeout` allows


def translate(settings: Mapping[str, Any]) -> Settings:
    """The settings under our names. An alias that is None counts as absent, as it does in other loaders."""
    ours = {name: value for name, value in settings.items() if name not in ALIASES}
    if ours.get("timeout", 0) is None:
        del ours["timeout"]
    for alias, convert in ALIASES.items():
        if settings.get(alias) is not None:
            for name, value in convert(settings[alias]).items():
                _merge(ours, name, value, alias)
    return {"timeout": _NO_TIMEOUT, **ours} if "timeout" in settings else ours


def _merge(settings: Settings, name: str, value: object, alias: str) -> None:
    present = settings.get(name)
    if isinstance(present, Mapping) and isinstance(value, Mapping):
        settings[name] = {**value, **present}
    elif present is None or present == value:
        settings[name] = value
    else:
        raise OptionError(f"{alias} sets {name}, which is already set otherwise. Pass only one of them.")


def _renamed(name: str) -> Callable[[Any], Settings]:
    return lambda value: {name: value}


def _ignored(_value: object) -> Settings:
    return {}


def _paths(value: Any) -> Settings:
    return {"web_paths": (value,) if isinstance(value, str) else tuple(value)} if value else {}


def _continue_on_failure(value: object) -> Settings:
    check_flag("continue_on_failure", value)
    return {"on_error": "skip" if value else "raise"}


def _keywords(name: str, value: object, converters: Mapping[str, Callable[[Any], Settings]]) -> Settings:
    if not isinstance(value, Mapping):
        raise OptionError(f"{name} must be a dict, not {type(value).__name__}")
    settings: Settings = {}
    for key, item in value.items():
        if key not in converters:
            raise OptionError(f"{name} takes {', '.join(converters)}; it cannot take {key!r}.")
        if item is not None:
            for ours, converted in converters[key](item).items():
                _merge(settings, ours, converted, name)
    return settings


def _bs_kwargs(value: object) -> Settings:
    converters = {
        "parse_only": _renamed("parse_only"),
        "from_encoding": _renamed("encoding"),
        "features": _ignored,
    }
    return _keywords("bs_kwargs", value, converters)


def _requests_kwargs(value: object) -> Settings:
    converters = {
        "headers": _renamed("headers"),
        "timeout": lambda seconds: {
            "timeout": sum(filter(None, seconds)) if isinstance(seconds, tuple) else seconds
        },
        "verify": _renamed("verify_ssl"),
        "proxies": _renamed("proxies"),
        "auth": _basic_auth,
        "cookies": _cookies,
    }
    return _keywords("requests_kwargs", value, converters)


def _basic_auth(auth: object) -> Settings:
    if not (isinstance(auth, tuple | list) and len(auth) == 2):
        raise OptionError(
            "auth must be (user, password). For any other kind, pass client=httpx.Client(auth=...)."
        )
    return {
        "headers": {"Authorization": f"Basic {base64.b64encode(f'{auth[0]}:{auth[1]}'.encode()).decode()}"}
    }


def _cookies(cookies: object) -> Settings:
    if not isinstance(cookies, dict):
        raise OptionError("cookies must be a dict. For a cookie jar, pass client=httpx.Client(cookies=jar).")
    return (
        {"headers": {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}}
        if cookies
        else {}
    )


ALIASES: dict[str, Callable[[Any], Settings]] = {
    # WebBaseLoader
    "web_path": _paths,
    "web_paths": _paths,
    "header_template": _renamed("headers"),
    "continue_on_failure": _continue_on_failure,
    "show_progress": _renamed("progress"),
    "bs_kwargs": _bs_kwargs,
    "requests_kwargs": _requests_kwargs,
    # These ask for what always happens here, or tune a step that does not exist.
    "autoset_encoding": _ignored,
    "raise_for_status": _ignored,
    "default_parser": _ignored,
    "bs_get_text_kwargs": _ignored,
    # BSHTMLLoader
    "open_encoding": _renamed("encoding"),
    "get_text_separator": _ignored,
    # RecursiveUrlLoader
    "prevent_outside": _renamed("same_site"),
    "check_response_status": _ignored,
    "use_async": _ignored,
    # SitemapLoader
    "restrict_to_same_domain": _renamed("same_site"),
    "filter_urls": lambda patterns: {
        "include_urls": [
            f"^(?:{pattern})" for pattern in ([patterns] if isinstance(patterns, str) else patterns)
        ]
    },
}

ADVICE = {
    "session": "Pass client=httpx.Client(headers=session.headers, cookies=session.cookies) instead.",
    "max_depth": "Pass crawl_depth, which is one less, or for sitemaps max_sitemap_depth.",
    "url": "A loader takes its URL as the first argument, and a transformer from each Document's source.",
    "file_path": "A loader takes its path as the first argument.",
    "exclude_dirs": "Pass exclude_urls, which takes regular expressions.",
    "link_regex": "Links come from the page's <a> elements. To filter their URLs, pass include_urls.",
    "base_url": "Pass include_urls, which takes regular expressions.",
    "extractor": "Extraction is built in. To steer it, pass content_selector or drop_selectors.",
    "parsing_function": "Extraction is built in. To steer it, pass content_selector or drop_selectors.",
    "meta_function": "Pass metadata, as a dict or a function of the page's metadata.",
    "metadata_extractor": "Metadata is read for you. To add to it, pass metadata, as a dict or a function.",
    "blocksize": "lazy_load() streams. To divide a site, pass include_urls.",
    "blocknum": "lazy_load() streams. To divide a site, pass include_urls.",
    "ssl": "Pass verify_ssl.",
    "remove_selectors": "Pass drop_selectors.",
    "user_agent": "Pass headers={'User-Agent': ...}.",
    "is_local": "A sitemap that is given as a path is read from disk.",
    "html_to_text": "The output is Markdown, or plain text with format='text'.",
}
"""What the error suggests for each argument of another loader that we do not take."""

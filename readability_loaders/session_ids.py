"""Removes session ids from URLs. Some servers add one to each link until the client sends a cookie."""

import re

_HINT = re.compile(r"sess|csid=|zenid=|cftoken=|/\(", re.IGNORECASE)
"""A quick first test: a URL that does not match has no session id."""
_IN_PATH = re.compile(
    r";(?:jsessionid|phpsessid|sessionid)=[^/;]*"
    r"|/\((?:[a-z]\([\w-]+\))*s\(\w{24}\)(?:[a-z]\([\w-]+\))*\)(?=/)",
    re.IGNORECASE,
)
"""Java's `/a;jsessionid=ID` and ASP.NET's `/(S(ID))/a`."""
_PARAMETERS = frozenset(
    {"asp.net_sessionid", "cftoken", "jsessionid", "oscsid", "phpsessid", "xtcsid", "zenid"}
)


def without_session_id(url: str) -> str:
    """Removes well-known session parameters. `sid` and `session_id` stay, as they may identify the page."""
    if not _HINT.search(url):
        return url
    address, mark, fragment = url.partition("#")
    path, has_query, query = address.partition("?")
    parameters = [(part.partition("=")[0].lower(), part) for part in query.split("&") if has_query]
    # ColdFusion's session is the pair of cfid and cftoken. Alone, cfid may be any id.
    names = _PARAMETERS | {"cfid" for name, _ in parameters if name == "cftoken"}
    kept = [part for name, part in parameters if name not in names]
    return _IN_PATH.sub("", path) + ("?" + "&".join(kept) if kept else "") + mark + fragment

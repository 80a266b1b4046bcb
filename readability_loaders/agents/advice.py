"""Turns failures into advice for a model. Their own messages name settings that a model cannot change."""

from http import HTTPStatus

from readability_loaders.reasons import Code
from readability_loaders.sources.results import Cause, Failure

_ELSEWHERE = "Look for another source."
_LATER = "Try once more later, or look for another source."
_NEEDS_ACCOUNT = f"The page needs a sign-in or a subscription. {_ELSEWHERE}"
_BY_CAUSE: dict[str, str] = {
    Cause.BAD_URL: "The URL is malformed, or redirects to one that is not a web page's. Check the URL.",
    Cause.PRIVATE_ADDRESS: "The URL leads to a private network, which is not allowed. Use a public URL.",
    Cause.CONNECTION: "The site could not be reached. Check the host's name, or try once more later.",
    Cause.TLS: f"The site's certificate is not trusted. {_ELSEWHERE}",
    Cause.TIMEOUT: f"The page took too long to load. {_LATER}",
    Cause.REDIRECTS: f"The page redirects without end. {_ELSEWHERE}",
    Cause.TOO_LARGE: "The page is too large to read. Look for a version that is divided into pages.",
    Cause.NOT_HTML: "The URL is a file of a type that cannot be read here. Look for an HTML version.",
    Cause.SIGN_IN: _NEEDS_ACCOUNT,
    Cause.HTTP_STATUS: f"The page could not load its data. {_LATER}",
    Cause.BROWSER: f"The page needs a browser, which is not working here. {_ELSEWHERE}",
    Cause.NO_CONTENT: "The page has no text of its own. Try a more specific page of the site.",
}
_BY_REASON: dict[str, str] = {
    Code.APP_SHELL: f"The page shows its text only through scripts, and none came. {_ELSEWHERE}",
    Code.BOT_CHECK: f"The site turns away automated readers. {_ELSEWHERE}",
    Code.CONSENT_WALL: f"The page shows only a request for consent to cookies. {_ELSEWHERE}",
    Code.LOGIN_WALL: _NEEDS_ACCOUNT,
    Code.ERROR_PAGE: "The site answered with an error page. Check the URL, or look for another source.",
}


class Unanswered(Exception):
    """Why there is nothing to read, and what to try."""


def advice_on(failure: Failure) -> Unanswered:
    if failure.status:
        return Unanswered(_on_status(failure.status))
    sentence = _BY_REASON.get(failure.reason or "") or _BY_CAUSE.get(failure.cause)
    return Unanswered(sentence or f"The page could not be read ({failure.cause}). {_ELSEWHERE}")


def _on_status(status: int) -> str:
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return f"There is no such page (HTTP {status}). Check the URL, or look for another source."
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS:
        return f"The site is busy or failing (HTTP {status}). {_LATER}"
    return f"The site refused the request (HTTP {status}). {_ELSEWHERE}"

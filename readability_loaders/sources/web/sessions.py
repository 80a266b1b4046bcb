"""Recognises log-out links, and redirects to sign-in forms."""

import re
from urllib.parse import unquote

from readability_loaders.sources.results import Cause, Refusal
from readability_loaders.sources.urls import site_of, without_credentials
from readability_loaders.sources.web.scan import Scan

# Matches only a whole path segment, parameter name or value, since /how-to-log-out is an article.
_LOG_OUT = re.compile(
    r"[/?&=;](?:special:)?(?:do|(?:user|account|customer|member|session|auth|sso|saml|wp)s?[-_.]?)?"
    r"(?:(?:log|sign)[-_]?(?:out|off)|end[-_]?session|abmelden|deconnexion|cerrar[-_]?sesion)"
    r"(?:\.\w+)?(?:$|[/?&=;])"
)
_SIGN_IN_STEP = re.compile(
    r"[/.:_-](?:(?:user|service)?(?:log|sign)[-_]?(?:in|on)|sso|saml2?|oauth2?|oidc|auth|authorize|adfs|idp|cas)"
    r"(?:$|[/.;])"
)
_PROTOCOL = re.compile(
    r"[?&](?:samlrequest=|wa=wsignin)|^(?=.*[?&]client_id=).*[?&](?:redirect_uri|response_type)="
)
_SIGN_IN_TITLE = re.compile(
    r"\b(?:(?:log|sign)[- ]?(?:in|on)|sso|authenticat\w+|anmeld\w+|connexion|iniciar sesión)\b|ログイン|登录",
    re.IGNORECASE,
)


def is_log_out(url: str) -> bool:
    return bool(_LOG_OUT.search("/" + unquote(url).lower().partition("//")[2].partition("/")[2]))


def is_sign_in(url: str) -> bool:
    lowered = url.lower()
    return bool(_PROTOCOL.search(lowered) or _SIGN_IN_STEP.search(lowered.partition("?")[0]))


def is_sign_in_form(asked: str, reached: str, scan: Scan) -> bool:
    """Whether a redirect led to a sign-in form. It takes two signs, since articles have login boxes too."""
    if _PROTOCOL.search(reached.lower()):
        return True
    has_moved_away = site_of(asked) != site_of(reached)
    if is_sign_in(asked) and not has_moved_away:  # such as /docs/auth to /docs/auth/
        return False
    is_named_so, is_titled_so = is_sign_in(reached), bool(_SIGN_IN_TITLE.search(scan.title))
    if scan.has_password_field:
        return is_named_so or is_titled_so
    if scan.has_account_field:  # a newsletter box has an email field too
        return (is_named_so and is_titled_so) or (has_moved_away and (is_named_so or is_titled_so))
    return is_named_so and is_titled_so and has_moved_away


def sign_in_refusal(asked: str, reached: str) -> Refusal:
    """The failure for a redirect to a sign-in form. It counts as skipped for a site's own "Log in" link."""
    form = without_credentials(reached).partition("?")[0]
    message = f"It redirects to a sign-in form, {form}. Pass a session's cookie or a token in headers."
    return Refusal(Cause.SIGN_IN, message, skipped=is_sign_in(asked))

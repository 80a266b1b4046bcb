import pytest

from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.page.markup.forms import form_blocks
from readability_loaders.extraction.parse import parse

ADVERT = f"<p>{'You will run the night shift at the mill, with a team of four. ' * 6}</p>"
NAMES = ["Name", "Email", "Phone"]
FIELDS = "".join(f"<div><label>{name}</label><input name={name}></div>" for name in NAMES)
NOTICE = "We keep your answers for two years."


def in_form(html):
    page = flatten(parse(html))
    return [text for text, is_in_form in zip(page.texts, form_blocks(page), strict=True) if is_in_form]


@pytest.mark.parametrize(
    "html",
    [
        f"{ADVERT}<form>{FIELDS}<p>{NOTICE}</p></form>",
        f"{ADVERT}<div role=form>{FIELDS}<p>{NOTICE}</p></div>",
        f"{ADVERT}<section class=job-apply><div>{FIELDS}</div><p>{NOTICE}</p></section>",
        f"<form><h1>Miller</h1>{ADVERT}<fieldset>{FIELDS}<p>{NOTICE}</p></fieldset></form>",
        f"{ADVERT}<form>{FIELDS}<p>{NOTICE}</p></form>{ADVERT}",
        f"<form>{ADVERT}{FIELDS}<p>{NOTICE}</p><input type=submit>{ADVERT}</form>",
    ],
)
def test_an_application_form(html):
    assert in_form(html) == [*NAMES, NOTICE]


NOTICES = f"<p>{NOTICE}</p>" * 12
UPLOAD = "<p>Email <input type=email></p><p>CV <input type=file></p>"


@pytest.mark.parametrize(
    "form",
    [
        f"<form>{NOTICES}{UPLOAD}</form>",
        f"<form action=/apply>{FIELDS}<input type=submit>{NOTICES}</form>",
        f"<form><h1>Apply</h1>{UPLOAD}{NOTICES}</form>",
        f"<div>{UPLOAD}{NOTICES}<input type=submit></div>",
    ],
)
def test_an_application_loses_its_long_notices(form):
    found = in_form(f"<h1>Miller</h1>{ADVERT}{form}")
    assert found.count(NOTICE) == 12
    assert not any("night shift" in text for text in found)


def test_an_advert_inside_its_application_form_stays():
    assert in_form(f"<h1>Miller</h1><form>{ADVERT}{FIELDS}{UPLOAD}</form>") == [*NAMES, "Email", "CV"]


@pytest.mark.parametrize(
    "html",
    [
        f"{ADVERT}<form>{FIELDS}<h1>Miller</h1>{ADVERT}<input type=submit></form>",
        f"{ADVERT}<form>{FIELDS}{ADVERT * 12}<input type=submit></form>",
        f"{ADVERT}<form action=/cart/add><p>£12</p>{FIELDS}</form>",
        f"{ADVERT}<form><ul>{'<li><input type=checkbox name=a> Two eggs' * 4}</ul></form>",
        f"{ADVERT}<form>{'<p>Rye, £2 <input name=qty></p>' * 4}</form>",
        f"{ADVERT}<form>{'<p>Address <input readonly></p>' * 4}</form>",
        f"<h1>Write to us</h1><form>{FIELDS}</form>",
        "",
    ],
)
def test_what_is_no_form_to_drop(html):
    assert in_form(html) == []

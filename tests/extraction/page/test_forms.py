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

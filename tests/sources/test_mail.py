import pytest

from readability_loaders.sources import page_of_file


def part(kind, text, headers=""):
    return f"Content-Type: {kind}\n{headers}\n{text}"


def multipart(kind, *parts):
    boundary = f"b{sum(map(len, parts))}"
    body = "".join(f"--{boundary}\n{inner}\n" for inner in parts)
    return part(f"multipart/{kind}; boundary={boundary}", f"{body}--{boundary}--\n")


def body_of(message):
    return page_of_file("a.eml", message.encode(), 10_000).html.split()


PLAIN = part("text/plain", "plain")
PDF = part("application/pdf", "%PDF-1.7", "Content-Disposition: inline; filename=a.pdf\n")


@pytest.mark.parametrize(
    "html", ["", " \n", "<div><br>&nbsp;</div>", "<title>a</title><style>p{}</style><!-- b --><img src=c>"]
)
def test_html_without_words_gives_way_to_the_plain_version(html):
    empty = part("text/html", html)
    for version in (empty, multipart("related", empty, PDF)):
        assert body_of(multipart("alternative", PLAIN, version)) == ["plain"]


def test_start_names_the_body_among_related_parts():
    parts = [part("text/html", name, f"Content-ID: <{name}>\n") for name in ("frame", "body")]
    assert body_of(multipart('related; start="<body>"', PDF, *parts)) == ["body"]
    assert body_of(multipart("related", *parts)) == ["frame"]


@pytest.mark.parametrize("headers", ["", "Content-Disposition: attachment\n"])
def test_an_attached_message_is_left_out(headers):
    attached = part("message/rfc822", part("text/html", "attached"), headers)
    assert body_of(multipart("mixed", PLAIN, attached)) == ["plain"]


def test_a_body_that_an_attachment_interrupts_is_whole():
    pieces = multipart("mixed", part("text/html", "before"), PDF, part("text/html", "after"))
    assert body_of(pieces) == body_of(multipart("alternative", PLAIN, pieces)) == ["before", "after"]

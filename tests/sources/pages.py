"""Small pages and archives for the tests."""

import io
import zipfile

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

_WORDS = (
    "harbour ferry estuary timetable engineer battery crossing island weather passenger market bridge".split()
)


def paragraph(name, number=0):
    words = [_WORDS[(number * 5 + step * 7) % len(_WORDS)] for step in range(14)]
    return f"Report {name} part {number} says that the {', the '.join(words)} were all discussed at length."


def article(name, extra="", head=""):
    """A page whose text holds `Report NAME part`."""
    body = "".join(f"<p>{paragraph(name, number)}</p>" for number in range(4))
    return (
        f"<!doctype html><html><head><title>Story {name}</title>{head}</head><body>"
        f"<article><h1>Story {name}</h1>{body}{extra}</article></body></html>"
    )


def write_pages(folder, names):
    for name in names:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(article(path.name.partition(".")[0]), encoding="utf-8")


def warc_record(url, body, *, status="200 OK", headers=None, gzip=False, warc_headers=None):
    output = io.BytesIO()
    writer = WARCWriter(output, gzip=gzip)
    fields = {"Content-Type": "text/html", **(headers or {})}
    body = body.encode() if isinstance(body, str) else body
    record = writer.create_warc_record(
        url,
        "response",
        payload=io.BytesIO(body),
        length=len(body),
        http_headers=StatusAndHeaders(
            status, [field for field in fields.items() if field[1]], protocol="HTTP/1.1"
        ),
        warc_headers_dict=warc_headers,
    )
    writer.write_record(record)
    return output.getvalue()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return output.getvalue()

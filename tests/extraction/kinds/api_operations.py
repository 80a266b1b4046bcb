"""An API operation keeps its method, its path and its status codes."""

from tests.extraction.kinds._frames import bootstrap, case, document, each, hashed, values

OPERATIONS = [
    (
        "List parcels",
        "get",
        "/v2/parcels",
        "Returns the account's parcels, newest first, fifty to a page.",
        "200",
        "A page of parcels",
        "401",
        "The key is missing or has expired",
    ),
    (
        "Book a collection",
        "post",
        "/v2/collections",
        "Books a driver for the given day. Bookings close at six on the evening before.",
        "201",
        "The collection was booked",
        "409",
        "No driver is free on that day",
    ),
    (
        "Cancel a label",
        "delete",
        "/v2/labels/latest",
        "Cancels a label that has not been scanned, and refunds its postage.",
        "204",
        "The label was cancelled",
        "422",
        "The parcel is already on its way",
    ),
]
IN_CAPITALS = [(row[0], row[1].upper(), *row[2:]) for row in OPERATIONS]
FACTS = values(OPERATIONS, 0, 2, 3, 4, 5, 6, 7)
INTRODUCTION = "<p>The Parcel API books collections and prints labels. Send your key in the Authorization header of each request.</p>"

REDOC = """<div id="operation/op{n}" data-section-id="operation/op{n}" class="sc-eCApnc liLqNm"><div class="sc-iCoGMd gLxhOh">
<div class="sc-hKFxyN juinod"><h2 class="sc-pNWdM eftbJp"><a class="sc-crzoAE iUxAWq" href="#operation/op{n}" aria-label="op{n}"></a>{0}</h2>
<div class="sc-iJCRrE sc-cBoqAE"><p>{3}</p></div><div><h3 class="sc-dTSzeu efuQZt">Responses</h3>
<div><button class="sc-jXcxbT bCvCHz"><svg viewBox="0 0 24 24" aria-hidden="true"></svg><strong class="sc-eEVmNe">{4} </strong><div class="sc-Arkif"><p>{5}</p></div></button></div>
<div><button class="sc-jXcxbT hLVzqF" disabled><strong class="sc-eEVmNe">{6} </strong><div class="sc-Arkif"><p>{7}</p></div></button></div></div></div>
<div class="sc-jSFjdj sc-gKAaRy"><div class="sc-EZqKI"><button class="sc-fXgAZx gZsCiO"><span type="{1}" class="sc-fmdNqN http-verb {1}">{1}</span><span class="sc-jXktwP">{2}</span></button></div></div></div></div>"""
SWAGGER = """<span><div class="opblock is-open" id="operations-parcels-op{n}"><div class="opblock-summary"><button aria-expanded="true" class="opblock-summary-control">
<span class="opblock-summary-method">{1}</span><div class="opblock-summary-path-description-wrapper"><span class="opblock-summary-path" data-path="{2}"><a class="nostyle" href="#/parcels/op{n}"><span>{2}</span></a></span>
<div class="opblock-summary-description">{0}</div></div></button></div><div class="opblock-body"><div class="opblock-description-wrapper"><div class="renderedMarkdown"><p>{3}</p></div></div>
<div class="try-out"><button class="btn try-out__btn">Try it out</button></div><div class="responses-wrapper"><div class="opblock-section-header"><h4>Responses</h4></div>
<table class="responses-table"><thead><tr class="responses-header"><td class="col_header">Code</td><td class="col_header">Description</td></tr></thead><tbody>
<tr class="response"><td class="response-col_status">{4}</td><td class="response-col_description"><div class="renderedMarkdown"><p>{5}</p></div></td></tr>
<tr class="response"><td class="response-col_status">{6}</td><td class="response-col_description"><div class="renderedMarkdown"><p>{7}</p></div></td></tr></tbody></table></div></div></div></span>"""
TOP = '<div class="topbar"><nav><a href="/">Home</a> <a href="/guides">Browse topics</a></nav></div>'
BOTTOM = '<footer>&copy; Parcel Ltd. All rights reserved. <a href="/cookies">Cookie settings</a></footer>'

CASES = [
    case(
        "redoc",
        document(
            "Parcel API",
            TOP
            + '<div id="redoc"><div class="sc-dlnjwi redoc-wrap"><div class="sc-kYPZxB menu-content"><ul role="menu">'
            + each('<li role="menuitem"><label><span class="sc-jgPyTC">{0}</span></label></li>', OPERATIONS)
            + '</ul><a href="https://example.com/redoc">API docs by Redocly</a></div><div class="sc-hBMUJo api-content"><div class="api-info"><h1>Parcel API <span>(2.4)</span></h1>'
            + INTRODUCTION
            + "</div>"
            + each(REDOC, OPERATIONS)
            + "</div></div></div>"
            + BOTTOM,
        ),
        [*FACTS, "get", "delete"],
        ["API docs by Redocly"],
    ),
    case(
        "swagger-ui",
        document(
            "Swagger UI",
            TOP
            + '<div id="swagger-ui"><section class="swagger-ui swagger-container"><div class="information-container wrapper"><div class="info"><h2 class="title">Parcel API</h2>'
            + INTRODUCTION
            + '</div></div><div class="wrapper"><div class="opblock-tag-section is-open"><h3 class="opblock-tag"><a class="nostyle" href="#/parcels">parcels</a></h3>'
            + each(SWAGGER, IN_CAPITALS)
            + "</div></div></section></div>"
            + BOTTOM,
        ),
        [*FACTS, *values(IN_CAPITALS, 1)],
        ["Try it out"],
    ),
    case(
        "badges",
        bootstrap(
            "Parcel API",
            INTRODUCTION
            + each(
                """<div class="card mb-4"><div class="card-header"><span class="badge bg-primary">{1}</span> <code>{2}</code></div><div class="card-body"><h2 class="h5">{0}</h2><p>{3}</p>
<ul class="list-unstyled"><li><span class="badge bg-success">{4}</span> {5}</li><li><span class="badge bg-danger">{6}</span> {7}</li></ul></div></div>""",
                IN_CAPITALS,
            ),
        ),
        [*FACTS, *values(IN_CAPITALS, 1)],
    ),
    case(
        "hashed",
        hashed(
            "Parcel API",
            INTRODUCTION
            + each(
                """<div class="css-u3n8fa"><h2>{0}</h2><div class="css-e1r5ko"><div class="css-b9y2wt">{1}</div><div class="css-g6d0xi">{2}</div></div><p>{3}</p>
<div class="css-m7q4zs"><div class="css-a2v6lh">{4}</div><div class="css-k8c1pj">{5}</div></div><div class="css-m7q4zs"><div class="css-a2v6lh">{6}</div><div class="css-k8c1pj">{7}</div></div></div>""",
                IN_CAPITALS,
            ),
        ),
        [*FACTS, *values(IN_CAPITALS, 1)],
    ),
]

"""In a newsletter's web copy, the lines about leaving the list go."""

from tests.extraction.kinds._frames import case, drupal, hashed, tables, wordpress
from tests.extraction.kinds._stories import BATTERY, FERRY, LIBRARY, ORCHARD

CASES = [
    case(
        "mail-tables",
        tables(
            FERRY.title,
            '<table id="templateBody" width="100%"><tr><td class="mcnTextContent">'
            + FERRY.html()
            + """</td></tr></table><table width="100%"><tr><td class="mcnTextContent">Want to change how you receive these emails?<br>
You can <a href="/profile?u=81">update your preferences</a> or <a href="/unsubscribe?u=81">unsubscribe from this list</a>.</td></tr></table>""",
        ),
        FERRY.paragraphs,
        ["unsubscribe from this list", "Want to change how"],
    ),
    case(
        "last-paragraph",
        wordpress(
            ORCHARD.title,
            ORCHARD.html()
            + '<hr><p class="has-small-font-size">You are receiving this letter because you signed up on our website. If you would rather not hear from us, <a href="/?na=u">unsubscribe here</a>.</p>',
        ),
        ORCHARD.paragraphs,
        ["unsubscribe here", "You are receiving"],
    ),
    case(
        "bulletin",
        drupal(
            LIBRARY.title,
            '<div class="field field--name-body">'
            + LIBRARY.html()
            + '</div><div class="simplenews-note"><p>This message was sent to reader@example.com by Harrowmere Town Council, 1 Corn Street.</p><p><a href="/newsletter/confirm/remove/7">Unsubscribe</a> | <a href="/newsletter/manage">Manage subscriptions</a></p></div>',
        ),
        LIBRARY.paragraphs,
        ["Unsubscribe", "This message was sent"],
    ),
    case(
        "hashed",
        hashed(
            BATTERY.title,
            BATTERY.html()
            + '<div class="css-s2f7yl"><p>No longer want these emails? <a href="/c/9d1e">Opt out</a> at any time.</p></div>',
        ),
        BATTERY.paragraphs,
        ["No longer want", "Opt out"],
    ),
]

"""A table of data stays, though most of its text is in links."""

from tests.extraction.kinds._frames import case, drupal, each, hashed, tables, values, wordpress

CASES_HEARD = [
    ("Tarrow v Wend Harbour Board", "23-114", "Merriden J"),
    ("In re Saltby Mills", "23-208", "Okonjo J"),
    ("Garraway v Kelder Water", "23-377", "Lindqvist J"),
    ("Vane v Eastgate Academy", "24-019", "Abara J"),
    ("Ottery Parish v Northlight", "24-102", "Petrakis J"),
]
RELEASES = [
    ("Tarn 4.2.1", "tarn-4.2.1.tar.gz", "Notes for March"),
    ("Tarn 4.1.6", "tarn-4.1.6.tar.gz", "Notes for January"),
    ("Tarn 4.0.9", "tarn-4.0.9.tar.gz", "Notes for October"),
    ("Tarn 3.8.4", "tarn-3.8.4.tar.gz", "Notes for June"),
]
WINNERS = [
    ("The Salt Road", "Imke Tarrow", "Heron Press"),
    ("Nine Winters", "Dov Merriden", "Quay Books"),
    ("A Map of Small Rivers", "Hetty Vane", "Ropewalk"),
    ("The Bell Founder", "Ansel Brack", "Maltings House"),
    ("Low Water", "Noor Haddam", "Viaduct Editions"),
]
ROUTES = [
    ("Coast Flyer", "Wendmouth Quay", "Saltby Sands"),
    ("Moor Link", "Kelder Cross", "High Maddry"),
    ("Town Circular", "Corn Exchange", "Eastgate School"),
    ("Hospital Shuttle", "Ottery Bridge", "Royal Infirmary"),
]
LINKED_ROW = '<tr><td><a href="/a/{n}">{0}</a></td><td><a href="/b/{n}">{1}</a></td><td><a href="/c/{n}">{2}</a></td></tr>'

CASES = [
    case(
        "drupal-views",
        drupal(
            "Judgments of the spring term",
            '<p>Judgments are published here on the day that they are handed down.</p><div class="view-content"><table class="views-table cols-3"><thead><tr><th><a href="?order=title">Case</a></th><th><a href="?order=number">Number</a></th><th>Judge</th></tr></thead><tbody>'
            + each(LINKED_ROW, CASES_HEARD)
            + "</tbody></table></div>",
        ),
        values(CASES_HEARD, 0, 1, 2),
    ),
    case(
        "old-downloads",
        tables(
            "Supported releases",
            '<p>Each release below still gets security fixes. Older ones are kept in the archive, and should not be installed on a server that faces the internet.</p><table border="1"><tr><td><b>Release</b></td><td><b>Source</b></td><td><b>Changes</b></td></tr>'
            + each(LINKED_ROW, RELEASES)
            + "</table>",
        ),
        values(RELEASES, 0, 1, 2),
    ),
    case(
        "block-editor",
        wordpress(
            "Past winners of the Wend Prize",
            '<p>The prize goes each autumn to a first book written within sight of the river. Three booksellers and a librarian choose it.</p><figure class="wp-block-table"><table><thead><tr><th>Book</th><th>Author</th><th>Publisher</th></tr></thead><tbody>'
            + each(LINKED_ROW, WINNERS)
            + "</tbody></table></figure><p>No prize was given in the year of the flood, when the entries were lost with the shop that held them.</p>",
        ),
        values(WINNERS, 0, 1, 2),
    ),
    case(
        "hashed",
        hashed(
            "Bus routes that run on Sundays",
            '<p>Four routes run on Sundays and public holidays, once an hour from eight until six.</p><div class="css-h1z7ue"><table class="css-p4f0ob"><tr><th>Route</th><th>From</th><th>To</th></tr>'
            + each(LINKED_ROW, ROUTES)
            + "</table></div>",
        ),
        values(ROUTES, 0, 1, 2),
    ),
]

"""Each row of a listing stays whole."""

from tests.extraction.kinds._frames import case, drupal, each, hashed, tables, values, wordpress

JOBS = [
    ("Harbour pilot", "Wendmouth", "£61,000 a year"),
    ("School cook", "Eastgate", "£13.20 an hour"),
    ("Tree officer", "Ottery", "£34,500 a year"),
    ("Archivist", "Old Town", "£31,200 a year"),
    ("Night porter", "Saltby", "£12.75 an hour"),
    ("Bridge inspector", "Kelder", "£44,800 a year"),
]
EVENTS = [
    ("Bat walk by the mill pond", "3 May, 8.30 pm", "Mill Lane gate"),
    ("Repair cafe", "11 May, 10 am", "Scout hut"),
    ("Brass band on the green", "18 May, 2 pm", "The bandstand"),
    ("Seedling swap", "25 May, 9 am", "Allotment shed"),
    ("Talk on the lost railway", "30 May, 7 pm", "Corn Exchange"),
]
BOATS = [
    ("Clinker dinghy, 12 ft", "Built 1968", "£1,450"),
    ("Gaff cutter, 24 ft", "Built 1981", "£11,900"),
    ("Canadian canoe", "Built 2009", "£520"),
    ("Steel narrowboat, 45 ft", "Built 1997", "£38,000"),
    ("Racing scull", "Built 2015", "£2,300"),
]
FLATS = [
    ("14 Ropewalk Court", "2 bedrooms, 61 m²", "£925 a month"),
    ("3 Tanners Yard", "Studio, 29 m²", "£610 a month"),
    ("88 Viaduct Road", "3 bedrooms, 94 m²", "£1,340 a month"),
    ("7 Chapel Steps", "1 bedroom, 44 m²", "£745 a month"),
    ("21 Maltings Wharf", "2 bedrooms, 72 m²", "£1,080 a month"),
]

CASES = [
    case(
        "job-manager",
        wordpress(
            "Current vacancies",
            '<div class="job_listings"><ul class="job_listings">'
            + each(
                '<li class="job_listing type-job_listing"><a href="/job/{n}/"><div class="position"><h3>{0}</h3></div><div class="location">{1}</div><ul class="meta"><li class="salary">{2}</li></ul></a></li>',
                JOBS,
            )
            + '</ul><a class="load_more_jobs" href="#">Load more listings</a></div>',
        ),
        values(JOBS, 0, 1, 2),
    ),
    case(
        "drupal-views",
        drupal(
            "Events in May",
            '<div class="view view-events"><div class="view-content">'
            + each(
                """<div class="views-row"><div class="views-field views-field-title"><span class="field-content"><a href="/events/{n}">{0}</a></span></div>
<div class="views-field views-field-field-date"><div class="field-content"><time>{1}</time></div></div><div class="views-field views-field-field-venue"><div class="field-content">{2}</div></div></div>""",
                EVENTS,
            )
            + '</div><nav class="pager"><a href="?page=1">Next page</a></nav></div>',
        ),
        values(EVENTS, 0, 1, 2),
        ["Next page"],
    ),
    case(
        "table",
        tables(
            "Boats for sale",
            '<p>Boats offered by members this season.</p><table border="1">'
            + each(
                '<tr><td><a href="boat{n}.html"><b>{0}</b></a></td><td>{1}</td><td align="right">{2}</td></tr>',
                BOATS,
            )
            + "</table>",
        ),
        values(BOATS, 0, 1, 2),
    ),
    case(
        "hashed",
        hashed(
            "Flats to rent in Harrowmere",
            each(
                '<div class="css-l2w7ob"><img src="/f{n}.webp" alt=""><div class="css-t8k3ce"><a class="css-x5p1ga" href="/r/{n}">{0}</a><div class="css-i0m6sv">{1}</div><div class="css-o4h9dy">{2}</div></div><button class="css-s7a2jf">Save</button></div>',
                FLATS,
            ),
        ),
        values(FLATS, 0, 1, 2),
    ),
]

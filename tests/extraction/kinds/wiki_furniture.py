"""A wiki's article keeps its headings, and loses its edit links and its navigation box."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, tables, values

TITLE = "Kelder Viaduct"
LEAD = '<p>The <b>Kelder Viaduct</b> is a disused railway bridge of nineteen arches over the <a href="/wiki/Wend">River Wend</a>. It has carried a footpath since 1994.</p>'
SECTIONS = [
    (
        "Construction",
        "Work began in 1871 and took four years. The piers stand on bales of wool, which the engineer sank into the marsh when he could find no rock.",
    ),
    (
        "Closure",
        "The last train crossed in 1966. A plan to blow up the arches was given up when the army asked more for the job than the stone was worth.",
    ),
]
OTHERS = [
    "Ottery Bridge",
    "Saltby Swing Bridge",
    "Maddry Aqueduct",
    "Tanners Footbridge",
    "Wendmouth Barrage",
    "High Force Span",
]
LINKS = each('<li><a href="/wiki/{n}">{0}</a></li>', OTHERS)
BOX_TITLE = "Crossings of the Wend"
FACTS = ["nineteen arches", *values(SECTIONS, 0, 1)]
FURNITURE = ["edit", "Edit", BOX_TITLE, *OTHERS]

CASES = [
    case(
        "mediawiki",
        bootstrap(
            TITLE,
            '<div id="mw-content-text"><div class="mw-parser-output">'
            + LEAD
            + each(
                '<div class="mw-heading mw-heading2"><h2 id="{0}">{0}</h2><span class="mw-editsection"><span class="mw-editsection-bracket">[</span><a href="?action=edit&amp;section={n}"><span>edit</span></a><span class="mw-editsection-bracket">]</span></span></div><p>{1}</p>',
                SECTIONS,
            )
            + f'<div role="navigation" class="navbox"><table class="navbox-inner"><tr><th class="navbox-title" colspan="2">{BOX_TITLE}</th></tr><tr><th class="navbox-group">Bridges</th><td class="navbox-list hlist"><ul>{LINKS}</ul></td></tr></table></div></div></div>',
        ),
        FACTS,
        FURNITURE,
    ),
    case(
        "links-inside-headings",
        tables(
            TITLE,
            LEAD
            + each(
                '<h2><span class="editsection">[<a href="index.php?action=edit&amp;section={n}">edit</a>]</span> <span class="mw-headline">{0}</span></h2><p>{1}</p>',
                SECTIONS,
            )
            + f'<table class="toccolours" align="center"><tr><th>{BOX_TITLE}</th></tr><tr><td>'
            + " | ".join(f'<a href="/wiki/{n}">{name}</a>' for n, name in enumerate(OTHERS))
            + "</td></tr></table>",
        ),
        FACTS,
        FURNITURE,
    ),
    case(
        "dokuwiki",
        drupal(
            TITLE,
            '<div class="dokuwiki"><div class="page group">'
            + LEAD
            + each(
                '<h2 class="sectionedit{n}">{0}</h2><div class="level2"><p>{1}</p></div><div class="secedit editbutton_section"><form class="button btn_secedit" method="post"><div class="no"><button type="submit">Edit</button></div></form></div>',
                SECTIONS,
            )
            + f'<div class="plugin_wrap wrap_box"><p><strong>{BOX_TITLE}</strong></p><ul>{LINKS}</ul></div></div></div>',
        ),
        FACTS,
        FURNITURE,
    ),
    case(
        "hashed",
        hashed(
            TITLE,
            LEAD
            + each(
                '<h2 class="css-g0x5nf">{0} <a class="css-u6h1rq" href="/kelder-viaduct/edit?section={n}">Edit</a></h2><p>{1}</p>',
                SECTIONS,
            )
            + f'<div class="css-c9e4wz"><div class="css-k2s7vb">{BOX_TITLE}</div><ul class="css-i3d8oj">{LINKS}</ul></div>',
        ),
        FACTS,
        FURNITURE,
    ),
]

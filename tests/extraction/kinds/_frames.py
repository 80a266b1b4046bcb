"""Whole pages around a body: the header, menus and footer that five kinds of site write."""

import json

MENU = ("Home", "Latest", "Browse topics", "Our story", "Get in touch")
FRAME_TEXT = ("Browse topics", "All rights reserved", "Cookie settings")


def case(name, html, must_have, must_lack=()):
    """One entry of `CASES`. No page may leak its menu or its footer."""
    return name, html, list(must_have), [*must_lack, *FRAME_TEXT]


def each(template, rows):
    """The template filled with each row. `{0}` is the row's first value, and `{n}` its number from 1."""
    rows = [(row,) if isinstance(row, str) else row for row in rows]
    return "\n".join(template.format(*row, n=n) for n, row in enumerate(rows, 1))


def values(rows, *columns):
    """The rows' values in the given columns, as one list."""
    return [row[column] for row in rows for column in columns]


def json_ld(item):
    return f'<script type="application/ld+json">{json.dumps({"@context": "https://schema.org", **item})}</script>'


def document(title, body, head="", body_class=""):
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>{head}</head>
<body class="{body_class}">{body}</body></html>"""


def wordpress(title, body, after="", head=""):
    menu = each('<li class="menu-item menu-item-{n}"><a href="/section-{n}/">{0}</a></li>', MENU)
    return document(
        f"{title} &#8211; Fieldnotes",
        f"""<div id="page" class="site">
<a class="skip-link screen-reader-text" href="#content">Skip to content</a>
<header id="masthead" class="site-header"><p class="site-title"><a href="/" rel="home">Fieldnotes</a></p>
<nav id="site-navigation" class="main-navigation"><ul id="primary-menu" class="menu">{menu}</ul></nav></header>
<div id="content" class="site-content"><main id="primary" class="site-main">
<article id="post-418" class="post-418 type-post status-publish hentry">
<header class="entry-header"><h1 class="entry-title">{title}</h1></header>
<div class="entry-content">{body}</div></article>{after}</main>
<aside id="secondary" class="widget-area"><section class="widget widget_archive"><h2 class="widget-title">Archives</h2>
<ul><li><a href="/2024/03/">March 2024</a></li><li><a href="/2024/02/">February 2024</a></li></ul></section></aside></div>
<footer id="colophon" class="site-footer"><div class="site-info">&copy; 2024 Fieldnotes. All rights reserved.
<a href="/privacy/">Privacy</a> <a href="/cookies/">Cookie settings</a></div></footer></div>""",
        head,
        "wp-singular",
    )


def drupal(title, body, after="", head=""):
    menu = each('<li class="menu__item"><a class="menu__link" href="/node/{n}">{0}</a></li>', MENU)
    return document(
        f"{title} | Harrowmere",
        f"""<div class="dialog-off-canvas-main-canvas"><div class="layout-container">
<header role="banner"><div class="region region-header"><a href="/" class="site-logo">Harrowmere</a>
<nav role="navigation" class="block block-menu menu--main"><ul class="menu">{menu}</ul></nav></div></header>
<main role="main"><div class="layout-content"><div class="region region-content">
<div class="block block-page-title-block"><h1 class="page-title"><span>{title}</span></h1></div>
<div class="block block-system-main-block"><div class="node node--view-mode-full"><div class="node__content">
{body}</div></div>{after}</div></div></div></main>
<footer role="contentinfo"><div class="region region-footer"><ul class="menu"><li><a href="/access">Accessibility</a></li>
<li><a href="/cookies">Cookie settings</a></li></ul><p>Copyright Harrowmere. All rights reserved.</p></div></footer>
</div></div>""",
        head,
        "path-node",
    )


def bootstrap(title, body, after="", head=""):
    menu = each('<li class="nav-item"><a class="nav-link" href="/p/{n}">{0}</a></li>', MENU)
    return document(
        f"{title} - Northlight",
        f"""<nav class="navbar navbar-expand-lg navbar-light">
<a class="navbar-brand" href="/">Northlight</a><ul class="navbar-nav me-auto">{menu}</ul>
<form class="d-flex" action="/search"><input class="form-control" name="q"><button class="btn">Search</button></form></nav>
<div class="container my-5"><div class="row"><div class="col-lg-9"><h1 class="mb-4">{title}</h1>
{body}{after}</div>
<div class="col-lg-3"><div class="list-group"><a class="list-group-item" href="/new">What is new</a>
<a class="list-group-item" href="/popular">Most visited</a><a class="list-group-item" href="/az">A to Z</a></div></div>
</div></div><div class="footer bg-dark text-white py-4"><div class="container"><small>&copy; Northlight Ltd. All rights reserved.</small>
<a href="/terms">Terms</a> <a href="/cookies">Cookie settings</a></div></div>""",
        head,
    )


def tables(title, body, after="", head=""):
    menu = each('<a href="page{n}.html">{0}</a><br>', MENU)
    return document(
        title,
        f"""<table width="780" align="center" cellpadding="6" border="0">
<tr><td colspan="2" bgcolor="#224466"><a href="index.html"><font size="5" color="white">The Maddry Pages</font></a></td></tr>
<tr><td width="150" valign="top" bgcolor="#eeeeee">{menu}</td><td valign="top"><h1>{title}</h1>
{body}{after}</td></tr>
<tr><td colspan="2" align="center"><font size="1">&copy; 2003-2024 The Maddry Pages. All rights reserved. |
<a href="cookies.html">Cookie settings</a></font></td></tr></table>""",
        head,
    )


def hashed(title, body, after="", head=""):
    """A site whose build gives every class a name that means nothing, and which has no landmarks."""
    menu = each('<a class="css-1x8m2kq" href="/s/{n}">{0}</a>', MENU)
    return document(
        f"{title} · Tarn",
        f"""<div id="__next"><div class="css-0k3vz9">
<div class="css-9fj2la"><a class="css-u71bqe" href="/">Tarn</a><div class="css-h4w0pz">{menu}</div></div>
<div class="css-7tq1nd"><div class="css-b52rxo"><h1 class="css-e6y3mc">{title}</h1>
<div class="css-w0d8sj">{body}</div></div>{after}</div>
<div class="css-3zp7gu"><div class="css-k1v9ya"><a href="/legal">Legal</a> <a href="/jobs">Careers</a>
<a href="/cookies">Cookie settings</a></div><div class="css-q2n5ti">&copy; 2024 Tarn. All rights reserved.</div></div></div></div>""",
        head,
    )

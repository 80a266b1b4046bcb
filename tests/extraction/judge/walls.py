"""Walls, error pages and shells, beside the short articles that look most like them. All model-written."""

NAV = """<nav><ul><li><a href="/">Home</a></li><li><a href="/world">World</a></li>
<li><a href="/sport">Sport</a></li><li><a href="/about">About</a></li></ul></nav>"""
FOOTER = """<footer><a href="/terms">Terms</a> <a href="/privacy">Privacy</a>
<p>© 2025 Harbour Post Ltd. All rights reserved.</p></footer>"""
BANNER = """<div class="cookie-banner"><p>We use cookies to improve your experience and to
            measure our audience.</p>
<button>Accept all</button> <button>Reject all</button></div>"""
LOGIN_FORM = """<form method="post"><label>Email address</label><input type="email">
<label>Password</label><input type="password"><button>Sign in</button>
<a href="/reset">Forgot your password?</a></form>"""
NEWS = (
    "The harbour ferry will run every twenty minutes from Monday, the council said, "
    "after a second boat passed its sea trials."
)
TEASERS = "".join(
    f"""<article><h3><a href="/{number}">Ferry diary, the story of week {number}</a></h3>
    <p>In week {number} the crew repainted the wheelhouse, replaced two fenders, and carried more bicycles
    than in any week since the crossing reopened.</p></article>"""
    for number in range(30)
)


def bare(title, body):
    return f"<!doctype html><html><head><title>{title}</title></head><body>{body}</body></html>"


def site(title, main, extra=""):
    return bare(f"{title} | Harbour Post", f"<header>{NAV}</header><main>{main}</main>{FOOTER}{extra}")


def section(title, main):
    """Without a footer, which the rules prefer to content that has no sentence."""
    return bare(title, f"{NAV}<main>{main}</main>")


def story(headline, text, extra=""):
    return site(headline, f"<article><h1>{headline}</h1><p>{text}</p></article>", extra)


NO_ARTICLE = {
    "empty_page": {
        "no bytes": "",
        "white space": bare("Untitled", " \n <div> </div>"),
        "an image": bare("Photo", "<img src='a.jpg'>"),
    },
    "navigation_only": {
        "four words": bare("Harbour Post", f"{NAV}<p>Welcome to our site</p>"),
        "menu and footer": site("Archive", ""),
        "a headline": site("Archive", "<h1>Archive</h1>"),
        "plain links": bare(
            "Acme",
            """<h1>Acme</h1><div><a href="/">Home</a> | <a href="/a">About</a> | <a
            href="/c">Contact</a></div>
            <div>Copyright 2024 Acme Incorporated. All rights reserved.</div>""",
        ),
        "menu by class": bare(
            "Bote",
            """<h1>Der Bote</h1><ul class="main-menu"><li><a href="/p">Politik</a></li>
            <li><a href="/w">Wirtschaft</a></li><li><a href="/k">Kultur</a></li></ul>""",
        ),
    },
    "app_shell": {
        "react": bare(
            "App",
            """<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>
            <script src="/main.js"></script>""",
        ),
        "angular": bare("Shop", "<app-root></app-root>"),
        "spinner": bare("Dashboard", '<div id="app"><div class="spinner">Loading…</div></div>'),
        "menu and empty root": site("Search", '<div id="app"></div>'),
        "long noscript": bare(
            "Board",
            """<noscript><h1>JavaScript is not available.</h1><p>JavaScript is disabled in this browser.</p>
            <p>Please enable JavaScript or switch to a supported browser to go on using the
            board.</p></noscript>
            <div id="react-root"></div>""",
        ),
        "german": bare("Portal", "<p>Bitte aktivieren Sie JavaScript, um diese Anwendung zu nutzen.</p>"),
        "redirect": bare(
            "Redirecting…",
            '<p>If you are not redirected automatically, follow <a href="/n">this link</a>.</p>',
        ),
    },
    "bot_check": {
        "interstitial": bare(
            "Just a moment...",
            """<div class="main-content"><h1>shop.example</h1><p>Verify you are human by completing the action
            below.</p><div id="challenge-stage"></div><div>shop.example needs to review the security of your
            connection before proceeding.</div></div><div>Ray ID: <code>8a1b2c3d4e5f</code></div>""",
        ),
        "blocked": bare(
            "Attention Required! | Shield",
            """<h1>Sorry, you have been blocked</h1><h2>You are unable to access shop.example</h2>
            <h2>Why have I been blocked?</h2><p>This website is using a security service to
            protect itself from
            online attacks. Something that you just did set it off, such as sending malformed data.</p>
            <h2>What can I do to resolve this?</h2><p>You can email the site owner and say what you were doing
            when this page came up. Include the Ray ID at the bottom of this page.</p>""",
        ),
        "characters": bare(
            "Shop",
            """<h4>Enter the characters you see below</h4><p>Sorry, we just need to make sure
            you're not a robot.
            For best results, please make sure your browser is accepting cookies.</p>
            <form><input id="captchacharacters"><button>Continue shopping</button></form>""",
        ),
        "traffic": bare(
            "https://search.example/?q=ferry",
            """<form id="captcha-form"></form><div><b>About this page</b><br><br>Our systems have detected
            unusual traffic from your computer network. This page checks that it is really you sending the
            requests, and not a robot.</div>""",
        ),
        "one line": bare("shop.example", '<p id="cmsg">Please enable JS and disable any ad blocker</p>'),
        "french": bare(
            "Un instant…",
            """<h1>journal.example</h1><p>Nous vérifions que vous êtes humain. Cette opération peut prendre
            quelques secondes.</p><p>Le site doit vérifier la sécurité de votre connexion.</p>""",
        ),
        "russian": bare(
            "Вы не робот?",
            "<h1>Подтвердите, что запросы отправляли вы, а не робот</h1><p>Жаль, но запросы с вашего "
            "устройства похожи на автоматические.</p>",
        ),
    },
    "error_page": {
        "nginx": bare("404 Not Found", "<center><h1>404 Not Found</h1></center><hr><center>nginx</center>"),
        "plain text": "404 page not found",
        "gateway": bare("502 Bad Gateway", "<h1>502 Bad Gateway</h1><hr><center>nginx/1.22.1</center>"),
        "apache": bare(
            "403 Forbidden",
            """<h1>Forbidden</h1><p>You don't have permission to access this resource.</p><hr>
            <address>Apache/2.4.57 (Debian) Server at files.example Port 443</address>""",
        ),
        "python": bare(
            "Error response",
            """<h1>Error response</h1><p>Error code: 404</p><p>Message: File not found.</p>
            <p>Error code explanation: 404 - Nothing matches the given URI.</p>""",
        ),
        "with a trace": bare(
            "ERROR: The request could not be satisfied",
            """<h1>403 ERROR</h1><h2>The request could not be satisfied.</h2>Request blocked.
            We can't connect to
            the server for this app or website at this time. Try again later, or contact the website owner.
            <pre>Generated by the edge\nRequest ID: a81kq02</pre>""",
        ),
        "blog": site(
            "Page not found",
            """<h1>Oops! That page can’t be found.</h1><p>It looks like nothing was found at this location.
            Maybe try one of the links below or a search?</p>""",
            BANNER,
        ),
        "a joke": site(
            "404",
            """<h1>404</h1><p>Our gulls have made off with this one, and they are not known for giving things
            back. Head back to the homepage while we have a word with them.</p>""",
        ),
        "site's title only": bare(
            "Harbour Post",
            f"""{NAV}<main><h2>Lost at sea</h2><p>Sorry, the page you are looking for does not
            exist. It may have
            been moved or deleted. Please check the address and try again.</p></main>{FOOTER}""",
        ),
        "filled with teasers": site(
            "Page not found",
            f"<h1>Page not found</h1><p>We could not find the page you wanted.</p><h2>Latest</h2>{TEASERS}",
        ),
        "maintenance": bare(
            "Site Maintenance",
            """<h1>We’ll be back soon!</h1><p>Sorry for the inconvenience, but we’re
            performing some maintenance
            at the moment. If you need to, you can always contact us; otherwise we’ll be
            online shortly.</p>""",
        ),
        "german": site(
            "Fehler 404",
            """<h1>Seite nicht gefunden</h1><p>Die von Ihnen gesuchte Seite ist leider nicht mehr verfügbar.
            Bitte prüfen Sie die Adresse oder nutzen Sie unsere Suche.</p>""",
        ),
        "spanish": site(
            "Página no encontrada",
            "<h1>Error 404</h1><p>Lo sentimos, la página que buscas no existe o ha cambiado de sitio.</p>",
        ),
        "japanese": site(
            "ページが見つかりません",
            "<h1>ページが見つかりません</h1><p>お探しのページは移動または削除された可能性があります。"
            "トップページからお探しください。</p>",
        ),
        "chinese": bare("404", "<p>抱歉，您访问的页面不存在或已被删除。</p><a href='/'>返回首页</a>"),
        "another language": site(
            "404", "<h1>404</h1><p>Sivua ei löytynyt. Tarkista osoite ja yritä uudelleen.</p>"
        ),
    },
    "consent_wall": {
        "before you continue": bare(
            "Before you continue",
            """<h1>Before you continue to Finder</h1><p>We use cookies and data to:</p><ul><li>deliver and
            maintain our services</li><li>track outages and protect against spam, fraud and abuse</li>
            <li>measure audience engagement and site statistics</li></ul><p>If you choose
            “Accept all”, we will
            also use cookies to show personalised ads, depending on your settings.</p>
            <form><input type="submit" value="Reject all"><input type="submit" value="Accept all"></form>""",
        ),
        "under the article's title": bare(
            "Ferry to run more often",
            """<div><h2>We value your privacy</h2><p>We and our partners store and access information on a
            device, such as cookies, and process personal data for personalised advertising and audience
            research. You can change your preferences at any time.</p><button>I agree</button></div>""",
        ),
        "a topical heading": bare(
            "Harbour Post",
            """<h1>Cookies on Harbour Post</h1><p>This website uses cookies to remember your
            settings and to show
            you relevant advertising. To read on, choose which cookies you
            allow.</p><button>Accept</button>""",
        ),
        "banner and menu": site("Harbour Post", "", BANNER),
        "german": bare(
            "Der Bote",
            """<h2>Mit Werbung weiterlesen</h2><p>Wir und unsere Partner verarbeiten
            personenbezogene Daten, um
            Ihnen Werbung und Inhalte anzuzeigen. Ihre Einwilligung können Sie jederzeit widerrufen.</p>
            <button>Zustimmen und weiter</button><a href="/pur">Pur-Abo abschließen</a>""",
        ),
        "french": bare(
            "Le Quai",
            """<p>Avec votre accord, nous utilisons des cookies pour mesurer l’audience et vous proposer des
            publicités personnalisées. Vous pouvez modifier vos choix à tout moment.</p>
            <button>Accepter et continuer</button>""",
        ),
    },
    "login_wall": {
        "form": site("Sign in", f"<h1>Sign in</h1>{LOGIN_FORM}"),
        "form with the site's name": bare(
            "Sign in to Forge · Forge",
            f"<h1>Sign in to Forge</h1>{LOGIN_FORM}<p>New to Forge? <a href='/join'>Join now</a></p>",
        ),
        "members": site(
            "Minutes of the March meeting",
            f"""<h1>Minutes of the March meeting</h1><p>You must be logged in to view this page. Membership is
            free, and it takes only a minute to register with your email address.</p>{LOGIN_FORM}""",
        ),
        "paywall": story(
            "Ferry to run more often",
            "This article is for subscribers only. Subscribe to continue reading, and get unlimited access "
            "for £1 a month. Already a subscriber? <a href='/in'>Log in</a>.",
        ),
        "one line": "<p>Please log in to continue.</p>",
        "spanish": site("Iniciar sesión", f"<p>Inicia sesión para ver este contenido.</p>{LOGIN_FORM}"),
        "another language": site(
            "Kirjaudu",
            """<h1>Kirjaudu sisään</h1><form><label>Sähköpostiosoite</label><input><label>Salasana</label>
            <input type="password"><p>Unohditko salasanasi? Tilaa
            uusi.</p><button>Kirjaudu</button></form>""",
        ),
    },
}

ABOUT_A_WALL = {
    "What a 404 error means": "A 404 means the page you requested could not be found on the server, usually "
    "because a link is out of date or was mistyped.",
    "404 Not Found": "The 404 Not Found status code indicates that the server cannot find the requested "
    "resource. Links that lead to one are called dead links.",
    "404 - the error everyone knows": "Few numbers are as famous as this one. It dates from the first web "
    "servers, and designers now compete to say sorry in style.",
    "Error: cannot find module": "Node prints this error when a package is missing from node_modules. Please "
    "run the install command again and it goes away.",
    "Council site loses its archive": "Residents who look for old minutes now get “Sorry, the page you are "
    "looking for does not exist”, an error that began in May.",
    "Shop fined over cookies": "The shop set advertising cookies before visitors gave consent, and its "
    "banner had an “Accept all” button but no way to refuse.",
    "Why tracking went": "We use cookies for one thing only now: keeping you signed in. The advertising "
    "cookies went last week, and nobody misses them.",
    "Cookie policy": "We use cookies to keep your basket and to count visits. They last for thirty days, and "
    "you can delete them in your browser's settings.",
    "Cookies": "Cream the butter with the sugar, fold in the flour and the chocolate, and bake spoonfuls of "
    "the dough for eleven minutes.",
    "Resetting a password": "If you forgot your password, choose Reset on the login page. We send a link to "
    "your email address, which works for one hour.",
    "Login": "The login command starts a session on the system. It asks for a username and a password, and "
    "then runs the account's shell.",
    "Captchas are getting harder": "Sites that ask whether a visitor is human now fail one person in ten, "
    "a study found, while automated solvers pass nearly always.",
    "Just a moment": "The heron stood so still that the river forgot it. Then a flash of silver, a stab, "
    "and the morning went on as it had before.",
    "Was der Fehler 404 bedeutet": "Der Code 404 bedeutet, dass die angeforderte Seite auf dem Server nicht "
    "liegt. Meist ist ein veralteter Link schuld daran.",
    "渡轮增加班次": "市政府表示，第二艘渡轮通过试航后，港口渡轮将从周一起每二十分钟一班，周末照常运行。"
    "新船可载两百名乘客和四十辆自行车，票价不变，学生和老人仍可半价乘坐。",
}

CONTENT = {
    "a fragment": ("<p>Hello, world.</p>", "Hello, world."),
    "a short chinese article": (section("渡轮", "<p>港口渡轮将从周一起每二十分钟一班。</p>"), "二十分钟"),
    "bare text": ("Closed today", "Closed today"),
    "a note": (bare("Notice", "<h1>Notice</h1><p>Closed on Friday.</p>"), "Closed on Friday."),
    "a note with links": ('<p>Ask <a href="/a">Ann</a> or <a href="/b">Bo</a> for the key.</p>', "the key"),
    "a note under a wall's name": ("<h1>Error</h1><p>Tuesday's tide table was an hour out.</p>", "tide"),
    "a table": (
        section("Tides", "<table><tr><th>Day<th>High<tr><td>Mon<td>6:10<tr><td>Tue<td>7:02</table>"),
        "7:02",
    ),
    "a list": (section("Kit", "<h1>Kit</h1><ul><li>Rope<li>Flares<li>Charts</ul>"), "Flares"),
    "code": (section("Not found", "<h1>Not found</h1><pre>return 404;</pre>"), "return 404;"),
    "linked titles": (
        section(
            "Latest",
            "<ul>"
            + "".join(f'<li><a href="/{n}">Ferry diary, week {n} afloat</a>' for n in range(8))
            + "</ul>",
        ),
        "week 3",
    ),
    "an index of short names": (
        bare(
            "Modules",
            "<h1>Modules</h1><ul><li><a href=a>abc</a><li><a href=b>bisect</a><li><a href=c>csv</a>",
        ),
        "bisect",
    ),
    "a lead before a paywall": (
        story("Ferry news", f"{NEWS}</p><p>Subscribe to continue reading."),
        "trials",
    ),
    "a menu that is never closed": (
        bare("Ferry news", f"<nav><div>{NAV}<h1>Ferry news</h1><p>{NEWS}"),
        "trials",
    ),
    "an article in an aside": (bare("Ferry news", f"{NAV}<aside><p>{NEWS}</p></aside>"), "trials"),
    "a long essay under a wall's name": (
        story("Page not found", "The page you are looking for is gone." + f"</p><p>{NEWS}" * 9),
        "trials",
    ),
}

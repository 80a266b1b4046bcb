"""What walls and error pages say, in lower case with straight apostrophes. "|" separates entries.

English comes first, then German, French, Spanish, Portuguese, Italian, Dutch, Polish, Swedish, Turkish,
Russian, Japanese, Chinese, Korean and Arabic.
"""

from typing import NamedTuple

from readability_loaders.reasons import Code


class Wall(NamedTuple):
    """The wording of one kind of page that is shown in place of the content, such as a login page."""

    code: Code
    names: frozenset[str]
    """Its typical titles and headings, whole and without punctuation at their ends."""
    phrases: tuple[str, ...]
    """Stock phrases that address the visitor. An article on the subject would use the third person."""
    topics: tuple[str, ...]
    """Words that put a sentence on the wall's subject. They prove nothing, as an article has them too."""
    buttons: tuple[str, ...] = ()
    """Parts of the labels of its buttons and links."""
    widgets: tuple[str, ...] = ()
    """Parts of the ids and classes of its widgets, such as a captcha."""
    name_openings: tuple[str, ...] = ()
    """Starts of titles that end with the site's name, as "Sign in to Acme" does."""


def _entries(text: str) -> tuple[str, ...]:
    return tuple(entry.strip() for line in text.splitlines() for entry in line.split("|") if entry.strip())


def _names(text: str) -> frozenset[str]:
    return frozenset(_entries(text))


BOT_CHECK = Wall(
    Code.BOT_CHECK,
    _names("""
        just a moment|one moment|attention required|one more step|security check|robot check|are you a robot
        are you human|are you a human|human verification|bot verification|verification required|captcha
        pardon our interruption|ddos-guard|security checkpoint|vercel security checkpoint|client challenge
        access to this page has been denied|checking your browser|making sure you're not a bot
        request rejected|nur einen moment|einen moment bitte|sicherheitsüberprüfung|un instant|un momento
        um momento|ci siamo quasi|even geduld|cierpliwości|bir dakika lütfen|один момент|вы не робот
        しばらくお待ちください|请稍候|安全验证|人机验证|잠시만 기다리십시오
    """),
    _entries("""
        you are human|you're human|you are a human|you're a human|you are not a robot|you're not a robot
        you're not a bot|you are not a bot|you were a bot|you are a real person|i'm not a robot
        i am not a robot|checking your browser|verifying your browser|security of your connection
        site connection is secure|unusual traffic from your|unusual activity from your|you have been blocked
        complete the security check|complete the captcha|enable javascript and cookies
        enter the characters you see|type the characters you see|press & hold|press and hold to
        your request is being verified|performing security verification|security service to protect
        requested url was rejected|incapsula incident|your request has been blocked|enable js and disable
        why have i been blocked|why do i have to complete|you are unable to access|sie ein mensch sind
        sie kein roboter sind|ich bin kein roboter|sicherheit ihrer verbindung|vous êtes humain
        vous êtes un humain|n'êtes pas un robot|ne suis pas un robot|sécurité de votre connexion|eres humano
        usted es un ser humano|eres un ser humano|no eres un robot|no soy un robot|você é humano
        você não é um robô|não sou um robô|essere un umano|sei un essere umano|non sei un robot
        non sono un robot|u een mens bent|je een mens bent|geen robot bent|jesteś człowiekiem
        nie jesteś robotem|du är en människa|du inte är en robot|insan olduğunuz|robot olmadığınız|вы человек
        вы не робот|я не робот|отправляли вы, а не робот|人間であることを確認|ロボットではありません|您是真人
        您是否是真人|请完成安全验证|请完成验证|사람인지 확인|로봇이 아닙니다|أنك إنسان|لست روبوت
    """),
    _entries("""
        captcha|robot|bots|automated|ray id|cloudflare|ip address|your browser|few seconds|verif|security
        blocked|your network|your computer|your request|site owner|cookies|javascript|sekunden|secondes
        segundos|secondi|seconden|sekund|секунд|запрос|数秒|几秒|验证
    """),
    widgets=_entries("captcha|turnstile|challenge-|cf-browser-verification|cf-error|cf-wrapper|cf-chl"),
)

ERROR_PAGE = Wall(
    Code.ERROR_PAGE,
    _names("""
        error|error response|not found|page not found|file not found|nothing found|article not found
        product not found|site not found|object not found|forbidden|access denied|access forbidden
        unauthorized|bad request|too many requests|server error|internal server error|application error
        runtime error|bad gateway|service unavailable|service temporarily unavailable|gateway timeout
        gateway time-out|connection timed out|web server is down|page unavailable|something went wrong
        an error occurred|whitelabel error page|database error|under maintenance|down for maintenance
        site maintenance|temporarily unavailable|under construction|we'll be back soon|we'll be right back
        account suspended|the request could not be satisfied|that's an error|fehler|nicht gefunden
        seite nicht gefunden|zugriff verweigert|wartungsarbeiten|erreur|page introuvable|page non trouvée
        accès refusé|página no encontrada|acceso denegado|erro|página não encontrada|acesso negado|errore
        pagina non trovata|accesso negato|fout|pagina niet gevonden|błąd|nie znaleziono strony
        strona nie została znaleziona|sidan hittades inte|sidan kunde inte hittas|hata|sayfa bulunamadı|ошибка
        страница не найдена|доступ запрещен|доступ запрещён|エラー|ページが見つかりません
        ページが見つかりませんでした|页面不存在|页面未找到|找不到页面|找不到網頁|페이지를 찾을 수 없습니다
        الصفحة غير موجودة
    """),
    _entries("""
        page you are looking for|page you're looking for|page you were looking for|page you requested
        page you have requested|page you are trying to|page you're trying to|page you tried to
        link you followed|resource you are looking for|find that page|find this page|find the page
        find what you're looking for|find what you were looking for|that page can't be found
        that page doesn't exist|that page does not exist|this page could not be found|this page can't be found
        this page doesn't exist|this page does not exist|this page isn't available|this page is not available
        this page is no longer|this content isn't available|error code explanation|nothing was found at this
        not found on this server|requested url|requested page|requested resource|you don't have permission to
        you do not have permission to|server encountered an internal error|unable to service your request
        unable to complete your request|processing your request|something went wrong on our
        sorry, something went wrong|unexpected error has occurred|exception has occurred
        error establishing a database|down for maintenance|unavailable for scheduled
        we're performing some maintenance|undergoing maintenance|undergoing scheduled maintenance
        we can't connect to the server|you have sent too many requests|not available in your country
        not available in your region|gesuchte seite|angeforderte seite|gewünschte seite|aufgerufene seite
        diese seite existiert nicht|seite konnte nicht gefunden|seite wurde nicht gefunden
        seite konnte leider nicht|ist ein fehler aufgetreten|page que vous cherchez|page que vous recherchez
        page demandée|cette page n'existe|une erreur est survenue|página que buscas|página que busca
        página que estás buscando|página solicitada|esta página no existe|página que você procura
        página que você está procurando|página que procura|esta página não existe|pagina che stai cercando
        pagina che cerchi|pagina richiesta|pagina die je zoekt|pagina die u zoekt|deze pagina bestaat niet
        opgevraagde pagina|strona, której szukasz|strona o podanym adresie|sidan du söker|sidan du letar efter
        aradığınız sayfa|запрашиваемая страница|запрошенная страница|такой страницы|страница, которую вы
        お探しのページ|指定されたページ|您访问的页面|你访问的页面|您要找的页面|您要查找的页面|요청하신 페이지
        찾으시는 페이지|الصفحة التي تبحث|الصفحة المطلوبة
    """),
    _entries("""
        404|403|500|502|503|error|error response|not found|sorry|oops|apolog|server|url|address|link|page
        search|try again|moved|contact|go back|back to|maintenance|fehler|seite|such|adresse|erreur|accueil
        recherche|página|inicio|búsqueda|busca|pagina|ricerca|zoek|stron|sida|sayfa|ошибк|страниц|адрес|главн
        ページ|页面|首页|페이지|الصفحة
    """),
)

CONSENT_WALL = Wall(
    Code.CONSENT_WALL,
    _names("""
        before you continue|cookie consent|consent|cookie settings|cookie preferences|cookie wall
        privacy settings|privacy gate|your privacy|your privacy choices|manage consent|bevor sie fortfahren
        cookie-einstellungen|datenschutzeinstellungen|privatsphäre-einstellungen|einwilligung|zustimmung
        avant de continuer|antes de continuar|prima di continuare|voordat je verdergaat|cookiemelding
    """),
    _entries("""
        we use cookies|we also use cookies|site uses cookies|we and our partners|partners use cookies
        we value your privacy|we care about your privacy|we respect your privacy|your privacy is important
        your privacy matters|before you continue to|our use of cookies|accept all|reject all|accept cookies to
        accept our cookies|need your consent|ask for your consent|withdraw your consent|you consent to
        wir verwenden cookies|wir nutzen cookies|wir benutzen cookies|verwendet cookies|nutzt cookies
        verwenden wir cookies|wir und unsere partner|alle akzeptieren|ihre zustimmung|ihre einwilligung
        mit werbung und tracking|nous utilisons des cookies|utilise des cookies|nos partenaires|tout accepter
        votre consentement|utilizamos cookies|usamos cookies|utiliza cookies|usa cookies|nuestros socios
        aceptar todo|tu consentimiento|su consentimiento|nossos parceiros|seu consentimento
        utilizziamo i cookie|utilizziamo cookie|utilizza i cookie|utilizza cookie|nostri partner|tuo consenso
        wij gebruiken cookies|we gebruiken cookies|gebruik van cookies|gebruikt cookies|jouw toestemming
        uw toestemming|używamy plików cookie|korzysta z plików cookie|nasi partnerzy|vi använder cookies
        vi använder kakor|çerezler kullan|çerezleri kullan|çerez kullan|мы используем файлы cookie
        мы используем cookie|использует файлы cookie|использует cookie|cookieを使用|クッキーを使用
        我们使用cookie|我们使用 cookie|网站使用cookie|网站使用 cookie|쿠키를 사용|نستخدم ملفات تعريف
    """),
    _entries("""
        cookie|consent|privacy|personali|partner|advertis|your ads|tracking|preferences|settings|your data
        personal data|measure|your choice|our services|legitimate interest|device|daten|werbung|einstellungen
        widerruf|données|publicit|confidentialité|choix|datos|publicidad|privacidad|dados|dati|pubblicit
        gegevens|advertenties|danych|prywatno|samtycke|çerez|данны|соглас|同意|동의|موافق
    """),
    buttons=_entries("""
        accept|agree|allow all|allow cookies|reject|decline|got it|akzeptieren|zustimmen|ablehnen
        einverstanden|refuser|aceptar|acepto|rechazar|aceitar|aceito|accetta|accetto|akkoord|akceptuj|zgadzam
        godkänn|kabul|принять|принимаю|согласен|同意|接受|동의|أوافق|قبول
    """),
    name_openings=("before you continue to ", "bevor sie zu ", "avant d'accéder à ", "antes de ir a "),
)

LOGIN_WALL = Wall(
    Code.LOGIN_WALL,
    _names("""
        log in|login|log on|sign in|sign-in|signin|sign up|log in or sign up|sign in or register|member login
        please log in|please sign in|login required|sign in required|authentication required|members only
        subscribers only|session expired|anmelden|anmeldung|einloggen|connexion|se connecter|identifiez-vous
        iniciar sesión|inicia sesión|entrar|iniciar sessão|accedi|inloggen|aanmelden|zaloguj się|logowanie
        logga in|giriş yap|вход|войти|авторизация|ログイン|登录|登入|로그인|تسجيل الدخول
    """),
    _entries("""
        log in to continue|login to continue|sign in to continue|subscribe to continue|register to continue
        log in to view|login to view|sign in to view|log in to see|sign in to see|log in to read
        sign in to read|subscribe to read|log in to access|sign in to access|subscribe to unlock
        log in to your account|sign in to your account|please log in|please login|please sign in
        you must be logged in|you must log in|you must be signed in|you need to log in|you need to sign in
        you need to be logged in|to continue reading|to keep reading|is for subscribers
        is for paid subscribers|is for members|only available to subscribers|only available to members
        reserved for subscribers|already a subscriber|already a member|forgot your password
        already have an account|don't have an account|forgot password|lost your password
        your session has expired|content is password protected|content is password-protected
        you've reached your|you have reached your|bitte melden sie sich an|bitte melde dich an
        melden sie sich an, um|müssen angemeldet sein|passwort vergessen|bitte loggen sie sich
        nur für abonnenten|um weiterzulesen|veuillez vous connecter|connectez-vous pour|devez être connecté
        réservé aux abonnés|mot de passe oublié|déjà abonné|inicia sesión para|inicie sesión para
        debes iniciar sesión|exclusivo para suscriptores|olvidaste tu contraseña|faça login para
        esqueceu a senha|exclusivo para assinantes|accedi per|devi effettuare l'accesso
        riservato agli abbonati|password dimenticata|log in om|wachtwoord vergeten|alleen voor abonnees
        zaloguj się, aby|nie pamiętasz hasła|logga in för att|için giriş yap|войдите, чтобы
        необходимо авторизоваться|забыли пароль|ログインしてください|ログインが必要|会員限定|请先登录|请登录
        登录后查看|忘记密码|로그인이 필요|로그인 후 이용|يرجى تسجيل الدخول
    """),
    _entries("""
        log in|login|logged|sign in|sign up|signing|password|account|subscri|member|register|email|e-mail
        username|terms|privacy|unlimited|cancel any|trial|per month|a month|anmeld|passwort|konto|abonn
        connect|compte|sesión|contraseña|cuenta|suscri|senha|conta|assin|abbona|wachtwoord|hasło|lösenord
        şifre|парол|аккаунт|ログイン|パスワード|登録|登录|密码|注册|로그인|비밀번호|كلمة المرور
    """),
    name_openings=("sign in to ", "log in to ", "login to ", "log into "),
)

APP_SHELL = Wall(
    Code.APP_SHELL,
    _names("""
        loading|please wait|redirecting|javascript required|javascript is required|javascript is disabled
        javascript is not available|wird geladen|lädt|chargement|chargement en cours|cargando|carregando
        caricamento|laden|ładowanie|laddar|yükleniyor|загрузка|読み込み中|加载中|로딩 중|جار التحميل
    """),
    _entries("""
        you need to enable javascript|please enable javascript|please turn on javascript
        must enable javascript|enable javascript to|without javascript enabled|site requires javascript
        app requires javascript|application requires javascript|page requires javascript
        javascript is disabled in|javascript is required to|javascript must be enabled
        browser does not support javascript|loading, please wait|please wait while|if you are not redirected
        you are being redirected|aktivieren sie javascript|aktiviere javascript|javascript aktivieren
        activer javascript|activez javascript|habilitar javascript|activa javascript|habilita javascript
        ative o javascript|abilita javascript|abilitare javascript|schakel javascript in|włącz javascript
        aktivera javascript|включите javascript|javascriptを有効に|启用javascript|启用 javascript
    """),
    _entries("javascript|browser|enable|loading|reload|refresh|help center|navigateur|navegador|браузер"),
)

WALLS = (BOT_CHECK, ERROR_PAGE, CONSENT_WALL, LOGIN_WALL, APP_SHELL)
"""The order in which walls are tried. A bot check is first, as it also asks for cookies and JavaScript."""

INTERJECTIONS = _names("oops|whoops|sorry|we're sorry|uh oh|uh-oh|oh no|please|hoppla|ups|oups|упс")
STATUS_WORDS = _names("http|status|code|error|page|fehler|erreur|errore|erro|fout|błąd|ошибка|エラー|错误")
"""Words that a title may have beside a status code, as in "HTTP error 404"."""

COURTESIES = _entries("""
    sorry|oops|apolog|please|try again|try searching|try a search|try the search|go back|head back|back to
    homepage|home page|leider|bitte|startseite|désolé|veuillez|accueil|lo sentimos|por favor|desculpe
    spiacenti|helaas|przepraszamy|tyvärr|üzgünüz|к сожалению|извините|申し訳|抱歉|죄송|عذر
""")
"""Apologies and advice, which any wall may have. A sentence with one is not off-topic."""

EXPLAINING = _entries("""
    means|indicates|signals|tells|occurs|happens|appears when|is returned|is shown|says|said|told|reads
    status code|bedeutet|besagt|sagte|signifie|indique|significa|indica|betekent|oznacza|означает
""")
"""Words which show that a sentence is about an error message, as in "404 means ..."."""
SUPPOSING = _entries("if|when|whenever|wenn|falls|lorsque|quand|cuando|quando|wanneer|если|когда")
"""Words that make a stock phrase after them hypothetical, as in "if the page is not found"."""

QUESTION_WORDS = _entries("how|why|what|warum|wie|pourquoi|comment|por qué|cómo|perché|waarom|почему|как")
"""A headline with one of these words belongs to an article, not to a wall."""
DOCUMENT_NAMES = _entries("""
    policy|statement|explained|guide|richtlinie|erklärung|politique|política|informativa|beleid|polityka
    политика|ポリシー|政策
""")
"""A headline that contains one of these belongs to a policy or a guide, not to a wall."""

MENU_LABELS = _names("""
    home|homepage|about|about us|contact|contact us|blog|news|products|services|pricing|shop|menu|search|login
    log in|sign in|sign up|register|help|faq|careers|privacy|privacy policy|terms|cart|skip to content
    startseite|über uns|kontakt|impressum|datenschutz|suche|accueil|à propos|inicio|contacto|início|contato
    chi siamo|contatti|over ons|strona główna|o nas|hem|om oss|ana sayfa|iletişim|главная|о нас|контакты
    ホーム|お問い合わせ|会社概要|首页|关于我们|联系我们|홈|الرئيسية|اتصل بنا
""")

SMALL_PRINT = _entries("""
    ©|(c) 19|(c) 20|copyright 19|copyright 20|rights reserved|rechte vorbehalten|droits réservés
    derechos reservados|direitos reservados|diritti riservati|права защищены|版权所有
""")

APP_ROOTS = _names("root|app|__next|__nuxt|___gatsby|app-root|react-root|svelte|q-app|application|main-app")
"""Ids and tags of the empty element that a JavaScript app fills."""

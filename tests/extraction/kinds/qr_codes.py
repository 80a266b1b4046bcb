"""An invitation to scan a QR code goes. A manual's step that uses one stays."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, hashed, wordpress
from tests.extraction.kinds._stories import BATTERY, FERRY, ORCHARD

CASES = [
    case(
        "share-widget",
        wordpress(
            ORCHARD.title,
            ORCHARD.html()
            + '<div class="wechat-qrcode"><h4>Share on WeChat</h4><div class="qrcode"><img src="/qr.png" alt=""></div><div class="help"><p>Open WeChat and scan the QR code to share this page with your friends.</p></div></div>',
        ),
        ORCHARD.paragraphs,
        ["scan the QR code", "Share on WeChat"],
    ),
    case(
        "figure",
        drupal(
            FERRY.title,
            FERRY.html()
            + '<figure><img src="/files/app-qr.png" alt="QR code" width="140" height="140"><figcaption>Scan the code to download our app and get the news as it happens.</figcaption></figure>',
        ),
        FERRY.paragraphs,
        ["Scan the code"],
    ),
    case(
        "beside-a-step",
        bootstrap(
            "Turn on two-step sign-in",
            """<p>With two-step sign-in, a stolen password is not enough to open your account. You need an authenticator on your phone.</p>
<ol><li>Open Security in your account settings, and choose Add a device.</li><li>Scan the QR code with your authenticator.</li><li>Type the six digits that it shows, and store the recovery codes somewhere safe.</li></ol>
<p>If the digits are refused, check that the phone sets its clock automatically.</p>""",
            '<div class="text-center border p-3"><img src="/qr/page.svg" alt=""><p>Scan to read this page on your phone</p></div>',
        ),
        ["Scan the QR code with your authenticator.", "sets its clock"],
        ["Scan to read this page"],
    ),
    case(
        "hashed",
        hashed(
            BATTERY.title,
            BATTERY.html()
            + '<div class="css-i5p0we"><img src="/a81f.png" alt="" width="120" height="120"><p>Scan the QR code to follow us for more stories like this one.</p></div>',
        ),
        BATTERY.paragraphs,
        ["Scan the QR code"],
    ),
]

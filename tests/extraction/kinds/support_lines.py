"""A manual keeps the line that says how to reach support."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, wordpress

RESET = [
    "Hold the button on the back of the hub for ten seconds, until the light turns amber.",
    "Wait for the light to blink blue. This can take two minutes, and the hub must stay plugged in.",
    "Open the app and add the hub again. Your schedules are restored from the last backup.",
]
INVOICE = [
    "Open Billing from the account menu, and choose the month that you need.",
    "Select Edit details to change the company name or the tax number on the invoice.",
    "Download the invoice again. The corrected copy keeps its number and its date.",
]
RESET_INTRODUCTION = "<p>A reset clears the hub's network settings. Try it when the hub has been offline for an hour although your other devices are connected.</p>"
INVOICE_INTRODUCTION = "<p>You can correct an invoice for ninety days after it was issued. Only an owner of the account can do so.</p>"
RESET_BODY = RESET_INTRODUCTION + "<ol>" + each("<li>{0}</li>", RESET) + "</ol>"
INVOICE_BODY = INVOICE_INTRODUCTION + "<ol>" + each("<li><p>{0}</p></li>", INVOICE) + "</ol>"

CASES = [
    case(
        "help-centre",
        bootstrap(
            "Reset the hub",
            '<section class="article-info"><div class="article-body">'
            + RESET_BODY
            + '<p>If the light stays red, contact our support team at <a href="mailto:help@example.com">help@example.com</a> with the serial number.</p></div></section>',
            '<div class="article-votes"><span>Was this article helpful?</span> <button>Yes</button> <button>No</button></div>',
        ),
        [*RESET, "contact our support team at", "help@example.com"],
        ["Was this article helpful"],
    ),
    case(
        "admonition",
        drupal(
            "Correct an invoice",
            INVOICE_BODY
            + '<div class="admonition note"><p class="admonition-title">Note</p><p>For older invoices, call our billing desk on 01632 960 114, Monday to Friday from 9 to 5.</p></div>',
        ),
        [*INVOICE, "call our billing desk on 01632 960 114"],
    ),
    case(
        "own-section",
        wordpress(
            "Reset the hub",
            RESET_BODY
            + '<h2 class="wp-block-heading">Still need help?</h2><p>Our engineers answer within one working day. <a href="/tickets/new">Open a support ticket</a> or ring 01632 960 552.</p>',
        ),
        [*RESET, "Our engineers answer within one working day", "01632 960 552"],
    ),
    case(
        "hashed",
        hashed(
            "Correct an invoice",
            INVOICE_BODY
            + '<div class="css-q9w4ub"><p>Questions about a charge? Write to us at <a href="mailto:billing@example.com">billing@example.com</a> and quote the invoice number.</p></div>',
        ),
        [*INVOICE, "billing@example.com", "quote the invoice number"],
    ),
]

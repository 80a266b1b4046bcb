import pytest
from lxml import etree

from tests.extraction.render.rendering import markdown, views


def macro(name, body="", **parameters):
    settings = "".join(
        f'<ac:parameter ac:name="{key}">{value}</ac:parameter>' for key, value in parameters.items()
    )
    return f'<ac:structured-macro ac:name="{name}">{settings}{body}</ac:structured-macro>'


def code(text):
    return f"<ac:plain-text-body><![CDATA[{text}]]></ac:plain-text-body>"


def rich(html):
    return f"<ac:rich-text-body>{html}</ac:rich-text-body>"


def task(number, status, body):
    return (
        f"<ac:task><ac:task-id>{number}</ac:task-id><ac:task-uuid>9f</ac:task-uuid>"
        f"<ac:task-status>{status}</ac:task-status><ac:task-body>{body}</ac:task-body></ac:task>"
    )


PAGE = '<ri:page ri:content-title="Fire Drill" />'


@pytest.mark.parametrize(
    ("storage", "expected"),
    [
        (
            macro("code", code("<p>a &amp; b</p>x\n  y"), language="xml", theme="Dark"),
            "```xml\n<p>a &amp; b</p>x\n  y\n```",
        ),
        (macro("noformat", code("a[b[0]]]]><![CDATA[>1"), nopanel="true"), "```\na[b[0]]>1\n```"),
        (
            macro("expand", rich(macro("code", code("ls"), title="List")), title="More"),
            "More\n\nList\n\n```\nls\n```",
        ),
        (macro("panel", rich("<p>Mind the step.</p>"), bgColor="#fff"), "Mind the step."),
        (f"<p>It is {macro('status', colour='Green', title='Done')} now.</p>", "It is Done now."),
        (f"<p>See {macro('jira', server='Tracker', serverId='1f', key='OPS-7')}.</p>", "See OPS-7."),
        (f"{macro('toc', maxLevel='2')}<p>Text</p>", "Text"),
        (f"<p>From {macro('include', **{'': f'<ac:link>{PAGE}</ac:link>'})}.</p>", "From Fire Drill."),
        (f"<p>Read <ac:link>{PAGE}</ac:link> first.</p>", "Read Fire Drill first."),
        (f"<p><ac:link>{PAGE}<ac:link-body>the <b>drill</b></ac:link-body></ac:link></p>", "the **drill**"),
        ('<p>In <ac:link><ri:attachment ri:filename="plan.pdf" /></ac:link>.</p>', "In plan.pdf."),
        ('<p>Ask <ac:link><ri:user ri:account-id="5b1" /></ac:link>.</p>', "Ask @user."),
        ('<p>Go to <ac:link ac:anchor="Exits" />.</p>', "Go to Exits."),
        ('<p>Fine <ac:emoticon ac:name="tick" /><ac:placeholder>Type here</ac:placeholder></p>', "Fine ✓"),
        (
            '<p><ac:image ac:alt="Plan"><ri:attachment ri:filename="a.png" /></ac:image>Exits</p>',
            "![Plan](a.png)Exits",
        ),
        (
            "<ac:layout><ac:layout-section><ac:layout-cell>Left</ac:layout-cell>"
            "<ac:layout-cell>Right</ac:layout-cell></ac:layout-section></ac:layout>",
            "Left\n\nRight",
        ),
        (
            "<ac:task-list>"
            + task(1, "complete", 'Pay by <time datetime="2026-05-01" />')
            + task(2, "incomplete", "<span>Sweep</span>")
            + "</ac:task-list>",
            "- ☑ Pay by 2026-05-01\n- ☐ Sweep",
        ),
        (
            '<ac:adf-extension><ac:adf-node type="panel">'
            '<ac:adf-attribute key="panel-type">note</ac:adf-attribute>'
            "<ac:adf-content><p>Once</p></ac:adf-content></ac:adf-node>"
            "<ac:adf-fallback><div><p>Once</p></div></ac:adf-fallback></ac:adf-extension>",
            "Once",
        ),
        (
            f"<table><tr><th>Due<th>Tasks<tr><td><time datetime='2026-05-01' /></td>"
            f"<td><ac:task-list>{task(1, 'complete', 'Pay')}</ac:task-list></table>",
            "| Due | Tasks |\n| --- | --- |\n| 2026-05-01 | ☑ Pay |",
        ),
    ],
)
def test_storage_format_reads_as_the_page_shows(storage, expected):
    assert markdown(storage, images=True) == expected


def test_the_callers_tree_is_not_changed_and_xpaths_find_its_elements():
    tree = etree.HTML(f"<p>First</p>{macro('info', rich('<p id=a>Second</p>'), icon='false')}")
    before = etree.tostring(tree)
    assert tree.xpath(views(tree).blocks[1].xpath)[0].get("id") == "a"
    assert etree.tostring(tree) == before

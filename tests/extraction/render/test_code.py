# ruff: noqa: E501 (each tool's markup stays on one line)
import pytest

from tests.extraction.render.rendering import markdown, read_back

CODE = "if a < b:\n\tgo( 1 )\n\n    stop"
LINES = CODE.replace("<", "&lt;").split("\n")
SOURCE = "\n".join(LINES)


def each(template, between=""):
    return between.join(template.format(line=line, n=n) for n, line in enumerate(LINES, 1))


HIGHLIGHTERS = {
    "plain": f"<pre>\n{SOURCE}\n</pre>",
    "breaks": f"<pre>{each('{line}', '<br>')}</pre>",
    "shiki": "<pre><code>" + each("<span class=line>{line}</span>", "\n") + "</code></pre>",
    "spans without line ends": f"<pre><code>{each('<span class=line>{line}</span>')}</code></pre>",
    "some lines marked": f"<pre><span class=highlight-code-line>{LINES[0]}</span>{LINES[1]}\n\n{LINES[3]}</pre>",
    "docusaurus": f"<pre><code>{each('<span class=token-line>{line}<br></span>')}</code></pre>",
    "a div a line": f"<pre><code>{each('<div class=token-line>{line}</div>')}</code></pre>",
    "divs on their own lines": "<pre>" + each("<div>{line}<br></div>", "\n") + "</pre>",
    "expressive code": "<pre>" + each("<div class=ec-line><div class=gutter><div class=ln>{n}</div></div><div>{line}</div></div>") + "</pre>",
    "prettify": f"<pre><ol class=linenums>{each('<li>{line}</li>')}</ol></pre>",
    "pygments inline": "<pre>" + each("<span class=linenos> {n}</span>{line}", "\n") + "</pre>",
    "chroma inline": "<pre>" + each('<span style="display:flex"><span style="user-select:none">{n}</span>{line}\n</span>') + "</pre>",
    "chroma table": f"<table><tr><td><pre>1\n2\n3\n4</pre></td>\n<td>\n<pre>{SOURCE}</pre></td></tr></table>",
    "hexo": "<table><tr><td class=gutter><pre>1<br>2</pre></td><td><pre>" + each("<span class=line>{line}</span><br>") + "</pre></td></tr></table>",
    "github": "<table>\n" + each("<tr>\n  <td class=blob-num data-line-number={n}></td>\n  <td class=blob-code>{line}</td>\n</tr>", "\n") + "</table>",
    "highlight.js numbers": "<pre><code><table>" + each("<tr><td class=hljs-ln-numbers>{n}</td><td>{line}</td></tr>") + "</table></code></pre>",
    "syntaxhighlighter": "<table><tr><td class=gutter>" + each("<div class=line>{n}</div>") + "</td><td><div>" + each("<div class=line><code>{line}</code></div>").replace("    ", "&nbsp;" * 4) + "</div></td></tr></table>",
    "codemirror 5": "<div class=CodeMirror-code>" + each("<div><div class=CodeMirror-linenumber>{n}</div><pre>{line}</pre></div>") + "</div>",
    "codemirror 6": f"<div class=cm-content>{each('<div class=cm-line>{line}</div>')}</div>",
    "gutter beside": f"<div><div class=line-numbers-wrapper>1<br>2</div><pre>{SOURCE}</pre></div>",
    "copy button": f"<pre><button>Copy</button><code>{SOURCE}</code></pre>",
    "code alone": f"<div><code>{SOURCE}</code></div>",
    "pasted from an editor": '<div style="font-family:Consolas;white-space:pre">' + each("<div>{line}<br></div>") + "</div>",
}  # fmt: skip


@pytest.mark.parametrize("name", HIGHLIGHTERS)
def test_code_is_exact_through_any_highlighter(name):
    assert markdown(HIGHLIGHTERS[name]) == f"```\n{CODE}\n```"


@pytest.mark.parametrize(
    "frame", ["<ol start=9><li>a<li>b{}</ol>", "<blockquote><ul><li>{}</ul></blockquote>"]
)
def test_code_is_exact_inside_lists_and_quotes(frame):
    assert read_back(frame.format(HIGHLIGHTERS["plain"])).findtext(".//li/pre/code") == CODE + "\n"


def test_fences_inside_code():
    code = "```py\nx = `y`\n````"
    assert read_back(f"<pre>{code}</pre>").findtext("pre/code") == code + "\n"


def test_numbers_and_tokens_that_are_code_stay():
    html = (
        '<pre><span class="number">10</span> PRINT\n<span>+</span><span class="token line">a\n</span></pre>'
    )
    assert markdown(html) == "```\n10 PRINT\n+a\n```"


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ('<pre><code class="hljs language-C++">x</code></pre>', "c++"),
        ('<pre class="prettyprint lang-py">x</pre>', "py"),
        ('<pre class="brush: js; gutter: false">x</pre>', "js"),
        ('<pre data-lang="rust">x</pre>', "rust"),
        ('<pre lang="go">x</pre>', "go"),
        ('<pre class="sourceCode haskell">x</pre>', "haskell"),
        ('<div class="highlight-python3"><div class="highlight"><pre>x</pre></div></div>', "python3"),
        ('<div class="highlight highlight-source-shell"><pre>x</pre></div>', "shell"),
        ('<div class="lang-en"><pre lang="en">x</pre></div>', ""),
        ('<pre class="language-plaintext">x</pre>', ""),
        ('<pre data-lang="a`&quot;&#10;b">x</pre>', ""),
    ],
)
def test_language(html, language):
    assert markdown(html) == f"```{language}\nx\n```"

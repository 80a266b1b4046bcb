# ruff: noqa: E501 (each tool's markup stays on one line)
import pytest

from tests.extraction.render.rendering import markdown, read_back, text

MATHML = "<msup><mi>x</mi><mn>2</mn></msup>"
ANNOTATED = (
    f'<math><semantics>{MATHML}<annotation encoding="application/x-tex">x^2</annotation></semantics></math>'
)
TYPESETTERS = {
    "katex": f'<span class="katex"><span class="katex-mathml">{ANNOTATED}</span><span aria-hidden="true">x2</span></span>',
    "mathjax 2": f'<span class="MathJax_Preview">x2</span><span class="MathJax">x2<math>{MATHML}</math></span><script type="math/tex">x^2</script>',
    "mathjax 2 without scripts": f'<span class="MathJax"><nobr>x2</nobr><math>{MATHML}</math></span>',
    "mathjax 3": f'<mjx-container class="MathJax"><mjx-math aria-hidden="true">x2</mjx-math><mjx-assistive-mml><math>{MATHML}</math></mjx-assistive-mml></mjx-container>',
    "mathjax 4": '<mjx-container><mjx-math data-latex="x^2">x2</mjx-math></mjx-container>',
    "mathml": f"<math>{MATHML}</math>",
    "wikipedia": r'<span class="mwe-math-element"><span style="display: none;"><math alttext="{\displaystyle x^2}"></math></span><img src="a.svg" alt="x^2"></span>',
    "sphinx": r'<span class="math notranslate">\(x^2\)</span>',
    "stack exchange": '<span class="math-container">$x^2$</span>',
    "wordpress": '<img class="latex" src="a.png" alt="x^2">',
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", TYPESETTERS)
def test_a_formula_comes_once_as_tex(name):
    html = f"<p>Take {TYPESETTERS[name]}, now.</p>"
    assert markdown(html, images=True) == "Take $x^2$, now."
    assert text(html) == "Take x^2, now."


@pytest.mark.parametrize(
    "formula",
    [
        f'<span class="katex-display">{TYPESETTERS["katex"]}</span>',
        f'<math display="block">{MATHML}</math>',
        '<script type="math/tex; mode=display">x^2</script>',
        '<span class="math display">\\[\nx^2\n\\]</span>',
    ],
)
def test_a_displayed_formula_is_a_block(formula):
    html = f"<p>Take{formula}now.</p>"
    assert markdown(html) == "Take\n\n$$x^2$$\n\nnow."
    assert read_back(html).find("div").get("class") == "math block"


def test_mathml_keeps_its_structure():
    html = """<math><mfrac><mn>1</mn><msqrt><msub><mi>a</mi><mn>10</mn></msub></msqrt></mfrac>
    <mi>sin</mi><mo>&#x2061;</mo><mfenced><mi>x</mi></mfenced></math>"""
    assert text(html) == r"\frac{1}{\sqrt{a_{10}}}\operatorname{sin}(x)"


def test_tex_in_text_is_math_only_where_the_page_would_typeset_it():
    body = r"<p>If \(a_1*b\) or $c_1$ costs $5 or $6</p>"
    assert markdown('<script src="/mathjax.js"></script>' + body) == r"If $a_1*b$ or $c_1$ costs \$5 or \$6"
    assert read_back(body).text_content().strip() == text(body)


def test_tex_cannot_carry_markup():
    html = '<math alttext="a$&lt;img src=x&gt;[b](javascript:c)"></math>'
    assert markdown(html) == r"$a\$< img src=x>[b] (javascript:c)$"


def test_a_class_named_math_is_not_enough():
    assert markdown('<p class="math">Algebra for $5</p>') == "Algebra for $5"

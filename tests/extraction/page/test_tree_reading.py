"""What the compiled walk reads from libxml2's nodes, where lxml's own way is not the obvious one."""

import gc

import pytest
from lxml import etree

from readability_loaders.extraction.page.flatten import flatten, flatten_with_elements
from readability_loaders.extraction.parse import parse


@pytest.mark.slow
def test_a_page_has_every_attribute_and_outlives_its_tree():
    page = flatten(parse('<title>Tîde</title><p data-é="ü" itemscope class="">Ebb<script>x = "é"</script>'))
    gc.collect()
    assert page.attributes[page.tagged("p")[0]] == {"data-é": "ü", "itemscope": "", "class": ""}
    assert [text.decode() for text in page.raw_texts.values()] == ["Tîde", 'x = "é"']


def test_text_in_several_nodes_and_namespaces():
    markup = '<div xmlns:x="urn:x"><p x:a="1">a<![CDATA[b]]>c<?pi?>d<b/>e<![CDATA[f]]></p><x:q>g</x:q></div>'
    page = flatten([etree.fromstring(markup, etree.XMLParser(strip_cdata=False))])
    assert page.texts == ["abcdef", "g"]
    assert page.outline.tags[-1] == "{urn:x}q"
    assert page.attributes[2] == {"{urn:x}a": "1"}


def test_the_walk_returns_to_its_document_after_a_frame():
    frame = '<iframe srcdoc="<p role=note>in</p>"></iframe>'
    roots = parse(f'<div>{frame}<p role="a">beside</p></div><p role="b">after</p>' + "<i>.</i>" * 1500)
    page, elements = flatten_with_elements(roots)
    assert page.texts == ["in", "beside", "after", "." * 1500]
    assert [element.tag for element in elements[1:]] == page.outline.tags[1:]
    assert flatten(roots).roles == page.roles

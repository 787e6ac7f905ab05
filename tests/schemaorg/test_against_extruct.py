"""Our JSON-LD and Microdata readers are faster than extruct's, and must find what it finds."""

import html
import json
from pathlib import Path

import extruct
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemaorg.extraction.pages import read_page
from schemaorg.summary import Tally
from tests.schemaorg.reading import page, read_files, read_pages

FOLDER = Path(__file__).parent / "markup"
TEXTS = st.text("ab Z9é&\"'/", min_size=1, max_size=8).map(lambda text: f"x{text}x")


def people(values):
    properties = {"name": TEXTS, "award": st.lists(TEXTS, min_size=1, max_size=3), "knows": values}
    return st.fixed_dictionaries({"@type": st.just("Person"), "jobTitle": TEXTS}, optional=properties)


PEOPLE = st.lists(st.recursive(people(TEXTS), people, max_leaves=3), min_size=1, max_size=3)
SEEDED = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def microdata(node, random, attribute=""):
    """One of the many ways to mark up a node."""
    inside, outside, references = [], [], []
    for name, values in list(node.items())[1:]:
        for value in values if type(values) is list else [values]:
            if type(value) is dict:
                inside.append(microdata(value, random, f'itemprop="{name}"'))
                continue
            text = html.escape(value)
            forms = ['<meta itemprop="{}" content="{}">', "<P><span ITEMPROP={}><b></b>{}</span>\n</P>"]
            forms += ["<data itemprop='{}' value='{}'>Other</data>", '<!-- c --><div itemprop="{}"> {} </div>']
            element = random.choice(forms).format(name, text)
            if name == "jobTitle" and not attribute and random.random() < 0.3:
                references.append(f"id{random.getrandbits(40)}")
                outside.append(f'<div id="{references[-1]}">{element}</div>')
            else:
                inside.append(element)
    scope = f'itemscope itemtype="https://schema.org/Person" itemref="{" ".join(references)}"'
    return f"<div {attribute} {scope}>{''.join(inside)}</div>{''.join(outside)}"


def by_extruct(text, syntax):
    """The entities in what extruct saves of a page."""
    found = extruct.extract(text, syntaxes=[syntax])[syntax]
    return read_files({"saved.json": json.dumps(found)})[0]


@SEEDED
@given(PEOPLE, st.randoms(use_true_random=True))
def test_microdata(nodes, random):
    named_apart = [node | {"name": f"Person {number}"} for number, node in enumerate(nodes)]
    text = page(body="".join(microdata(node, random) for node in named_apart))
    assert read_pages(text) == by_extruct(text, "microdata") != []


@SEEDED
@given(PEOPLE, st.sampled_from([None, 1]), st.booleans())
def test_json_ld(nodes, indent, escapes):
    text = page(*(json.dumps(node, indent=indent, ensure_ascii=escapes) for node in nodes), body="<script>a<b</script>")
    assert (
        read_page(text.encode(), None, None, Tally()).blocks == extruct.extract(text, syntaxes=["json-ld"])["json-ld"]
    )


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.html")), ids=lambda file: file.name)
def test_every_block_that_extruct_reads_in_the_sample_pages(file):
    encoding = "windows-1252" if "1252" in file.name else "UTF-8"
    theirs = extruct.extract(file.read_bytes(), encoding=encoding, syntaxes=["json-ld"], errors="ignore")
    blocks = read_page(file.read_bytes(), None, None, Tally()).blocks
    ours = [node for block in blocks for node in (block if type(block) is list else [block])]
    assert [node for node in theirs.get("json-ld", []) if node not in ours] == []

import gzip
import json

import pytest

from askschema.errors import AskSchemaError
from schemaorg import limits
from schemaorg.sources.files import CUT_OFF
from tests.schemaorg.reading import dump, page, read_files, read_sources

RECORDS = [{"@type": "Bakery", "name": "Café Müller’s crème"}, {"@type": "Bakery", "name": "Crumb"}]
LINES = dump(*RECORDS)
PRETTY = json.dumps(RECORDS, indent=2, ensure_ascii=False)
SAVED = {
    "bom.jsonl": LINES.encode("utf-8-sig"),
    "utf16.jsonl": LINES.replace("\n", "\r\n").encode("utf-16"),
    "ansi.jsonl": LINES.encode("cp1252"),
    "blank-rows.NDJSON": "\n \n" + LINES.replace("\n", "\r\r"),
    "title.jsonl": "Bakeries\n" + LINES,
    "title.json": "Bakeries\n" + PRETTY,
    "lines.json": LINES,
    "no-suffix": LINES,
    "zipped.jsonl.gz": gzip.compress(LINES.encode("utf-16")),
    "not-zipped.jsonl.gz": LINES,
    "array.json": json.dumps(RECORDS),
    "pretty.json": PRETTY.encode("utf-16"),
    "pretty.jsonl": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "first-beside-bracket.json": "[" + ",\n".join(LINES.splitlines()) + "]",
    "first-beside-bracket.jsonl": "[" + ",\n".join(LINES.splitlines()) + "\n]\n",
    "commas-first.json": "[" + "\n,".join(LINES.splitlines()) + "\n]",
    "first-beside-graph.jsonl": '{"@graph": [' + ",\n".join(LINES.splitlines()) + "]}",
    "arrays.jsonl": dump(*([record] for record in RECORDS)),
    "microdata.json": json.dumps(
        {"items": [{"type": ["https://schema.org/Bakery"], "properties": {"name": [r["name"]]}} for r in RECORDS]}
    ),
    "envelope.json": json.dumps({"count": 2, "items": RECORDS}),
    "utf16.html": page(*RECORDS).encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(name):
    assert read_files({name: SAVED[name]})[0] == RECORDS


def test_a_bad_line_costs_only_itself():
    entities, summary = read_files({"a.jsonl": '{"@type": "Bakery", "name": "Cut\n' + LINES})
    assert entities == RECORDS
    assert summary.dropped[0].page.endswith("a.jsonl:1")


def test_a_cut_archive_is_refused():
    with pytest.raises(AskSchemaError, match="can't be read"):
        read_files({"a.jsonl.gz": gzip.compress(LINES.encode())[:-12]})


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.nq", "a.warc"])
def test_a_file_that_is_cut_off_is_reported(name):
    quads = '_:a <http://schema.org/name> "Crumb" <https://example.com/> .'
    warc = gzip.decompress(warc_response("https://example.com/", "200 OK", "Server: x", page(*RECORDS).encode()))
    whole = {"a.jsonl": LINES.strip(), "a.json": PRETTY, "a.nq": quads, "a.warc": warc}[name]
    assert CUT_OFF not in read_files({name: whole})[1].reasons
    assert read_files({name: whole[:-15]})[1].reasons[CUT_OFF] == 1


def test_an_empty_dump_among_others_is_reported():
    assert read_files({"a.jsonl": LINES, "b.jsonl": ""})[1].reasons == {CUT_OFF: 1}


def test_a_document_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_JSON_BYTES", 60)
    with pytest.raises(AskSchemaError, match="JSON Lines"):
        read_files({"a.json": PRETTY})


def test_folders_and_globs(tmp_path):
    (tmp_path / "site [old]" / "deeper").mkdir(parents=True)
    (tmp_path / "site [old]" / "a.html").write_text(page(RECORDS[0]))
    (tmp_path / "site [old]" / "deeper" / "index.php?id=2").write_text(page(RECORDS[1]))
    (tmp_path / "site [old]" / "logo.png").write_bytes(b"\x89PNG")
    assert read_sources(tmp_path / "site [old]")[0] == RECORDS
    assert read_sources(f"{tmp_path}/**/*.html")[0] == RECORDS[:1]
    with pytest.raises(AskSchemaError, match="does not exist"):
        read_sources(tmp_path / "*.jsonl")


def warc_response(url, status, headers, body):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <{url}>\r\nContent-Length: {len(block)}\r\n"
    return gzip.compress(
        f"{head}Content-Type: application/http; msgtype=response\r\n\r\n".encode() + block + b"\r\n\r\n"
    )


def test_warc():
    cyrillic = page('{"@type": "Bakery", "name": "Хлеб"}').encode("koi8-r")
    zipped = gzip.compress(page(RECORDS[1]).encode())
    chunked = f"{len(zipped):x}\r\n".encode() + zipped + b"\r\n0\r\n\r\n"
    records = [
        warc_response("https://example.com/a", "200 OK", "Content-Type: text/html; charset=koi8-r", cyrillic),
        warc_response("https://example.com/gone", "404 Gone", "Content-Type: text/html", page(RECORDS[0]).encode()),
        warc_response("https://example.com/bad", "200 OK", "Content-Encoding: gzip", b"not zipped"),
        warc_response("https://example.com/odd", "200 OK", "Content-Encoding: unheard-of", b"?"),
        warc_response(
            "https://example.com/b", "200 OK", "Content-Encoding: gzip\r\nTransfer-Encoding: chunked", chunked
        ),
    ]
    entities, _ = read_files({"a.warc.gz": b"".join(records)}, processes=2)
    assert [(e["name"], e["@page"][-1]) for e in entities] == [("Хлеб", "a"), ("Crumb", "b")]


def test_nquads_as_web_data_commons_writes_them():
    template = """_:n1 <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://schema.org/Product> <{url}>   .
_:n1 <http://schema.org/Product/name> "Cr\\u00EApe <b>{n}</b>"@en <{url}>   .
_:n1 <http://schema.org/Product/sku> "broken
_:n1 <http://schema.org/offers> _:n2 <{url}>   .
_:n2 <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://schema.org/Offer> <{url}>   .
_:n2 <http://schema.org/price> "{n}.5E1"^^<http://www.w3.org/2001/XMLSchema#double> <{url}>   .
_:n2 <http://schema.org/availability> <http://schema.org/InStock> <{url}>   .
"""
    quads = "".join(template.format(n=n, url=f"https://example.com/{n}") for n in (1, 2))
    entities, summary = read_files({"part_0.gz": gzip.compress(quads.encode())}, processes=2)
    assert [(e["name"], e["offers"], e["@page"]) for e in entities] == [
        (f"Crêpe {n}", {"@type": "Offer", "price": n * 10 + 5, "availability": "InStock"}, f"https://example.com/{n}")
        for n in (1, 2)
    ]
    assert summary.reasons == {"invalid N-Quads statement": 2}

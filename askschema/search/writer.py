"""Write a site's search index."""

import filecmp
import json
import shutil
import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from askschema.cores import usable_cores
from askschema.records import Cell
from askschema.schema import Schema, Table
from askschema.search.documents import DocumentMaker
from askschema.search.embedder import MODEL_FILE, Embedder
from askschema.search.kinds import KINDS_FILE, Kinds
from askschema.search.languages import language_of, stop_words
from askschema.search.layout import EMBEDDER, FORMAT, TERMS_FILE, Array, array_path, digest
from askschema.search.site_answers import SiteAnswer, write_site_answers
from askschema.search.synonyms import SYNONYMS_FILE, read_synonyms
from askschema.search.terms import Analyzer
from askschema.search.word_lists import DATA

Rows = Callable[[Table], Iterable[Mapping[str, Sequence[Cell]]]]  # each row's cells, in the store's order

_LANGUAGE_SAMPLE = 2000  # rows
_EMBEDDED_AT_ONCE = 20_000


@dataclass(frozen=True)
class IndexSummary:
    language: str
    rows: int
    embedded: int  # the rows whose vectors the earlier index didn't have


def write_search_index(
    folder: Path,
    schema: Schema,
    rows: Rows,
    embedder: Path,
    *,
    answers: Sequence[SiteAnswer] = (),
    own_lists: Path | None = None,
    earlier: Path | None = None,
) -> IndexSummary:
    """Write the new folder `folder`. `own_lists` may hold an owner's synonyms and kinds, and `earlier` an old index."""
    analyzer = Analyzer(language_of(islice(rows(schema.tables[0]), _LANGUAGE_SAMPLE)))
    kinds = Kinds(_lists(KINDS_FILE, own_lists), analyzer)
    synonyms = read_synonyms(_lists(SYNONYMS_FILE, own_lists), analyzer)
    shutil.copytree(embedder, folder / EMBEDDER)
    vectors = _VectorWriter(folder, earlier)
    sizes = {}
    with closing(sqlite3.connect(folder / TERMS_FILE)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE terms (source, term, rows, weights);"
            "CREATE TABLE spellings (source, word, uses, PRIMARY KEY (source, word)) WITHOUT ROWID"
        )
        for table in schema.tables:
            names, summaries = _write_terms(database, table, DocumentMaker(table, analyzer, kinds), rows(table))
            sizes[table.name] = len(names)
            np.save(array_path(folder, schema, table.name, Array.NAMES), np.array(names, np.uint64))
            if summaries and not table.dependent:
                vectors.write(schema, table, summaries)
        database.execute("CREATE UNIQUE INDEX by_term ON terms (source, term)")
        write_site_answers(database, answers, vectors.embedder)
        about = {
            "format": FORMAT,
            "rows": sizes,
            "language": analyzer.language,
            "stop words": stop_words(analyzer.language),
            "synonyms": list(synonyms.items()),
            "kinds": [(phrase, asdict(kind)) for phrase, kind in kinds.by_phrase.items()],
        }
        database.execute("CREATE TABLE about AS SELECT ? AS json", [json.dumps(about)])
        database.commit()
    return IndexSummary(analyzer.language, sum(sizes.values()), vectors.embedded)


def _lists(name: str, own: Path | None) -> list[Path]:
    return [DATA / name, own / name] if own and (own / name).exists() else [DATA / name]


def _write_terms(
    database: sqlite3.Connection, table: Table, maker: DocumentMaker, rows: Iterable[Mapping[str, Sequence[Cell]]]
) -> tuple[list[int], list[str]]:
    """Index a table's terms. Returns the digest of each row's name, and its text to embed."""
    vocabulary: dict[str, int] = {}
    marked: dict[str, array[int]] = defaultdict(lambda: array("i"))
    spellings = Counter[str]()
    corpus, names, summaries = [], [], []
    for n, document in enumerate(map(maker.make, rows)):
        corpus.append(array("i", [vocabulary.setdefault(term, len(vocabulary)) for term in document.terms]))
        for mark in document.marks:
            marked[mark].append(n)
        spellings.update(document.words)
        names.append(digest(document.name))
        summaries.append(document.summary)
    insert = "INSERT INTO terms VALUES (?, ?, ?, ?)"
    database.executemany(insert, ((table.name, mark, marked[mark].tobytes(), b"") for mark in sorted(marked)))
    database.executemany(insert, ((table.name, *entry) for entry in _weighted(corpus, list(vocabulary))))
    words = ((table.name, word, uses) for word, uses in sorted(spellings.items()) if word.isalpha())
    database.executemany("INSERT INTO spellings VALUES (?, ?, ?)", words)
    return names, summaries


def _weighted(corpus: list[Any], terms: list[str]) -> Iterator[tuple[str, bytes, bytes]]:
    """Each term with its rows and its BM25 weight in each."""
    import bm25s

    if not terms:
        return
    matrix = bm25s.BM25().build_index_from_ids(list(range(len(terms))), corpus, show_progress=False)
    rows, weights, starts = matrix["indices"].astype(np.int32), matrix["data"], matrix["indptr"].tolist()
    for term, start, end in zip(terms, starts, starts[1:], strict=False):
        yield term, rows[start:end].tobytes(), weights[start:end].tobytes()


class _VectorWriter:
    """Embeds the texts that an earlier index with the same model has no vectors for."""

    def __init__(self, folder: Path, earlier: Path | None) -> None:
        self.embedder = Embedder(folder / EMBEDDER, threads=usable_cores())
        self.embedded = 0
        self._folder = folder
        self._known: dict[int, Any] = {}  # vectors, by their text's digest
        model = Path(EMBEDDER, MODEL_FILE)
        if earlier and (earlier / model).exists() and filecmp.cmp(earlier / model, folder / model, shallow=False):
            for path in earlier.glob(f"*-{Array.TEXTS}.npy"):
                vectors = np.load(path.with_name(path.name.replace(Array.TEXTS, Array.VECTORS)), mmap_mode="r")
                self._known.update(zip(np.load(path).tolist(), np.asarray(vectors), strict=True))

    def write(self, schema: Schema, table: Table, texts: list[str]) -> None:
        digests = [digest([text]) for text in texts]
        new = list({key: text for key, text in zip(digests, texts, strict=True) if key not in self._known}.items())
        for start in range(0, len(new), _EMBEDDED_AT_ONCE):
            keys, batch = zip(*new[start : start + _EMBEDDED_AT_ONCE], strict=True)
            self._known.update(zip(keys, self.embedder.embed(batch), strict=True))
        self.embedded += len(new)
        np.save(array_path(self._folder, schema, table.name, Array.TEXTS), np.array(digests, np.uint64))
        np.save(array_path(self._folder, schema, table.name, Array.VECTORS), [self._known[key] for key in digests])

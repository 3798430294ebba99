"""Cells that hold several values, spread over columns of their own."""

import ast
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.inputs import MOST_CLASSES
from cutline.metrics.core.labels import class_key
from cutline.metrics.errors import Note, quote, quote_all
from cutline.readers import limits
from cutline.readers.numbers import MISSING_WORDS, looks_numeric
from cutline.readers.table import TEXT, Table
from cutline.readers.vocabulary import LABEL, PREDICTED, ROLE, SCORE, TRUTH, says

from .header import usable_names

_SAMPLE = 20
_NAMING = LABEL | {"name", "category", "intent"}
# What stands around the numbers in [0.2 0.8], DenseVector([0.2, 0.8]) or tensor(0.2, device=…).
_WRAPPING = r"""[A-Za-z_][\w.]*\(|\w+=[^,)]*|[\[\](),"]"""
# Spark stores a vector as a record of these and "values".
_VECTOR_FIELDS = (".type", ".size", ".indices")


def spread_nested(table: Table) -> Table:
    """Split probability vectors and the {label, score} objects of text classifiers."""
    names: list[str] = []
    columns: list[pa.ChunkedArray] = []
    notes, origins = list(table.notes), dict(table.origins)
    for name, cells in zip(table.names, table.cells.columns, strict=True):
        if name.endswith(_VECTOR_FIELDS) and f"{name.rpartition('.')[0]}.values" in table.names:
            continue
        parts = _parts(name, cells, table) if cells.type == TEXT else {}
        if len(parts) > 1:
            notes.append(Note("cell_split", f"Split {quote(name)} into {quote_all(parts, 4)}."))
        header, stem = origins.get(name, (name, ""))[0], name.removesuffix(".values")
        origins |= {part: (header, part.removeprefix(stem) or "[0]") for part in parts}
        parts = parts or {name: cells}
        names += parts
        columns += parts.values()
    limits.check_shape(len(table), len(names))
    spread = pa.table(columns, names=usable_names(names))
    return replace(table, cells=spread, notes=tuple(notes), origins=origins)


def _sample(cells: pa.ChunkedArray) -> list[str]:
    """Return the first cells that hold anything, if most of them end in a bracket."""
    texts = [text.strip() for text in cells.slice(0, _SAMPLE).to_pylist()]
    filled = [text for text in texts if text.casefold() not in MISSING_WORDS]
    # Accounts write a negative number as (0.2).
    nested = [text for text in filled if re.search(r"[\]}]$|[\w,].*\(.*\)$|,\s.*\)$", text[-200:])]
    return nested if 2 * len(nested) > len(filled) else []


def _parts(name: str, cells: pa.ChunkedArray, table: Table) -> dict[str, pa.ChunkedArray]:
    if not (sample := _sample(cells)):
        return {}
    if (says(name, ROLE) or "label" in sample[0]) and all(map(_labelled_scores, sample)):
        return _split_labelled(name, list(map(_labelled_scores, cells.to_pylist())))
    length = _vector_length(sample)
    is_truth = says(name, TRUTH | LABEL) and not says(name, SCORE | PREDICTED)
    if length > 1 and is_truth and all(map(_indicators, sample)):
        vectors = {text: _indicators(text) for text in cells.unique().to_pylist()}
        hot = {t: str(v.index("1")) if v.count("1") == 1 else "" for t, v in vectors.items()}
        # With none or several in some rows, each place is a label of its own.
        if any(vectors[text] and not hot[text] for text in hot):
            return _split_vectors(name, cells, length)
        return {name: pa.chunked_array([[hot[text] for text in cells.to_pylist()]], TEXT)}
    if length < 2 or not says(name, SCORE | PREDICTED):
        # A vector of one number is just that number, with no class to its position.
        return {name: _bare_items(cells)} if length == 1 else {}
    # Zero-shot classifiers sort each row's scores, and list the labels in the same order.
    for other, labels in zip(table.names, table.cells.columns, strict=True):
        listed = _sample(labels) if labels.type == TEXT and says(other, LABEL) else []
        if listed and all(_paired(text, sample[0]) for text in listed):
            return _split_labelled(name, list(map(_paired, labels.to_pylist(), cells.to_pylist())))
    return _split_vectors(name.removesuffix(".values"), cells, length)


def _vector_length(sample: list[str]) -> int:
    """Return the count of numbers in each cell; 0 if they differ or hold something else."""
    vectors = [re.sub(_WRAPPING, " ", text).split() for text in sample]
    length = len(vectors[0])
    even = length <= MOST_CLASSES and all(len(vector) == length for vector in vectors)
    return length if even and all(all(map(looks_numeric, vector)) for vector in vectors) else 0


def _indicators(text: str) -> list[str]:
    """Return the items of a vector of 0 and 1, or none if the cell is not one."""
    items = [class_key(item) for item in re.sub(_WRAPPING, " ", text).split()]
    return items if items[1:] and set(items) <= {"0", "1"} else []


def _bare_items(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, _WRAPPING, " "))


def _split_vectors(name: str, cells: pa.ChunkedArray, length: int) -> dict[str, pa.ChunkedArray]:
    items = pc.utf8_split_whitespace(_bare_items(cells))
    items = pc.if_else(pc.equal(pc.list_value_length(items), length), items, None)
    return {f"{name}[{i}]": pc.list_element(items, i).fill_null("") for i in range(length)}


def _literal(text: str) -> Any:
    """Parse a cell written in JSON or as Python prints it; return None if it is neither."""
    if len(text) > 100_000:
        return None
    if '"' not in text and "\\" not in text:
        # Many times quicker, for the simple records that most cells are.
        with suppress(ValueError, RecursionError):
            return json.loads(text.replace("'", '"'))
    try:
        return ast.literal_eval(re.sub(r"np\.\w+\(", "(", text.strip()))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _labelled_scores(text: str) -> dict[str, str]:
    """Parse {label: score}, from just that or from pairs of a label and a score."""
    value = _literal(text)
    items = value if isinstance(value, list) else [value]
    if all(pairs := [_label_and_score(item) for item in items]):
        return dict(filter(None, pairs))
    if not isinstance(value, dict) or len(value) < 2:
        return {}
    are_numbers = all(isinstance(v, float) or looks_numeric(str(v)) for v in value.values())
    return {str(label): str(score) for label, score in value.items()} if are_numbers else {}


def _label_and_score(item: object) -> tuple[str, str] | None:
    """Read ('yes', 0.8), or a record with one key for each, whatever they are called."""
    if isinstance(item, dict):
        found = [[v for k, v in item.items() if says(str(k), kind)] for kind in (_NAMING, SCORE)]
        item = [values[0] for values in found if len(values) == 1]
    elif not (isinstance(item, list | tuple) and item and isinstance(item[0], str)):
        return None
    is_pair = len(item) == 2 and looks_numeric(str(item[1]))
    return (str(item[0]), str(item[1])) if is_pair else None


def _paired(labels: str, scores: str) -> dict[str, str]:
    """Return {label: score} from a list of words and a list of as many numbers."""
    names = [name.strip("'\" ") for name in labels.strip("[] ").split(",")]
    numbers = re.sub(_WRAPPING, " ", scores).split()
    fits = len(names) == len(numbers) and not any(map(looks_numeric, names))
    return dict(zip(names, numbers, strict=True)) if fits else {}


def _split_labelled(name: str, rows: list[dict[str, str]]) -> dict[str, pa.ChunkedArray]:
    parts: dict[str, list[str]] = defaultdict(lambda: [""] * len(rows))
    top_only = max(map(len, rows)) == 1
    for position, scores in enumerate(rows):
        for label, score in scores.items():
            if top_only:
                parts[f"{name}: predicted label"][position] = label
            parts[f"{name}: score" if top_only else f"{name}: score ({label})"][position] = score
        limits.check_shape(len(rows), len(parts))
    return {part: pa.chunked_array([texts], TEXT) for part, texts in parts.items()}

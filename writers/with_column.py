"""A file written out again with each row's decision: every row, and every cell as it came."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from cutline.metrics.core.progress import tell
from cutline.metrics.errors import InputError, Note, counted, quote, quote_all
from cutline.readers import Table
from cutline.readers.formats.folder import is_parquet, parts_of
from cutline.readers.formats.header import usable_names
from cutline.readers.formats.pieces import pieces
from cutline.readers.long_texts import restore_texts
from cutline.readers.original import Original
from cutline.readers.table import TEXT

from .export import write_header, write_rows
from .own_text import OwnText

COLUMN = "decision"
MEDIA_TYPES = {
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".txt": "text/plain",
    ".parquet": "application/vnd.apache.parquet",
}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".json", ".jsonl", ".gz", ".zip")
# What the reader skips or shortens may still be written.
_UNTRUE_HERE = ("title_skipped", "header_repeated", "footer_skipped", "texts_shortened")
_SPARK_SCHEMA = b"org.apache.spark.sql.parquet.row.metadata"

Source = Path | bytes | Table
Decided = Iterable[tuple[Table, pa.Array]]


def own_suffix(source: Source, name: str) -> str:
    """Return the suffix, of the MEDIA_TYPES, under which a file comes back as it came."""
    if isinstance(source, bytes) and is_parquet(source):
        return ".parquet"
    return next((each for each in Path(name.lower()).suffixes if each in (".tsv", ".txt")), ".csv")


def write_with_column(
    source: Source,
    decide: Callable[[Table], pa.Array],
    file: BinaryIO,
    *,
    suffix: str = ".csv",
    encoding: str | None = None,
    sheet: str | None = None,
) -> list[Note]:
    """Write the source again with a column of decisions, and return notes.

    `decide` gives a text for each row of a piece; a null or an empty one is no decision.

    `suffix` ends the output's name. The notes say whatever is not as it came.
    """
    if (suffix := suffix.lower()) in _NOT_WRITTEN:
        message = "Decisions are written as .csv, .tsv, .txt or .parquet. Name one."
        raise InputError(message, option="output")
    read = [source] if isinstance(source, Table) else pieces(source, encoding=encoding, sheet=sheet)
    tables = iter(read)
    if (first := next(tables, None)) is None:
        raise InputError("There are no rows to decide on. Export them again.")
    name = _free_name(original := _original(first))
    is_own_text = original.text is not None and suffix != ".parquet"
    notes: list[Note] = []
    overlong = left_out = 0

    def decided(tables: Iterable[Table]) -> Decided:
        nonlocal overlong, left_out
        done = 0
        for table in tables:
            tell(f"Writing the decisions: {done:,} rows so far")
            done += len(table)
            overlong += len(table.overlong)
            if table.original:
                left_out += table.original.skipped
                if at := ", ".join(f"{number:,}" for number in table.original.footer):
                    text = f"Totals or remarks under the table are kept, with no decision: row {at}"
                    notes.append(Note("footer_kept", f"{text}.", warning=True))
            kept = tuple(note for note in table.notes if note.code not in _UNTRUE_HERE)
            decisions = decide(replace(table, notes=kept)).cast(pa.string())
            yield table, pc.if_else(pc.equal(decisions, ""), None, decisions)

    rows, formulas = decided(chain([first], tables)), 0
    if is_own_text:
        writer = OwnText(file, original, name)
        for table, decisions in rows:
            writer.write(table, decisions)
        formulas, left_out = writer.formulas, writer.left_out
        if suffix == ".tsv" and writer.delimiter != "\t":
            message = f"Kept the file's own delimiter, {writer.delimiter!r}, and wrote no tabs."
            notes.append(Note("delimiter_kept", message))
    elif suffix == ".parquet":
        _write_parquet(_with_same_columns(_parts(rows, name), _fields_of_folder(source)), file)
    else:
        delimiter = "\t" if suffix == ".tsv" else ","
        for index, part in enumerate(_with_same_columns(_parts(rows, name))):
            if index == 0:
                names = [] if original.names is None else part.column_names
                formulas += write_header(names, file, delimiter)
            formulas += write_rows(part, file, delimiter)

    if name != COLUMN:
        message = f"The file has a column {quote(COLUMN)}, so the new one is {quote(name)}."
        notes.append(Note("column_renamed", message, warning=True))
    if left_out:
        message = f"Left out {counted(left_out, 'row')} of titles, blanks or repeated headers."
        notes.append(Note("rows_left_out", message))
    if overlong:
        place = "come after the decision" if is_own_text else "are joined to the last cell"
        message = (
            f"In {counted(overlong, 'row')} with more cells than the header, the rest {place}."
        )
        notes.append(Note("cells_too_many", message, warning=True))
    if formulas:
        message = (
            f"Put a ' before {counted(formulas, 'cell')} that a spreadsheet would run as a formula."
        )
        notes.append(Note("formulas_defused", message))
    return notes


def _original(table: Table) -> Original:
    return table.original or Original.of(
        pa.table(restore_texts(table.cells.columns, table.full_texts), names=table.names)
    )


def _free_name(original: Original) -> str:
    own = next(iter(original.parts())).column_names if original.names == () else original.names
    # Databases do not tell names apart by case.
    taken = {name.casefold() for name in usable_names([*(own or ()), *original.beside])}
    names = chain([COLUMN], (f"{COLUMN} ({copy})" for copy in count(2)))
    return next(name for name in names if name not in taken)


def _parts(rows: Decided, name: str) -> Iterator[pa.Table]:
    for table, decisions in rows:
        original, done = _original(table), 0
        decisions = pa.concat_arrays([decisions, pa.nulls(len(original.footer), pa.string())])
        for cells in original.parts():
            part = _with_overflow(cells, table) if table.overlong else cells
            if original.names != ():
                part = _named(part, original.names or ())
            for column, value in original.beside.items():
                each = pa.scalar(value or None, pa.string())
                part = part.append_column(column, pa.repeat(each, len(part)))
            yield part.append_column(name, decisions.slice(done, len(part)))
            done += len(part)


def _named(cells: pa.Table, names: Sequence[str]) -> pa.Table:
    """Name the columns. Rows that are lists may all be longer or shorter than the header."""
    spare = cells.num_columns - len(names)
    lacking = [pa.nulls(len(cells), TEXT)] * -spare
    return pa.table([*cells.columns, *lacking], names=[*names, *[""] * spare])


def _with_overflow(cells: pa.Table, table: Table) -> pa.Table:
    """Join the cells that a row has too many to its last column."""
    if table.original is None or (text := table.original.text) is None:
        return cells
    numbers = np.append(table.row_numbers, table.original.footer)
    is_long, dialect, rests = np.isin(numbers, table.overlong), text.dialect, []
    wanted, above = numbers[is_long].astype(int), text.above
    for places in dialect.places(text.content):
        firsts = np.append(0, places.last + 1)
        for row in wanted[(wanted > above) & (wanted <= above + len(places.last))] - above - 1:
            line = text.content[places.starts[firsts[row]] : places.ends[places.last[row]]]
            found = next(
                dialect.rows(b" ".join(line.split()) if dialect.delimiter == " " else line)
            )
            rests.append(dialect.delimiter.join(found[text.width - 1 :]))
        above += len(places.last)
    last = cells.column(text.width - 1).combine_chunks()
    joined = pc.replace_with_mask(last, pa.array(is_long), pa.array(rests, TEXT))
    return cells.set_column(text.width - 1, "", joined)


def _fields_of_folder(source: Source) -> list[pa.Field]:
    """Return all the parts' fields, since the first may lack a column or its type."""
    if isinstance(source, Path) and source.is_dir():
        schemas = [parquet.read_schema(part) for part in parts_of(source) if is_parquet(part)]
        with suppress(pa.ArrowException):
            return list(pa.unify_schemas(schemas, promote_options="permissive"))
    return []


def _with_same_columns(
    parts: Iterator[pa.Table], fields: Iterable[pa.Field] = ()
) -> Iterator[pa.Table]:
    """Yield the parts with the columns of the first, in its order, after any `fields`."""
    first = next(parts)
    if known := {field.name: field for field in fields}:
        others = [field for field in first.schema if field.name not in known]
        schema = pa.schema([*known.values(), *others], first.schema.metadata)
        first = _in_columns(schema, first)
        yield _cast(first, schema)
    else:
        yield first
    yield from (_in_columns(first.schema, part) for part in parts)


def _in_columns(schema: pa.Schema, part: pa.Table) -> pa.Table:
    if part.column_names == schema.names:
        return part
    names, own = usable_names(schema.names), usable_names(part.column_names)
    columns = dict(zip(own, part.columns, strict=True))
    if extra := columns.keys() - set(names):
        raise InputError(
            f"Later rows have columns that the first lack: {quote_all(sorted(extra), 5)}. "
            "Give every row the same columns."
        )
    nothing = pa.nulls(len(part))
    return pa.table([columns.get(name, nothing) for name in names], names=schema.names)


def _cast(part: pa.Table, schema: pa.Schema) -> pa.Table:
    try:
        return part.rename_columns(schema.names).cast(schema)
    except (pa.ArrowException, ValueError) as error:
        raise InputError(
            "A column's type differs between the first rows and later ones. Export them with the "
            "same types, or write the decisions as .csv."
        ) from error


def _write_parquet(parts: Iterator[pa.Table], file: BinaryIO) -> None:
    first = next(parts)
    names, about = first.column_names, dict(first.schema.metadata or {})
    if not all(names) or len(set(names)) < len(names):
        names = usable_names(names)
    fields = [field.with_name(name) for field, name in zip(first.schema, names, strict=True)]
    # Spark sees only the columns that its own schema lists, and reads nanoseconds only as INT96.
    if is_spark := _SPARK_SCHEMA in about:
        about[_SPARK_SCHEMA] = _spark_schema(about[_SPARK_SCHEMA], names)
    as_int96 = is_spark and any("timestamp[ns" in str(field.type) for field in fields)
    schema = pa.schema(fields, about)
    with parquet.ParquetWriter(file, schema, use_deprecated_int96_timestamps=as_int96) as writer:
        for part in chain([first], parts):
            writer.write_table(_cast(part, schema))


def _spark_schema(written: bytes, names: list[str]) -> bytes:
    with suppress(ValueError, LookupError, TypeError):
        known = {field["name"]: field for field in json.loads(written)["fields"]}
        text = {"type": "string", "nullable": True, "metadata": {}}
        fields = [known.get(name, {"name": name, **text}) for name in names]
        return json.dumps({"type": "struct", "fields": fields}).encode()
    return written

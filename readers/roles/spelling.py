"""What the reader made of the way in which the classes are written."""

from collections.abc import Sequence

from cutline.metrics.errors import Answer, Note, quote, quote_all

from ..column import Column
from ..table import Table


def spelling_notes(table: Table, columns: Sequence[Column]) -> list[Note]:
    """`columns` hold classes."""
    notes = [
        Note(
            "spellings_merged",
            f"In {quote(column.name)}, took {quote_all(odd, 4)} for the plain spelling.",
        )
        for column in columns
        if (odd := column.respelled)
    ]
    foreign = [name for c in columns for name in c.classes.names if not name.isascii()]
    if foreign and table.code_pages:
        message = (
            f"The text is not UTF-8. Read as Windows-1252, its classes include "
            f"{quote_all(dict.fromkeys(foreign), 5)}. If they look wrong, name its encoding."
        )
        confirm = Answer("They look right", **dict(table.code_pages))
        notes.append(Note("encoding_doubted", message, warning=True, answers=(confirm,)))
    return notes

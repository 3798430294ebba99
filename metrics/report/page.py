"""Puts the report together."""

import base64

from ..analysis.results import Results
from ..analysis.save import to_save
from ..errors import quote
from ..io.roles import filters
from . import bundle
from .command import command
from .markup import FOLDER, TEMPLATES
from .sections import sections


def render(results: Results) -> str:
    """The report on the model in view, as HTML."""
    cases, saved = results.words.cases.counted(results.cases), to_save(results)
    only = f", only those where {filters.in_words(results.spec.only)}" if results.spec.only else ""
    notes = [note for note in results.saved_notes if note.warning]
    # The columns that were not used stay out of the report, their names included.
    notes += [note for note in results.notes if note.code != "columns_unused"]
    return TEMPLATES.get_template("report.html").render(
        source=results.provenance,
        about=f"The model {quote(results.chosen.name)}, tried on {cases} "
        f"whose outcome is known{only}.",
        sections=list(sections(results)),
        notes=notes,
        command=command(results),
        is_confirmed=results.is_on_new_cases and not results.has_many_classes,
        analysis=saved.to_dict(),
        analysis_file=base64.b64encode(saved.to_bytes()).decode(),
        styles=bundle.styles(),
        import_map=bundle.import_map(),
        plotly=bundle.plotly_script(),
        script=(FOLDER / "report.js").read_text(encoding="utf-8"),
    )

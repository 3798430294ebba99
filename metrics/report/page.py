"""Puts the report together."""

import base64
from typing import Any

from ..analysis.results import Results
from ..analysis.save import to_save
from ..plots.style import OUTCOME_COLOURS
from . import bundle
from .brief import about, brief_of, title_of
from .command import command
from .markup import FOLDER, TEMPLATES
from .pictures import as_svg
from .sections import sections

# What a sheet holds at the usual size of type.
_ROOMY_LETTERS = 2300


def render(results: Results) -> str:
    """The report on the model in view, as HTML."""
    saved = to_save(results)
    notes = [note for note in results.saved_notes if note.warning]
    # The columns that were not used stay out of the report, their names included.
    notes += [note for note in results.notes if note.code != "columns_unused"]
    return TEMPLATES.get_template("report.html").render(
        source=results.provenance,
        title=title_of(results),
        about=about(results),
        own_notes=results.spec.notes,
        **({"brief": None} if results.has_many_classes else _first_page(results)),
        sections=list(sections(results)),
        notes=notes,
        command=command(results),
        is_confirmed=results.is_on_new_cases and not results.has_many_classes,
        analysis=saved.to_dict(),
        analysis_file=base64.b64encode(saved.to_bytes()).decode(),
        styles=bundle.styles(),
        import_map=bundle.import_map("view.js", "decide.js", "classes.js", "confidence.js"),
        plotly=bundle.plotly_script(),
        script=(FOLDER / "report.js").read_text(encoding="utf-8"),
    )


def render_one_page(results: Results) -> str:
    """The report's first page alone, with no script."""
    template = TEMPLATES.get_template("one_page.html")
    return template.render(_first_page(results), styles=bundle.own_styles())


def _first_page(results: Results) -> dict[str, Any]:
    brief = brief_of(results)
    density = round(max(1.0, brief.length / _ROOMY_LETTERS) ** 0.5, 2)
    return {"brief": brief, "density": density, "as_svg": as_svg, "colours": OUTCOME_COLOURS}

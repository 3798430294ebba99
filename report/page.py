"""Puts the report together."""

import base64
from typing import Any

from cutline.analysis.results import Results
from cutline.analysis.save import to_save

from . import attachments, bundle
from .brief import about, brief_of, title_of
from .command import command
from .markup import FOLDER, TEMPLATES
from .sections import sections

# What a sheet holds at the usual size of type.
_ROOMY_LETTERS = 2300


def render(results: Results) -> str:
    """Return the report on the model in view, as HTML."""
    saved = to_save(results)
    # The columns that were not used stay out of the report, their names included.
    notes = [n for n in results.notes if n.code not in ("columns_unused", "analysis_applied")]
    return TEMPLATES.get_template("report.html").render(
        source=results.provenance,
        title=title_of(results),
        about=about(results),
        model=results.chosen.name,
        fingerprint=results.loaded.fingerprint,
        own_notes=results.spec.notes,
        **({"brief": None} if results.positive is None else _first_page(results)),
        sections=list(sections(results)),
        notes=notes,
        command=command(results),
        is_confirmed=results.is_on_new_cases and bool(results.confirming or results.confirmations),
        analysis=saved.to_dict(),
        analysis_file=base64.b64encode(saved.to_bytes()).decode(),
        styles=bundle.styles(),
        import_map=bundle.import_map(
            "view.js", "decide.js", "classes.js", "confidence.js", "labels.js", "attached.js"
        ),
        files_of=attachments.of_table,
        script=(FOLDER / "report.js").read_text(encoding="utf-8"),
    )


def render_one_page(results: Results) -> str:
    """Return the report's first page alone, with no script."""
    template = TEMPLATES.get_template("one_page.html")
    return template.render(_first_page(results), styles=bundle.own_styles())


def _first_page(results: Results) -> dict[str, Any]:
    brief = brief_of(results)
    density = round(max(1.0, brief.length / _ROOMY_LETTERS) ** 0.5, 2)
    sizes = [0, *(change.size for change in brief.changes)]
    least, scale = min(sizes), 100 / (max(sizes) - min(sizes) or 1)
    bars = [
        (each, round((min(each.size, 0) - least) * scale, 1), round(abs(each.size) * scale, 1))
        for each in brief.changes
    ]
    return {"brief": brief, "density": density, "bars": bars, "zero": round(-least * scale, 1)}

"""Puts the report together."""

from ..analysis import Analysis
from ..class_analysis import ClassAnalysis
from ..errors import quote
from ..findings import Findings
from ..settings import Settings
from .command import Source, command
from .markup import FOLDER, TEMPLATES


def render(
    analysis: Analysis | ClassAnalysis, settings: Settings, source: Source, model: int = 0
) -> str:
    """The report on one of the models, as HTML."""
    from . import bundle, sections  # noqa: PLC0415 - they bring in Plotly

    if isinstance(analysis, Analysis):
        findings = Findings(analysis, settings)
        parts = list(sections.of_two_classes(findings, findings.models[model]))
        notes = findings.notes
    else:
        parts = list(sections.of_many_classes(analysis.results[model].model, settings))
        notes = analysis.data_notes
    name, roles = analysis.results[model].name, analysis.predictions.roles
    cases = settings.words.cases.counted(analysis.cases)
    only = (
        f", only those where {quote(roles.only[0])} is {quote(roles.only[1])}" if roles.only else ""
    )
    return TEMPLATES.get_template("report.html").render(
        title=source.title or source.file,
        about=f"The model {quote(name)}, tried on {cases} whose outcome is known{only}.",
        sections=parts,
        # The columns that were not used stay out of the report, their names included.
        notes=[note for note in notes if note.code != "columns_unused"],
        credit=source.credit,
        command=command(source, roles, settings, name if len(analysis.results) > 1 else None),
        styles=bundle.styles(),
        import_map=bundle.import_map(),
        plotly=bundle.plotly_script(),
        script=(FOLDER / "report.js").read_text(encoding="utf-8"),
    )

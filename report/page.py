"""Puts the report together."""

from demos import DEMOS
from metrics.analysis import Analysis
from metrics.class_analysis import ClassAnalysis
from metrics.errors import quote
from metrics.findings import Findings
from metrics.settings import Settings
from report.command import Source, command
from report.markup import FOLDER, TEMPLATES


def render(
    analysis: Analysis | ClassAnalysis, settings: Settings, source: Source, model: int = 0
) -> str:
    """The report on one of the models, as HTML."""
    from report import bundle, sections  # noqa: PLC0415 - they bring in Plotly

    if isinstance(analysis, Analysis):
        findings = Findings(analysis, settings)
        parts = list(sections.of_two_classes(findings, findings.models[model]))
        notes = findings.notes
    else:
        parts = list(sections.of_many_classes(analysis.results[model].model, settings))
        notes = analysis.data_notes
    name, roles = analysis.results[model].name, analysis.predictions.roles
    cases = settings.words.cases.counted(analysis.cases)
    demo = DEMOS.get(source.demo or "")
    only = (
        f", only those where {quote(roles.only[0])} is {quote(roles.only[1])}" if roles.only else ""
    )
    return TEMPLATES.get_template("report.html").render(
        title=demo.title if demo else source.file,
        about=f"The model {quote(name)}, tried on {cases} whose outcome is known{only}.",
        sections=parts,
        # The columns that were not used stay out of the report, their names included.
        notes=[note for note in notes if note.code != "columns_unused"],
        credit=demo and demo.credit,
        command=command(source, roles, settings, name if len(analysis.results) > 1 else None),
        styles=bundle.styles(),
        import_map=bundle.import_map(),
        plotly=bundle.plotly_script(),
        script=(FOLDER / "report.js").read_text(encoding="utf-8"),
    )

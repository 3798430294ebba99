"""Autoescaped templates, and the table that the report and the dashboard share."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from cutline.present.text.tables import TextTable

FOLDER = Path(__file__).parent / "templates"
TABLE_STYLES = FOLDER / "table.css"
TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


def table_html(table: TextTable) -> str:
    return TEMPLATES.get_template("table.html").render(table=table)

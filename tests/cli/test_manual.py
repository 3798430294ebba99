"""The manual's commands run as shown, and it names every option and JSON key."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from cutline.cli.arguments import (
    apply_parser,
    check_parser,
    dashboard_parser,
    evaluate_parser,
    plan_parser,
    plot_parser,
    report_parser,
    rule_parser,
    sample_parser,
    table_parser,
)

PARSERS = (dashboard_parser, evaluate_parser, report_parser, apply_parser, check_parser)
PARSERS += (rule_parser, plot_parser, table_parser, plan_parser, sample_parser)
ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = (ROOT / "docs" / "commands.md").read_text("utf-8")
EXAMPLE = re.compile(r"^\$ cutline (.*?)\n(.*?)(?=^\$ |^```)", re.M | re.S)
WITH_EXAMPLES = [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_print_what_is_shown(cutline, page):
    for command, shown in EXAMPLE.findall(page.read_text("utf-8")):
        outcome = cutline(*shlex.split(command))
        assert outcome.status == 0
        assert doctest.OutputChecker().check_output(shown, outcome.out, doctest.ELLIPSIS), (
            outcome.out
        )


def test_the_commands_in_the_readme_run(cutline):
    example = (ROOT / "demos" / "data" / "example.csv").read_text("utf-8")
    commands = re.findall(r"^cutline (\w+ \w+.csv.*)", PAGES[0].read_text("utf-8"), re.M)
    assert len(commands) > 2
    for command in commands:
        words = shlex.split(command, comments=True)
        assert cutline(*words, predictions=example, next_week=example).status == 0


def test_the_manual_has_every_option_and_no_other():
    helps = "".join(p().format_help() for p in PARSERS)
    real, described = (set(re.findall(r"--[a-z][a-z-]+", text)) for text in (helps, COMMANDS))
    assert described == real - {"--help", "--version"}


@pytest.mark.parametrize("demo", ["churn", "digits"])
def test_the_manual_has_every_key_of_the_result_and_of_a_model(cutline, demo):
    result = cutline("evaluate", "--demo", demo, "--json").json
    assert {*result, *result["models"][0]} <= set(re.findall(r"`(\w+)`", COMMANDS))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]

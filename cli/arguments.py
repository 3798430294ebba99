"""The commands' flags. Those of the analysis are made from the fields of Spec."""

import argparse
from collections.abc import Callable
from importlib.metadata import version

from cutline.analysis.spec import OPTIONS, WAYS_TO_A_THRESHOLD, flag_of
from cutline.production.dialects import DIALECTS
from cutline.readers.options import Group

_CUTS = ("threshold", "model_thresholds", "review_from", "same_scale")
_OF_THE_RULE = ("positive", "label_thresholds", "model", *_CUTS, "scores", "predictions", "only")
_OVERVIEW = """Judge a classifier from its predictions. With no command, this opens the dashboard.

commands, each with its own --help:
  evaluate    print the results, or their JSON
  report      write a report, one page or a slide
  plot        write a figure as SVG, PNG or PDF, or its numbers as CSV
  table       write a table as CSV, Excel, Markdown or LaTeX
  plan        say how many cases a study needs, from assumed rates
  sample      choose the cases to label, in a file that has no labels
  apply       give new rows their decisions, from a saved analysis
  rule        print a saved analysis's rule as SQL or Python
  check       pass or fail on requirements, for CI
  lessons     write the lessons as one file"""


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give a number from 1 to 65535")
    return int(text)


def dashboard_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline",
        usage="cutline [FILE | --demo NAME] [OPTIONS] [--port N] [--host H] [--no-browser]\n"
        "       cutline COMMAND ...",
        description=_OVERVIEW,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--port", type=_port, metavar="N", help="default: 8501, or the next that is free")
    add("--host", metavar="H", help="address to listen on (default: this machine only)")
    add("--no-browser", action="store_true", help="do not open a browser window")
    add("--version", action="version", version=f"cutline {version('cutline')}")
    _add_analysis(parser, needs_input=False)
    return parser


def evaluate_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline evaluate",
        usage="cutline evaluate (FILE | --demo NAME) [OPTIONS] [--full | --json | --methods]",
        description="Print the verdicts, the confusion matrix and the metrics, with 95% intervals.",
    )
    _add_analysis(parser)
    parser.add_argument("--full", action="store_true", help="print every metric, test and table")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a summary")
    parser.add_argument("--methods", action="store_true", help="print the methods, as a paragraph")
    return parser


def plot_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline plot",
        usage="cutline plot (FILE | --demo NAME) --figure NAME -o OUT [OPTIONS]",
        description="Write one figure, fit for a journal. It needs no browser.",
    )
    add, names = parser.add_argument, "roc (the default), pr, matrix, distribution, threshold"
    add("--figure", metavar="NAME", default="roc", help=f"{names}, calibration, and more")
    add("-o", "--output", required=True, metavar="OUT", help="a .svg, .png, .pdf or .csv file")
    add("--width", metavar="MM", help="in millimetres (default: 85, one column)")
    add("--dpi", metavar="N", help="the resolution of a PNG (default: 300)")
    _add_analysis(parser)
    return parser


def table_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline table",
        usage="cutline table (FILE | --demo NAME) [--table NAME] [-o OUT] [OPTIONS]",
        description="Write one table, with its intervals.",
    )
    add, names = parser.add_argument, "metrics (the default), differences, post_test, and more"
    add("--table", metavar="NAME", default="metrics", help=names)
    add("-o", "--output", metavar="OUT", help="a .csv, .xlsx, .md or .tex file (default: print it)")
    _add_analysis(parser)
    return parser


def plan_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline plan",
        description="Say how many positives and negatives it takes for intervals of some width.",
    )
    add = parser.add_argument
    add("--prevalence", required=True, metavar="P", help="the share of positives to expect")
    add("--recall", "--sensitivity", metavar="R", help="the recall to expect")
    add("--specificity", metavar="S", help="the specificity to expect")
    add("--roc-auc", metavar="A", help="the ROC AUC to expect")
    add("--interval-width", metavar="W", help="of each 95%% interval (default: 0.1)")
    add("--json", action="store_true", help="print JSON instead of a table")
    return parser


def sample_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline sample",
        usage="cutline sample FILE [-n N] -o sheet.csv [OPTIONS]",
        description="Write the cases to label. Filled in, the sheet stands for the whole file.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="rows with scores, and few labels or none")
    add("-n", metavar="N", default="300", help="the number of cases to label (default: 300)")
    add("-o", "--output", required=True, metavar="OUT", help="a .csv file")
    add("--add-to", metavar="SHEET", help="another round: keep this sheet's rows and labels")
    add("--seed", type=int, default=0, metavar="S", help="for another random draw")
    add("--score", metavar="COL", help="the scores to draw by")
    add("--label", metavar="COL", help="any labels that there are already")
    add("--low-is-positive", action="store_true", help="the positives have the low scores")
    add("--encoding", metavar="NAME", help=OPTIONS["encoding"].help)
    add("--sheet", metavar="NAME", help=OPTIONS["sheet"].help)
    return parser


def report_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline report",
        usage="cutline report (FILE | --demo NAME) [OPTIONS] -o report.html",
        description="Write one HTML file with the recommendation and a slider that works offline.",
    )
    _add_analysis(parser)
    add = parser.add_argument
    kinds = "a .html file (default: report.html), or a .pptx file for one slide"
    add("-o", "--output", metavar="FILE", default="report.html", help=kinds)
    add("--one-page", action="store_true", help="only the first page, to print on one sheet")
    return parser


def check_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline check",
        usage="cutline check (FILE | --demo NAME) --require 'recall>=0.8' [OPTIONS] [--json]",
        description="A gate for CI. The exit status is 0 if every requirement is met, else 1.",
    )
    add, example = parser.add_argument, "such as 'recall>=0.8' or 'recall.low>=0.8'; repeatable"
    add("--require", action="append", required=True, metavar="RULE", help=example)
    add("--json", action="store_true", help="print JSON instead of a table")
    _add_analysis(parser)
    return parser


def apply_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline apply",
        usage="cutline apply (FILE | --demo NAME) --analysis FILE -o OUT [OPTIONS] [--json]",
        description="Write each row with its decision, from a saved analysis. It needs no labels.",
    )
    _add_input(parser, needs_input=True)
    add = parser.add_argument
    add("--analysis", required=True, metavar="FILE", help="a saved analysis, or a report")
    add("-o", "--output", required=True, metavar="OUT", help="a .csv, .tsv, .txt or .parquet file")
    add("--json", action="store_true", help="print JSON instead of a summary")
    _add_overrides(parser, (*_OF_THE_RULE, "encoding", "sheet"))
    return parser


def rule_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline rule",
        usage="cutline rule --analysis FILE (--sql DIALECT | --python) [OPTIONS]",
        description="Print code that decides as `cutline apply` does.",
    )
    add = parser.add_argument
    add("--analysis", required=True, metavar="FILE", help="a saved analysis, or a report")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--sql", metavar="DIALECT", help=f"one expression, for {', '.join(DIALECTS)}")
    add("--python", action="store_true", help="statements for a pandas table called rows")
    _add_overrides(parser, _OF_THE_RULE)
    parser.set_defaults(file=None, demo=None)
    return parser


def _add_overrides(parser: argparse.ArgumentParser, names: tuple[str, ...]) -> None:
    for name in names:
        _add_option(parser.add_argument, name)
    parser.set_defaults(**dict.fromkeys({*OPTIONS, "save", "labels_from", "preset"} - {*names}))


def lessons_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cutline lessons",
        description="Write every lesson, its exercises and the glossary as one file for a browser.",
    )
    default = "lessons.html"
    parser.add_argument(
        "-o", "--output", metavar="FILE", default=default, help=f"default: {default}"
    )
    return parser


def _add_input(parser: argparse.ArgumentParser, *, needs_input: bool) -> None:
    add = parser.add_mutually_exclusive_group(required=needs_input).add_argument
    add("file", nargs="?", metavar="FILE", help="CSV, Excel, Parquet, JSON, ARFF, .npy or a folder")
    add("--demo", metavar="NAME", help="a built-in demo, such as imbalanced")


def _add_option(add: Callable[..., object], name: str) -> None:
    option, flag = OPTIONS[name], f"--{flag_of(name)}"
    about = option.help.replace("%", "%%")
    if option.metavar is None:
        add(flag, dest=name, action=argparse.BooleanOptionalAction, help=about)
    else:
        add(flag, dest=name, action="append", metavar=option.metavar, help=about)


def _add_analysis(parser: argparse.ArgumentParser, *, needs_input: bool = True) -> None:
    _add_input(parser, needs_input=needs_input)
    add = parser.add_argument_group("save the analysis, or start from one").add_argument
    add(
        "--analysis",
        metavar="FILE",
        help="start from this saved analysis or report; options override it",
    )
    add("--save", metavar="FILE", help="also write this analysis, as JSON")

    groups = {group: parser.add_argument_group(group.value) for group in Group}
    one_way = groups[Group.THRESHOLD].add_mutually_exclusive_group()
    for name, option in OPTIONS.items():
        add = (one_way if name in WAYS_TO_A_THRESHOLD else groups[option.group]).add_argument
        _add_option(add, name)
    add = groups[Group.TABLE].add_argument
    add("--labels-from", metavar="FILE", help="a second file, with the true labels")
    add = groups[Group.WORDS].add_argument
    add("--preset", metavar="NAME", help="words and example costs: churn, fraud or screening")

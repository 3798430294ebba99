"""A decision rule as Python statements, for a pandas table called `rows`."""

import json

from sqlglot import exp

from cutline.analysis.saved import Written
from cutline.metrics.calibration.recalibration import Mapping
from cutline.metrics.decision.rule import DecisionRule

from .expression import Expression, Node, number, source_of

_OPERATORS = {
    exp.Add: "+",
    exp.Sub: "-",
    exp.Mul: "*",
    exp.Div: "/",
    exp.GTE: ">=",
    exp.LTE: "<=",
    exp.NEQ: "!=",
    exp.And: "&",
    exp.Or: "|",
}
_FUNCTIONS: dict[type, str] = {
    exp.Abs: "np.abs",
    exp.Exp: "np.exp",
    exp.Ln: "np.log",
    exp.Least: "np.minimum",
    exp.Greatest: "np.maximum",
}
_IMPORTS = "import numpy as np\nimport pandas as pd"
_AS_LIST = (
    '.map(lambda cell: cell.strip("[]() ").replace(",", " ").split() '
    'if isinstance(cell, str) else list(map(str, cell)), na_action="ignore")'
)


def as_python(rule: DecisionRule, written: Written) -> str:
    return rules_as_python({"decision": (rule, written)})


def rules_as_python(rules: dict[str, tuple[DecisionRule, Written]]) -> str:
    """Return the statements that add a column of decisions for each rule."""
    parts = [_IMPORTS]
    for name, (rule, written) in rules.items():
        language = _Python(written)
        tree = Expression(rule, written, language).decision()
        parts.append(language.code("decision", tree, "None", name))
    return "\n\n".join(parts)


def platt_as_python(
    rule: DecisionRule, written: Written, found: Mapping, *, of_logits: bool
) -> str:
    language = _Python(written)
    tree = Expression(rule, written, language).recalibrated(found, of_logits=of_logits)
    return f"{_IMPORTS}\n\n{language.code('recalibrated', tree, 'np.nan', 'recalibrated')}"


class _Python:
    def __init__(self, written: Written) -> None:
        self._written, self._lines = written, list[str]()
        self._names: dict[tuple[str, str], str] = {}

    def code(self, target: str, tree: Node, otherwise: str, column: str) -> str:
        [branch], name = tree.args["ifs"], json.dumps(column, ensure_ascii=False)
        lines = [
            *self._lines,
            f"is_known = {_code(branch.this)}",
            f"{target} = {_code(branch.args['true'])}",
            f"rows[{name}] = np.where(is_known, {target}, {otherwise})",
        ]
        return "\n".join(lines)

    def _variable(self, stem: str, column: str, reading: str) -> Node:
        if (column, reading) not in self._names:
            header, place = source_of(column, self._written, "Python")
            cells = f"rows[{header!r}]" + ("" if place is None else f"{_AS_LIST}.str[{place}]")
            same = sum(name.startswith(stem) for name in self._names.values())
            self._names[column, reading] = name = f"{stem}_{same + 1}" if same else stem
            # Through text, a 32-bit 0.7 stays 0.7.
            self._lines += [f'cells = {cells}.astype("string")', f"{name} = {reading}"]
        return exp.var(self._names[column, reading])

    def number(self, column: str) -> Node:
        known = 'cells.where(pd.to_numeric(cells, errors="coerce").notna())'
        return self._variable(
            "number", column, f'{known}.fillna("nan").to_numpy(object).astype(float)'
        )

    term = number

    def is_number(self, column: str) -> Node:
        return exp.true()

    def at_least(self, column: Node, edge: float, *, is_below: bool) -> Node:
        return column <= number(edge) if is_below else column >= number(edge)

    def text(self, column: str, *, keeps_case: bool) -> Node:
        lower = "" if keeps_case else ".str.lower()"
        return self._variable("text", column, f'cells.fillna("").str.strip(" "){lower}')


def _code(node: Node) -> str:
    match node:
        case exp.Paren():
            return _operand(node.this)
        case exp.Literal():
            return repr(node.name) if node.is_string else node.name
        case exp.Var():
            return node.name
        case exp.Boolean():
            return f"np.{node.this}_"
        case exp.Neg() | exp.Not():
            return f"{'-' if isinstance(node, exp.Neg) else '~'}{_operand(node.this)}"
        case exp.In():
            values = [each.name for each in node.expressions]
            return f"{_code(node.this)}.isin({values!r}).to_numpy(bool)"
        case exp.EQ(this=exp.Substring()):
            return (
                f"{_code(node.this.this)}.str.startswith({_code(node.expression)}).to_numpy(bool)"
            )
        case exp.Case():
            code = _code(node.args["default"])
            for branch in reversed(node.args["ifs"]):
                code = f"np.where({_code(branch.this)}, {_code(branch.args['true'])}, {code})"
            return code
        case exp.Binary():
            return f"{_operand(node.left)} {_OPERATORS[type(node)]} {_operand(node.right)}"
    return f"{_FUNCTIONS[type(node)]}({', '.join(map(_code, [node.this, *node.expressions]))})"


def _operand(node: Node) -> str:
    return f"({_code(node)})" if isinstance(node, exp.Binary) else _code(node)

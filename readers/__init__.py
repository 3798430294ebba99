"""Files to tables, tables to column roles, and roles to validated predictions."""

from .column_roles import Roles
from .formats.read import read_table
from .join import join_truth
from .roles.cases import AnyPredictions, ClassPredictions, LabelPredictions, Predictions
from .roles.predictions import prepare
from .table import Table

__all__ = [
    "AnyPredictions",
    "ClassPredictions",
    "LabelPredictions",
    "Predictions",
    "Roles",
    "Table",
    "join_truth",
    "prepare",
    "read_table",
]

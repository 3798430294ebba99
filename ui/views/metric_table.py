"""Every metric with its interval and its meaning."""

import math
from collections.abc import Mapping
from html import escape

import streamlit as st

from cutline.metrics import CATALOGUE, Estimate
from cutline.metrics.core.definitions import Metric
from cutline.metrics.text.number_formats import format_uncertainty, format_value
from cutline.metrics.text.tables import worth_showing


def show(
    estimates: Mapping[str, Estimate], kinds: Mapping[str, Metric] = CATALOGUE, currency: str = ""
) -> None:
    rows = "".join(_row(kinds[key], e, currency) for key, e in worth_showing(estimates).items())
    heads = "".join(
        f'<th scope="col">{head}</th>'
        for head in ("Metric", "Value", "95% interval", "What it means")
    )
    st.html(
        f'<table class="cl-metrics"><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>'
    )


def _row(metric: Metric, estimate: Estimate, currency: str) -> str:
    interval = format_uncertainty(metric, estimate, currency)
    return (
        f'<tr data-metric="{metric.key}">'
        f'<th scope="row">{escape(metric.name)}'
        f"<small>{escape(', '.join(metric.aliases))}</small></th>"
        f"<td>{escape(format_value(metric, estimate.value, currency))}</td>"
        f"<td>{escape(interval)}{_range_bar(metric, estimate)}</td>"
        f"<td>{escape(metric.meaning)}<small>{escape(metric.formula)}</small></td></tr>"
    )


def _range_bar(metric: Metric, estimate: Estimate) -> str:
    """The interval's place within the values that the metric can take."""
    span = metric.highest - metric.lowest
    if estimate.low is None or estimate.high is None or math.isinf(span):
        return ""
    start, width = (estimate.low - metric.lowest) / span, (estimate.high - estimate.low) / span
    return (
        f'<div class="cl-range"><div style="margin-left:{start:.1%};width:{width:.1%}"></div></div>'
    )

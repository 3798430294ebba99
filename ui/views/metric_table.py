"""Every metric with its interval and its meaning."""

import math
from html import escape

import streamlit as st

from cutline.metrics import Estimate
from cutline.metrics.formatting import format_uncertainty, format_value
from cutline.metrics.metric import Estimates, Metric
from cutline.present.text.tables import without_unpriced


def show(estimates: Estimates, currency: str = "") -> None:
    rows = "".join(_row(*each, currency) for each in without_unpriced(estimates).items())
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
    """Return the interval's place within the values that the metric can take."""
    span = metric.highest - metric.lowest
    if estimate.low is None or estimate.high is None or math.isinf(span):
        return ""
    start, width = (estimate.low - metric.lowest) / span, (estimate.high - estimate.low) / span
    return (
        f'<div class="cl-range"><div style="margin-left:{start:.1%};width:{width:.1%}"></div></div>'
    )

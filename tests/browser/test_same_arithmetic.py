"""The view's few lines of arithmetic and formatting give what the library gives."""

from contextlib import suppress

import numpy as np
import pytest

from cutline import live
from cutline.live.payload import LiveData
from cutline.metrics import CATALOGUE, InputError, evaluate, f_beta, partial_auc
from cutline.metrics import formatting as number_formats
from cutline.metrics.metric import CountMetric
from cutline.readers.options import read_cases, read_number


@pytest.fixture(scope="module")
def run(browser):
    """Runs a function of one of the view's modules and an argument, with no server."""
    page = browser.new_page()

    def serve(route):
        file = live.ASSETS / route.request.url.rpartition("/")[2]
        route.fulfill(path=file) if file.is_file() else route.fulfill(body="")

    page.route("**/*", serve)
    page.goto("http://localhost/")
    yield lambda module, function, argument: page.evaluate(
        f"async (argument) => ({function})(await import('/{module}.js'), argument)", argument
    )
    page.close()


def test_numbers_are_written_alike(run):
    rng = np.random.default_rng(0)
    shares = [0, 1, 0.5, 0.0625, 0.9995, 0.99999, 1e-7, *rng.random(300), *np.arange(80) / 80]
    sizes = 10 ** rng.uniform(-8, 12, 300)
    cases = {
        "formatPercent": (number_formats.format_percent, shares),
        "formatDecimal": (number_formats.format_decimal, [*shares, -0.25, -1e-5]),
        "formatDigits": (number_formats.format_digits, [*shares, *sizes, 9.996, 999.7]),
        "formatCount": (number_formats.format_count, [*sizes, *sizes.round()]),
        "formatThreshold": (
            number_formats.format_threshold,
            [*shares, *sizes, *-sizes, 1e22, -0.5],
        ),
    }
    for name, (in_python, values) in cases.items():
        values = [float(value) for value in values]
        in_browser = run("format", f"(module, values) => values.map(module.{name})", values)
        assert in_browser == [in_python(value) for value in values]


@pytest.mark.parametrize("is_low", [False, True])
@pytest.mark.parametrize(("rows", "decimals"), [(60, 1), (900, 4), (20_000, 9)])
def test_a_count_is_exact_or_asked_for(run, rows, decimals, is_low):
    rng = np.random.default_rng(rows)
    scores = rng.normal(size=rows).round(decimals)
    model = evaluate(rng.random(rows) < 0.3, scores, low_is_positive=is_low)
    thresholds = [*scores[:150].tolist(), *rng.normal(size=150).tolist(), -99.0, 99.0]
    found = run(
        "stops",
        """({Stops}, [data, thresholds]) => {
          const stops = new Stops();
          stops.load(data);
          return thresholds.map((threshold) => stops.at(threshold)?.counts ?? null);
        }""",
        [LiveData(model, None).at(0.0), thresholds],
    )
    answered = [(at, counts) for at, counts in zip(thresholds, found, strict=True) if counts]
    assert len(answered) == len(thresholds) if rows < 1000 else len(answered) >= 2
    assert all(counts == vars(model.at(at)) for at, counts in answered)


def test_ratios_are_the_catalogues(run):
    model = evaluate([1, 0, 1, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2])
    ratios = LiveData(model, None).at(0.5)["ratios"]
    for threshold in (0, 0.35, 0.75, 1):
        counts = model.at(threshold)
        in_browser = run(
            "counts",
            "({ratioOf}, [ratios, counts]) => ratios.map((ratio) => ratioOf(ratio, counts))",
            [list(ratios.values()), vars(counts)],
        )
        in_python = [CATALOGUE[key].of(counts.as_arrays()) for key in ratios]
        np.testing.assert_array_equal(in_browser, in_python)


@pytest.mark.parametrize("currency", ["", "$", "CHF", "zł"])
def test_money_is_written_alike(run, currency):
    sizes = 10 ** np.random.default_rng(0).uniform(-4, 12, 200)
    amounts = [0.0, 0.125, 999.999, 1000.5, *sizes.tolist(), *(-sizes).round(1).tolist()]
    write = "(module, [amounts, currency]) => amounts.map((a) => module.formatMoney(a, currency))"
    in_python = [number_formats.format_money(amount, currency) for amount in amounts]
    assert run("format", write, [amounts, currency]) == in_python


def test_rounding_in_the_weights_costs_the_top_no_case(run):
    model = evaluate([1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6], weights=[0.1, 0.2, 0.3, 0.4])
    look_up = """({Stops}, data) => {
      const stops = new Stops();
      stops.load(data);
      return [stops.top(0.3), stops.stricter({top: 0.3})].map((cut) => cut.counts.fp);
    }"""
    assert run("stops", look_up, LiveData(model, "actual").with_charts(0.5)) == [0.2, 0.2]


TYPED = """0.35|0,35|,5|.5|35%|29.09 %|1,000|1.000|0,125|0.125|1,000.5|1.000,5|1,000,000|1.000.000
|1 000|1'000|2_000|12,5|-1,000|\u22120.5|1e-20|1,5e3
|1,00,000|$60|\uff11\uff12|7.|1,2,3|x||-|1e999|inf"""


@pytest.mark.parametrize("read", [read_number, read_cases])
def test_typed_numbers_are_read_alike(run, read):
    def in_python(text):
        with suppress(InputError):
            return read(text)

    texts = TYPED.replace("\n", "").split("|")
    parse = """({parseNumber}, [texts, isCount]) =>
      texts.map((text) => parseNumber(text, isCount)).map((n) => Number.isFinite(n) ? n : null)"""
    in_browser = run("format", parse, [texts, read is read_cases])
    assert dict(zip(texts, in_browser, strict=True)) == {text: in_python(text) for text in texts}


@pytest.mark.parametrize("weights", [None, [1, 2, 3, 4, 5, 6, 7]])
def test_the_tiles_say_what_the_library_does(run, weights):
    model = evaluate([1, 0, 1, 1, 0, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2], weights=weights)
    tiles = [*(m for m in CATALOGUE.values() if m.key != "cost"), f_beta(3), partial_auc(0.5)]
    read = """({readingOf, intervalOf}, [data, counts]) => data.tiles.map((key) => [
      readingOf(data, key, counts, data.intervals),
      intervalOf(data, key, counts, data.intervals.known),
    ])"""
    for threshold in (0, 0.35, 0.65, 0.75, 0.85, 1):
        data = LiveData(model, None).with_charts(threshold, tiles)
        shown = run("measures", read, [data, vars(model.at(threshold))])
        for metric, (reading, ends) in zip(tiles, shown, strict=True):
            found = model.metric(metric, threshold)
            assert reading["value"] == number_formats.format_value(metric, found.value)
            assert reading["why"] == (found.reason or "")
            assert reading["interval"].endswith(number_formats.format_interval(metric, found))
            if isinstance(metric, CountMetric):
                assert ends == pytest.approx([e for e in (found.low, found.high) if e is not None])

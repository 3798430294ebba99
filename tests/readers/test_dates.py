"""Dates as people write them."""

import numpy as np
import pandas as pd
import pytest
from sample_files import as_csv, as_parquet, as_workbook

from cutline.metrics.core.dates import Calendar
from cutline.metrics.core.levels import looks_like_dates
from cutline.metrics.errors import InputError
from cutline.readers import read_table
from cutline.readers.dates import read_days

DAYS = pd.date_range("2024-12-20 13:45", periods=60, freq="3D")
EXPECTED = DAYS.to_numpy().astype("datetime64[D]")


def days_in(cells, order=None, save=lambda columns: as_csv(columns).encode()):
    return read_days(
        read_table(save({"when": cells, "score": 0.5 + 0 * np.arange(len(cells))})).columns["when"],
        order,
    )


FORMS = """%Y-%m-%d|%Y-%m-%dT%H:%M:%S+09:00|%Y/%m/%d %H:%M|%Y%m%d|%d/%m/%Y|%m/%d/%Y %I:%M %p
%d.%m.%y|%d %b %Y|%d-%b-%y|%B %d, %Y|%a, %d %b %Y %H:%M:%S GMT|%Y年%m月%d日|%d%b%Y"""


@pytest.mark.parametrize("form", FORMS.replace("\n", "|").split("|"))
def test_written(form):
    np.testing.assert_array_equal(days_in([day.strftime(form) for day in DAYS]), EXPECTED)


def test_as_numbers_and_as_a_format_stores_them():
    seconds = (DAYS - pd.Timestamp("1970")).total_seconds().astype(int)
    for cells in (seconds, 1000 * seconds, seconds / 86_400 + 25_569):
        np.testing.assert_array_equal(days_in(cells), EXPECTED)
    np.testing.assert_array_equal(days_in(DAYS, save=as_parquet), EXPECTED)
    book = as_workbook(rows=[["when", "p"], *([day.to_pydatetime(), 0.5] for day in DAYS)])
    np.testing.assert_array_equal(read_days(read_table(book).columns["when"]), EXPECTED)


@pytest.mark.parametrize("text", ["2025-04", "04/2025", "Apr 2025", "Apr-25", "2025Q2", "202504"])
def test_a_longer_period_is_its_first_day(text):
    assert str(days_in([text] * 3)[0]) == "2025-04-01"


def test_a_day_that_could_be_the_month_is_asked_about():
    cells = ["01/02/2025", "01/03/2025", "n/a"]
    with pytest.raises(InputError, match="01/02/2025") as caught:
        days_in(cells)
    read = [days_in(cells, dict(each.options)["date_order"]) for each in caught.value.answers]
    assert [str(days[0]) for days in read] == ["2025-02-01", "2025-01-02"]
    assert (Calendar.of(read[0]).every, Calendar.of(read[0]).undated) == ("month", 1)


def test_what_is_no_date_is_refused():
    for cells in (["North", "May", "South"], [0.2, 0.5, 0.7]):
        with pytest.raises(InputError, match="does not hold dates"):
            days_in(cells)


def test_a_week_starts_on_monday():
    calendar = Calendar.of(EXPECTED, "week")
    assert calendar.starts[:2] == ["2024-12-16", "2024-12-23"]
    assert [rows.tolist() for rows in calendar.rows[:2]] == [[0], [1, 2, 3]]


def test_so_is_a_short_year_that_could_come_first():
    cells = [day.strftime("%y-%m-%d") for day in DAYS]
    with pytest.raises(InputError, match="year first"):
        days_in(cells)
    np.testing.assert_array_equal(days_in(cells, "ymd"), EXPECTED)


IN_FIGURES = {
    "ymd": ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y年%m月%d日"],
    "dmy": ["%d/%m/%Y", "%d.%m.%y", "%d-%m-%Y", "%d %m %Y"],
    "mdy": ["%m/%d/%Y", "%m-%d-%y"],
}
WEEKDAYS = ["%a {}", "%A, {}", "%a., {}", "{} %a", "{}, %A", "{} (%a)", "%A - {}"]
TIMES = ["", " %H:%M", ", %I:%M:%S %p", " at %H:%M UTC", " %H:%M:%S.%f +0100"]
OF_PROGRAMS = [
    "%a %b %d %H:%M:%S UTC %Y",
    "%a %b %d %H:%M:%S GMT+01:00 %Y",
    "%a %b %e %H:%M:%S %Y",
    "%a %b %d %H:%M:%S %Y -0800",
    "%a %b %d %H:%M:%S +0000 %Y",
    "%a, %d %b %Y %H:%M:%S -0500",
    "%a %b %d %Y %H:%M:%S GMT+0100 (Central European Standard Time)",
    "[%d/%b/%Y:%H:%M:%S +0000]",
    "[%a %b %d %H:%M:%S.%f %Y]",
    "%A %Y-%m-%d",
]
STAMPS = ["%Y%m%d%H", "%Y%m%d%H%M", "%Y%m%d%H%M%S", "%Y%m%dT%H%M%SZ", "%Y%m%d_%H%M", "%a %Y%m%d%H"]


def moments(rng, number=30):
    return pd.to_datetime(rng.integers(7e8, 19e8, number), unit="s")


def assert_read(when, form, order=None):
    cells = [each.strftime(form) for each in when]
    read = days_in(cells, order, save=as_parquet)
    np.testing.assert_array_equal(read, when.to_numpy().astype("datetime64[D]"), form)


@pytest.mark.parametrize("order", IN_FIGURES)
def test_a_weekday_changes_nothing(order):
    rng = np.random.default_rng(0)
    for form in IN_FIGURES[order]:
        for weekday in WEEKDAYS:
            time = rng.choice(TIMES)
            assert_read(moments(rng), weekday.format(form) + time, order)
            assert_read(moments(rng), weekday.format(form + time), order)


@pytest.mark.parametrize("form", OF_PROGRAMS + STAMPS)
@pytest.mark.parametrize("most_spellings", [50_000, 30])
def test_as_programs_write_them(form, most_spellings, monkeypatch):
    monkeypatch.setattr("cutline.readers.dates._MOST_SPELLINGS", most_spellings)
    when = moments(np.random.default_rng(1)).normalize()
    assert_read(when.append(when + pd.Timedelta("20:19:05")), form)
    assert form in STAMPS or looks_like_dates([each.strftime(form) for each in when])


@pytest.mark.parametrize("weekday", ["Tue", "TUES", "Di.,", "mar."])
def test_a_weekday_does_not_hide_a_doubt(weekday):
    with pytest.raises(InputError, match="day first"):
        days_in([f"{weekday} 04/03/2025"] * 3)


def test_a_stamp_that_could_be_a_unix_time_is_asked_about():
    cells = [2025030410, 2025030411]
    with pytest.raises(InputError, match="Unix time") as caught:
        days_in(cells)
    read = [days_in(cells, dict(each.options)["date_order"]) for each in caught.value.answers]
    assert [str(days[0]) for days in read] == ["2025-03-04", "2034-03-03"]


@pytest.mark.parametrize("step", [1, 3600, 86_400])
def test_unix_times_that_start_like_a_year_stay_unix_times(step):
    seconds = 2025030410 // step * step + step * np.arange(200)
    expected = seconds.astype("datetime64[s]").astype("datetime64[D]")
    np.testing.assert_array_equal(days_in(seconds), expected)


@pytest.mark.parametrize(
    "form",
    [
        "%d%m%Y",
        "%d%m%Y%H",
        "%d%m%Y%H%M",
        "%m%d%Y%H%M",
        "%d%m%Y%H%M%S",
        "%m%d%Y%H",
        "%m%d%Y%H%M%S123",
    ],
)
def test_a_stamp_with_the_year_last_is_no_unix_time(form):
    when = pd.date_range("2025-03-01 10:00", periods=90)
    assert list(read_days(stamps(when, form))) == list(when.to_numpy("datetime64[D]"))


@pytest.mark.parametrize(
    ("form", "days", "order"),
    [
        ("%d%m%y", 9, "dmy"),
        ("%y%m%d%H%M%S123", 90, "ymd"),
        ("%y%m%d%H%M", 90, "ymd"),
        ("%d%m%y%H%M%S", 90, "dmy"),
        ("%d%m%Y%H%M", 9, "dmy"),
    ],
)
def test_a_stamp_that_leaves_a_doubt_is_asked_about(form, days, order):
    when = pd.date_range("2025-03-01 10:00", periods=days)
    with pytest.raises(InputError, match="Which is it") as caught:
        read_days(stamps(when, form))
    assert (("date_order", order),) in [answer.options for answer in caught.value.answers]
    assert list(read_days(stamps(when, form), order)) == list(when.to_numpy("datetime64[D]"))


def stamps(when, form):
    text = "\n".join(["when,score", *(f"{each.strftime(form)},0.5" for each in when)])
    return read_table(text.encode()).columns["when"]


@pytest.mark.parametrize("step", ["D", "7D", "MS", "YS"])
def test_a_spreadsheet_s_days_that_spell_a_month_and_a_day_stay_its_days(step):
    when = pd.date_range("2015-01-01", "2017-12-01", freq=step)[:40]
    serials = (when - pd.Timestamp("1899-12-30")).days
    column = read_table("\n".join(["when,score", *(f"{n},0.5" for n in serials)]).encode())
    assert list(read_days(column.columns["when"])) == list(when.to_numpy("datetime64[D]"))

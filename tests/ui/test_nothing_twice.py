from using_pages import open_page, state, upload

from cutline.analysis import dataset
from cutline.demos import DEMOS
from cutline.metrics.ranking import SortedScores

PAGES = ("explore", "decide", "compare", "calibration", "segments", "data")


def test_a_page_change_or_a_new_threshold_reads_and_sorts_nothing_again(app, monkeypatch):
    upload(app, DEMOS["churn"].path.read_bytes())
    for name in PAGES:
        open_page(app, name)

    redone = []
    for owner, name in (
        (dataset, "read_table"),
        (dataset, "prepare_all_rows"),
        (SortedScores, "of"),
    ):

        def watched(*args, name=name, original=getattr(owner, name), **kwargs):  # noqa: B008
            redone.append(name)
            return original(*args, **kwargs)

        monkeypatch.setattr(owner, name, watched)
    state(app).threshold = 0.3
    for name in PAGES:
        open_page(app, name)
    assert redone == []

    upload(app, "actual,score\n1,0.9\n0,0.1\n")
    assert set(redone) == {"read_table", "prepare_all_rows", "of"}

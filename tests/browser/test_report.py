import pytest
from reading_pages import as_csv, counts, predictions, threshold

from cutline.analysis.saved import open_analysis
from cutline.cli.main import run
from cutline.metrics import evaluate
from scripts.driving import hold_thumb

SCRIPT = "</script><script>document.title='ran'</script>"
FRAME = predictions().replace({"churned": SCRIPT})


@pytest.fixture
def report(open_file, tmp_path):
    data, output = tmp_path / "a.csv", tmp_path / "report.html"
    data.write_bytes(as_csv(FRAME))
    assert run(["report", str(data), "--optimize", "f1", "-o", str(output)]) == 0
    return open_file(output)


def test_the_slider_works_from_disk(report):
    model = evaluate(FRAME["actual"], FRAME["score"])
    assert threshold(report) == model.best_threshold("f1")
    report.get_by_role("slider", name="Threshold").scroll_into_view_if_needed()
    for position in (0.7, 0.2):
        hold_thumb(report, position)
        assert threshold(report) == pytest.approx(position, abs=0.003)
        assert counts(report) == model.at(threshold(report))


def test_a_class_named_with_a_script_tag_is_text(report):
    assert report.title() == "a.csv · Cutline report"
    assert report.locator(".cl-class").first.text_content() == SCRIPT


def test_its_analysis_can_be_saved_from_it(report):
    with report.expect_download() as download:
        report.get_by_role("link", name="save as an analysis").click()
    assert open_analysis(download.value.path().read_bytes()).spec.threshold == threshold(report)

"""Rows as cards, with their pictures and marks."""

import io
import zipfile
from base64 import b64decode

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from using_pages import markup, open_rows, press, state, upload, words

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.pictures import Pictures
from cutline.analysis.spec import DEFAULTS

ROWS = pd.DataFrame(
    {
        "label": [0, 1] * 30,
        "score": np.tile([0.6, 0.9], 30) + np.arange(60) / 1000 - 0.7 * (np.arange(60) == 1),
        "text": [
            f"<b>Case {at}</b> is told in a sentence that runs on for a while" for at in range(60)
        ],
        "file": [f"img/{at}.png" for at in range(60)],
    }
)


def picture(shade):
    Image.new("L", (8, 8), shade).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def shade_of(dataset, row):
    table = dataset.table(DEFAULTS)
    address = Pictures(dataset, table).address(int(table.row_numbers[row]))
    if address is None:
        return None
    with Image.open(io.BytesIO(b64decode(address.partition(",")[2]))) as found:
        return found.convert("L").getpixel((4, 4))


def test_cards_are_paged_searched_and_marked_and_no_figure_moves(app, shown):
    open_rows(upload(app, ROWS.to_csv(index=False))).toggle(key="as_cards_rows").set_value(
        True
    ).run()
    counts = state(app).results.chosen.counts
    assert "&lt;b&gt;Case 58&lt;/b&gt; is told" in markup(app)
    assert "6 to 10 of 30 rows" in words(press(app, "Next"))
    app.text_input(key="search_rows").set_value("CASE 12<").run()
    assert "1 to 1 of 1 row" in words(app)
    app.checkbox(key="wrong_rows_14").check().run()
    app.text_input(key="note_rows_14").set_value("=plainly positive").run()
    marked = pd.read_csv(io.BytesIO(shown["marks_rows"]()))
    assert marked[["Row", "label is wrong", "note on the label"]].to_numpy().tolist() == [
        [14, True, "'=plainly positive"]
    ]
    assert state(app).results.chosen.counts == counts


@pytest.mark.parametrize("wrap", [lambda data: data, lambda data: {"bytes": data, "path": None}])
def test_parquet_holds_its_pictures(wrap):
    content = ROWS.assign(image=[wrap(picture(at)) for at in range(60)]).to_parquet()
    assert shade_of(Dataset(Provenance("a"), content), 40) == pytest.approx(40, abs=1)


def test_a_zip_file_holds_a_table_and_its_pictures(app):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("set/rows.csv", ROWS.to_csv(index=False))
        for at in range(59):
            archive.writestr(f"set/img/{at}.png", picture(at) if at != 7 else b"no picture")
    dataset = Dataset(Provenance("a"), file.getvalue())
    assert [shade_of(dataset, row) for row in (40, 7, 59)] == [pytest.approx(40, abs=1), None, None]
    assert markup(open_rows(upload(app, file.getvalue(), "a.zip"))).count("data:image/jpeg") == 8


def test_only_a_file_given_by_its_path_names_pictures_and_only_under_its_folder(
    tmp_path, monkeypatch
):
    (tmp_path / "set/img").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "set")
    for path in (tmp_path / "set/img/0.png", tmp_path / "outside.png"):
        path.write_bytes(picture(90))
    (tmp_path / "set/img/link.png").symlink_to(tmp_path / "outside.png")
    names = ["img/0.png", "../outside.png", str(tmp_path / "outside.png"), "img/link.png"]
    ROWS[:4].assign(file=names).to_csv("rows.csv", index=False)
    started = Dataset.from_path("rows.csv", DEFAULTS)
    started.hold_in_memory(DEFAULTS)
    assert [shade_of(started, row) for row in range(4)] == [
        pytest.approx(90, abs=1),
        None,
        None,
        None,
    ]
    assert shade_of(Dataset(Provenance("rows.csv"), started.content), 0) is None
    assert started.with_truth("b.csv", b"file\nimg/0.png\n").folder is None

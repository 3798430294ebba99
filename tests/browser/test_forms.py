"""The ways in that need no file, and the form that asks about one."""

from reading_pages import go_to, press, text

from scripts.driving import upload


def test_a_paste_closes_its_form_and_its_question_is_a_link_away(visit):
    page = visit("data")
    for _ in range(2):
        press(page, "Paste a table")
        page.get_by_label("Copy the cells").fill("\tno\tyes\nno\t850\t50\nyes\t6\t94\n")
        press(page, "Use this table")
        assert not page.get_by_label("Copy the cells").is_visible()
    go_to(page, "Decide")
    press(page, "Check the columns", "link")
    assert "Are the rows of this confusion matrix" in text(page)


def test_the_counts_of_long_classes_fit_a_phone(visit):
    names = [f"Adenocarcinoma of the lung at stage {stage}" for stage in "ABCD"]
    rows = "".join(f"{names[at % 4]},{at % 4}\n" for at in range(400))
    page = visit("data", width=390)
    upload(page, "coded.csv", f"actual,predicted\n{rows}".encode())
    table = page.locator(".st-key-panel_reading .cl-table")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert all(name in table.inner_text() for name in names)

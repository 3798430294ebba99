import pytest
from playwright.sync_api import expect
from reading_pages import as_csv, counts, go_to, pick, predictions, press, text, threshold

from cutline.demos.lessons import as_one_file
from cutline.metrics import evaluate
from scripts.driving import hold_thumb, settle, upload

# Words that are broken or cross their box's edge, and labels where a chart's lines run.
MISPLACED_WORDS = """() => {
  const faults = [], range = new Range();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (!parent.closest("article, .cl-view") || !parent.checkVisibility()) continue;
    if (parent.matches(".cl-line-name")) faults.push(`among the lines: ${node.data}`);
    const box = parent.closest(".cl-case, .cl-tile, .cl-panel")?.getBoundingClientRect();
    for (const word of node.data.matchAll(/\\w+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [first, ...more] = range.getClientRects();
      if (more.length) faults.push(`broken: ${word}`);
      if (first?.left < box?.left || first?.right > box?.right) faults.push(`spills: ${word}`);
    }
  }
  return faults;
}"""


def faults_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    return page.evaluate(MISPLACED_WORDS)


def use_loaded_data(page):
    page.get_by_text("Use the loaded data").click()
    settle(page)


def view(page):
    return page.locator(".cl-view").first


@pytest.mark.parametrize(
    "name",
    [
        "learn_accuracy",
        "learn_matrix",
        "learn_precision",
        "learn_roc",
        "learn_baselines",
        "learn_costs",
        "learn_trust",
    ],
)
def test_each_lessons_slider_is_on_a_projectors_first_screen_and_moves_the_numbers(visit, name):
    page = visit(name, width=1280, height=720)
    slider, before = view(page).get_by_role("slider").first, view(page).inner_text()
    assert slider.bounding_box()["y"] < 700
    slider.press("End")
    assert view(page).inner_text() != before


def test_swapping_the_top_two_costs_the_pr_area_more(visit):
    page = visit("learn_roc_or_pr")
    assert all(area in view(page).inner_text() for area in ("0.833", "0.764"))
    press(page, "Swap the top two")
    assert all(area in view(page).inner_text() for area in ("0.750", "0.514"))


def test_a_lesson_teaches_on_data_that_is_uploaded_there(visit):
    frame = predictions().replace("stayed", "stayed_subscribed")
    page = visit("learn_matrix")
    assert page.locator(".st-key-toolbar").count() == 0
    use_loaded_data(page)
    upload(page, "mine.csv", as_csv(frame))
    assert page.title().startswith("The confusion matrix")
    page.get_by_text("3,000").first.wait_for()
    hold_thumb(page, 0.5, 0.3)
    model = evaluate(frame["actual"] == "churned", frame["score"])
    assert counts(page) == model.at(threshold(page))
    assert "sample" in text(page).lower()
    assert faults_on_a_phone(page) == []


def test_answers_outlive_a_change_of_data_and_a_visit_to_another_page(visit):
    page = visit("learn_matrix")
    choice, count = page.get_by_label("It can go either way"), page.locator(".cl-typed input").first
    first, _, third = page.locator(".cl-exercise:not(.cl-quiz)").all()
    choice.check()
    count.fill("7")
    first.locator("input").first.fill("3")
    third.get_by_role("slider").fill("2")
    third.get_by_role("button", name="Check").click()

    def entered():
        fields = page.locator(".cl-typed input, .cl-exercise input")
        values = fields.evaluate_all("all => all.map((input) => [input.value, input.checked])")
        return values, page.locator(".cl-exercise, .cl-typed-tiles").all_inner_texts()

    before = entered()
    use_loaded_data(page)
    pick(page, "Data", "Demo: Customer churn")
    expect(choice).to_be_checked()
    assert entered() == before
    go_to(page, "Data")
    page.go_back()
    expect(choice).to_be_checked()
    settle(page)
    assert entered() == before


def test_the_button_gives_the_file_of_lessons(visit):
    page = visit("glossary")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all the lessons").click()
    assert download.value.path().read_bytes() == as_one_file()

"""Costs, comparisons, segments, many classes and large files, from the command line."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from cutline.demos import DEMOS

CHURN = pd.read_csv(DEMOS["churn"].path)
CHURNED, SCORE = CHURN["outcome"] == "churned", CHURN["current model"]
SEARCH = ("evaluate", "--demo", "churn", "--optimize", "cost", "--cost-fp", "15")


def test_the_search_keeps_the_limit_and_takes_costs_from_a_column(cutline):
    result = cutline(*SEARCH, "--cost-fn", "value", "--max-flagged", "2,000", "--json").json
    found = result["models"][0]

    def cost(threshold):
        flagged = SCORE.to_numpy() >= threshold
        return 15 * (flagged & ~CHURNED).sum() + CHURN["value"][CHURNED & ~flagged].sum()

    allowed = np.unique(SCORE[SCORE.rank(ascending=False, method="max") <= 2000])
    assert found["metrics"]["cost"]["value"] == cost(found["threshold"]) == min(map(cost, allowed))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--cost-fn", "region"], "(--cost-fn)"),
        (["--cost-fn", "lots"], "“lots”"),
        (["--cost-fn", "200", "--max-flagged", "10", "--min-recall", "0.9"], "recall"),
        (["--cost-fn", "200", "--prevalence", "2"], "(--prevalence)"),
    ],
)
def test_costs_and_limits_that_cannot_work_are_refused(cutline, flags, said):
    outcome = cutline(*SEARCH, *flags)
    assert (outcome.status, outcome.out) == (2, "")
    assert said in outcome.err


def test_the_summary_speaks_in_the_users_words(cutline):
    words = ("--case-word", "person/people", "--action-word", "phone", "--currency", "CHF")
    out = " ".join(cutline(*SEARCH, "--cost-fn", "200", *words).out.split())
    assert "Phone the people with a score of" in out
    assert " CHF against acting on nobody (95% interval" in out


def test_the_better_model_and_its_weak_region_are_found(cutline):
    result = cutline("evaluate", "--demo", "churn", "--segment", "region", "--json").json
    weak = [[s["value"] for s in model["segments"] if s["weak"]] for model in result["models"]]
    assert weak == [[], ["Islands"]]
    areas = [reference.roc_auc_score(CHURNED, CHURN[model["name"]]) for model in result["models"]]
    [gap] = [each for each in result["comparisons"] if each["metric"] == "roc_auc"]
    assert gap["difference"] == pytest.approx(areas[0] - areas[1])
    assert gap["high"] < 0


def test_many_classes_and_one_against_the_rest(cutline):
    digits = pd.read_csv(DEMOS["digits"].path)
    scores = digits.filter(like="logistic regression").to_numpy()
    result = cutline("evaluate", "--demo", "digits", "--json").json
    matrix = reference.confusion_matrix(digits["digit"], scores.argmax(axis=1))
    assert (result["task"], result["models"][0]["matrix"]) == ("multiclass", matrix.tolist())
    eights = cutline("evaluate", "--demo", "digits", "--positive", "8", "--json").json
    assert eights["models"][0]["metrics"]["roc_auc"]["value"] == pytest.approx(
        reference.roc_auc_score(digits["digit"] == 8, scores[:, 8])
    )
    assert "(--positive)" in cutline("evaluate", "--demo", "digits", "--optimize", "f1").err


def test_a_folder_of_parquet_files_gives_the_result_of_its_rows(cutline, tmp_path):
    (tmp_path / "parts").mkdir()
    for part in range(3):
        CHURN[part::3].to_parquet(tmp_path / "parts" / f"{part}.parquet", index=False)
    flags = ("--label", "outcome", "--score", "new model", "--segment", "region", "--json")
    counted = cutline("evaluate", "parts", *flags).json
    whole = cutline("evaluate", "a.csv", *flags, a=CHURN).json
    assert counted["rows"] == whole["rows"] == 20_000
    pairs = zip(
        *([r["models"][0], *r["models"][0]["segments"]] for r in (counted, whole)), strict=True
    )
    for ours, theirs in pairs:
        assert ours["confusion"] == theirs["confusion"]
        assert ours["metrics"]["roc_auc"] == pytest.approx(theirs["metrics"]["roc_auc"])


def test_the_unsure_cases_go_to_a_person_and_the_others_are_kept(cutline):
    digits = pd.read_csv(DEMOS["digits"].path)
    scores = digits.filter(like="logistic regression").to_numpy()
    kept, right = scores.max(axis=1) >= 0.9, scores.argmax(axis=1) == digits["digit"]
    [model] = cutline("evaluate", "--demo", "digits", "--threshold", "0.9", "--json").json["models"]
    found = model["confident"]
    assert (found["kept"], found["to_a_person"]) == (kept.sum(), (~kept).sum())
    assert found["accuracy"]["value"] == pytest.approx(right[kept].mean())

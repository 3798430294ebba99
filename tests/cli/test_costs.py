import pandas as pd
import pytest

CASES = pd.DataFrame(
    {
        "actual": [1, 1, 1, 0, 0, 0],
        "score": [0.9, 0.6, 0.2, 0.7, 0.3, 0.1],
        "amount": ["100", "200", "400", "", "n/a", "7"],
    }
)


def cost(cutline, *options):
    [model] = cutline("evaluate", "a.csv", *options, "--json", a=CASES).json["models"]
    return model["metrics"]["cost"]["value"]


def test_an_amount_may_be_missing_where_its_cost_cannot_apply(cutline):
    assert cost(cutline, "--cost-fn", "amount", "--cost-fp", "5") == 405


def test_an_amount_must_be_there_where_its_cost_can_apply(cutline):
    refused = cutline("evaluate", "a.csv", "--cost-fp", "amount", a=CASES)
    assert refused.status == 2
    assert "has nothing in row 5" in " ".join(refused.err.split())


@pytest.mark.parametrize("share", ["15%", "15 %", "15\uff05"])
def test_a_percentage_is_no_cost(cutline, share):
    refused = cutline("evaluate", "a.csv", "--cost-fp", share, a=CASES)
    assert refused.status == 2
    assert "a cost is an amount" in " ".join(refused.err.split())

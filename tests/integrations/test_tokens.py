import pytest

from benchmarks import tokens


@pytest.mark.parametrize(
    ("run", "found", "budget"),
    [(tokens.in_pydantic_ai, {}, 1100), (tokens.in_langchain, tokens.FOUND, 1350)],
)
def test_the_defaults_stay_within_budget_and_each_step_is_named_when_it_starts(run, found, budget):
    cost = tokens.ours(run, found)
    assert cost.fixed <= 430
    assert cost.run <= budget
    steps, replies = [*tokens.STEPS, *found.values()], iter(cost.replies)
    assert all(any(step in reply for reply in replies) for step in steps)

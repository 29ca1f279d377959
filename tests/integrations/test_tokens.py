import pytest

from benchmarks import tokens


@pytest.mark.parametrize("measure", [tokens.ours_in_pydantic_ai, tokens.ours_in_langchain])
def test_the_defaults_stay_within_budget_and_each_reply_names_the_next_step(measure):
    cost = measure()
    assert cost.fixed <= 430
    assert cost.run <= 1100
    assert all(step in reply for step, reply in zip(tokens.STEPS, cost.replies[:-1], strict=True))


def test_the_peers_do_the_whole_job_at_over_twice_our_cost():
    ours = tokens.ours_in_pydantic_ai()
    langchain, harness = tokens.langchain_todos(), tokens.harness_planning(inject=False)
    assert langchain.replies[-1].count("'completed'") == 30
    assert sum(reply.count("-> completed") for reply in harness.replies) == 30
    assert 2 * ours.fixed < min(langchain.fixed, harness.fixed)
    assert 2 * ours.run < min(langchain.run, harness.run)

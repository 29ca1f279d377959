import pytest

from tests.matching.pairs import SETTINGS, read_pairs, shares


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("name", ["development", "held_out"])
def test_rewordings_are_recognised_and_different_steps_stay_apart(name, setting):
    recognised, merged = shares(read_pairs(name), SETTINGS[setting])
    assert recognised >= 0.9
    assert merged <= 0.05

import pytest

from tests.bot.season.season import play


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(3))
def test_a_season_goes_well(seed):
    if failures := play(seed).failures.values():
        again = f"To see it again: python -m tests.bot.season --first {seed} --steps"
        pytest.fail("\n\n".join([*map(str, failures), again]), pytrace=False)

import pytest

from uttt_ai import Engine, warm_up


@pytest.fixture(scope="package")
def engine():
    warm_up()
    return Engine(table_mb=4)

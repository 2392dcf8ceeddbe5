import pytest

from uttt_ai import Engine


@pytest.fixture(scope="package")
def engine():
    return Engine(table_mb=4)

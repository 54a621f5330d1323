import pytest

from tests.lan.lab import Lan, Unavailable


@pytest.fixture
def lan():
    try:
        made = Lan(5)
    except Unavailable as reason:
        pytest.skip(str(reason))
    yield made
    made.close()

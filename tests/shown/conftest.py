import pytest

from tests.shown.painting import painted


@pytest.fixture
def paint(qapp, tmp_path):
    """It asks for `qapp` so that an exception while painting fails the test."""
    return lambda what, frame: painted(what, frame, tmp_path)

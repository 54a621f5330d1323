import pytest
from wakepy import ActivationWarning, global_modes

from roborally.table.awake import WakeLock
from tests.lan.lab import eventually


@pytest.mark.parametrize("granted", [True, False])
def test_one_request_is_made_and_then_withdrawn(monkeypatch, recwarn, granted):
    if not granted:
        monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    eventually(lambda: not global_modes())  # an earlier test's
    lock = WakeLock()
    lock.hold(True)
    lock.hold(True)
    assert [each.active for each in eventually(global_modes)] == [granted]
    lock.hold(False)
    eventually(lambda: not global_modes())
    assert ActivationWarning not in [each.category for each in recwarn]

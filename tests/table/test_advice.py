import pytest

from roborally.table.network.advice import advice


@pytest.mark.parametrize(
    ("addresses", "silent", "platform", "words"),
    [
        ([], [], "linux", "on no network"),
        (["169.254.3.4"], [], "linux", "has not given this computer an address"),
        (["192.168.1.5"], ["192.168.1.9"], "linux", "192.168.1.9, but does not answer"),
        (["192.168.1.5"], [], "darwin", "Local Network"),
        (["192.168.1.5"], [], "win32", "a phone's hotspot"),
    ],
)
def test_the_likeliest_cause_comes_first(addresses, silent, platform, words):
    first, *rest = advice(addresses, None, silent, platform)
    assert words in first
    assert "join by the address" in rest[-1]

import pytest

# Tests that share 127.0.0.1 would see each other's tables, and those in namespaces share their names.
# The first path that fits decides. Those with no group neither advertise nor search for a table.
GROUPS = {
    "table/test_mixed_peers": None,
    "web/test_every_prompt": None,
    "web/test_fuzz": None,
    "net/test_mesh": "loopback",
    "net/test_runner": "loopback",
    "cli/": "loopback",
    "table/": "loopback",
    "web/": "loopback",
    "lan/": "namespaces",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Each group goes to one worker. The other tests go to whichever is free."""
    for item in items:
        path = item.path.relative_to(config.rootpath / "tests").as_posix()
        if group := next((group for start, group in GROUPS.items() if path.startswith(start)), None):
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    """No test, nor any process that it starts, touches the real ones."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def no_wake_lock(monkeypatch):
    """A network race in a test asks nothing of the real desktop."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")

import pytest

# Tests that share 127.0.0.1 would see each other's tables, and those in namespaces share their names.
GROUPS = {"cli": "loopback", "net": "loopback", "table": "loopback", "web": "loopback", "lan": "namespaces"}
# These lie in those folders, but neither advertise nor search for a table.
UNGROUPED = ("test_mixed_peers", "test_every_prompt", "test_fuzz")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Each group goes to one worker. The other tests go to whichever is free."""
    for item in items:
        group = GROUPS.get(item.path.relative_to(config.rootpath / "tests").parts[0])
        is_simulated = item.path.parent.name == "net" and item.path.stem not in ("test_mesh", "test_runner")
        if group and not is_simulated and item.path.stem not in UNGROUPED:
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

import pytest

ON_LOOPBACK = ("cli", "net", "table", "ui")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Tests that share 127.0.0.1 would see each other's tables, so they all go to one worker."""
    for item in items:
        folder = item.path.relative_to(config.rootpath / "tests").parts[0]
        item.add_marker(pytest.mark.xdist_group("loopback" if folder in ON_LOOPBACK else "apart"))


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    """No test, nor any process that it starts, touches the real ones."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

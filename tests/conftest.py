import pytest


@pytest.fixture(autouse=True)
def user_folders(tmp_path, monkeypatch):
    """No test, nor any process that it starts, touches the real ones."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

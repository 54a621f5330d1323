from roborally.cli import main
from roborally.ui import app
from tests.lan.lab import eventually

HERE = ["--interface", "127.0.0.1"]


def test_a_big_screen_hosts_or_joins_and_takes_no_seat(monkeypatch):
    opened = []
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(
        app, "run", lambda _flags, open_table, _network, big: opened.append((open_table(), big))
    )
    try:
        main(["host", "--big-screen", "--name", "Ada", *HERE])
        address = eventually(lambda: opened[0][0].view.address)
        main(["join", address, "--big-screen", "--name", "Bo", *HERE])
        main(["join", address, "--name", "Cy", *HERE])
        seats = eventually(lambda: (lobby := opened[1][0].view.lobby) and lobby.seats)
        assert [seat.player.name for seat in seats] == ["Cy"]
        assert [big for _table, big in opened] == [True, True, False]
    finally:
        for table, _big in opened:
            table.leave()


def test_a_big_screen_needs_a_window(monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert main(["host", "--big-screen", "--headless", "--peers", "2", *HERE])
    assert "needs a window" in capsys.readouterr().err

"""What each screen says when a cable is pulled."""

import signal

from tests.lan.lab import eventually

SCREEN = ("-m", "tests.lan.screen")
OFFLINE = "This computer has lost its network"


def shows(screen, **fields):
    eventually(lambda: screen.lines and fields.items() <= screen.lines[-1].items(), f"{fields}")


def test_a_gap_is_survived_before_in_and_after_a_race(lan):
    # A virtual adapter goes on working when the cable is out.
    lan.add_adapter(1, "vm0", "192.168.56.1/24")
    shows(ada := lan.run(0, "Ada", program=SCREEN), place="lobby")
    both = ada, bo = ada, lan.run(1, "Bo", lan.address(0), program=SCREEN)

    def gap(host, place, at_ada, at_bo):
        for screen in both:
            shows(screen, place=place, names=["Ada", "Bo"], banner=None)
        lan.cable(host, plugged=False)
        shows(ada, place=place, **at_ada)
        shows(bo, place=place, **at_bo)
        lan.cable(host, plugged=True)
        for screen in both:
            shows(screen, place=place, names=["Ada", "Bo"], away=[], banner=None)

    gap(1, "lobby", {"away": ["Bo"], "banner": None}, {"banner": OFFLINE})
    ada.popen.send_signal(signal.SIGUSR1)
    gap(1, "race", {"away": ["Bo"], "banner": "Bo is not answering"}, {"away": [], "banner": OFFLINE})
    for screen in both:
        screen.popen.send_signal(signal.SIGUSR2)
    gap(0, "lobby", {"banner": OFFLINE}, {"banner": "Cannot reach Ada, who runs the lobby"})
    assert not any(line["opens"] for line in bo.lines)
    assert ada.lines[-1]["points"] == bo.lines[-1]["points"] in ([2, 0], [0, 2])

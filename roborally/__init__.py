"""RoboRally for 1-8 players, on a local network with no server."""

RELEASE = "0.4.0"


class Refusal(Exception):
    """Something cannot be done. The message tells the player why, and is shown as it is."""

"""A game of a few lines: everyone says a number, and the seed adds another."""

from net.simulation.world import Scenario
from net.step.game_driver import Outcome

STEPS = 12


class Tally:
    def __init__(self, snapshot=None, steps=STEPS):
        self.step, self.total = (snapshot["step"], snapshot["total"]) if snapshot else (0, 0)
        self.steps = steps

    def advance(self, answers, seed):
        totals = [self.add(sum(int(each) for each in answers if each)), self.add(seed[0]), self.add(1)]
        self.step += 1
        snapshot = {"step": self.step, "total": self.total} if self.step % 3 == 0 else None
        return Outcome(totals, [b"%d" % total for total in totals], snapshot, self.step >= self.steps)

    def add(self, amount):
        self.total += amount
        return self.total

    def standing(self):
        return self.total


def tally(seats, steps=STEPS, game=Tally):
    return Scenario(
        seats, lambda snapshot: game(snapshot, steps), lambda _, __, rng: str(rng.randrange(10**9))
    )

"""The core keeps its promises under faults, and the simulator notices when it is made not to."""

import pytest
from msgspec.structs import replace

from net import peer
from net.membership import charters, claims, stops, view_change
from net.messages import Pause
from net.record import sync
from net.record.entries import Opening, SignedStep
from net.simulation.run import simulate
from net.step import commit_reveal
from net.step.stages import Trigger
from tests.net.toy import tally


def stormy(seed):
    peers = 2 + seed % 4
    return simulate(tally(peers + seed % 2, steps=30), peers, seed, faults=True)


@pytest.mark.parametrize("seed", range(30))
def test_the_promises_hold_under_faults(seed):
    verdict = stormy(seed)
    assert (verdict.violation, verdict.finished) == (None, True)


def test_a_seed_replays_exactly():
    assert stormy(7) == stormy(7) != stormy(11)


def opens_before_the_last_seal(patch):
    patch.setattr(commit_reveal.CommitReveal, "_all_sealed", lambda self: any(self.pending.slots))


def reveals_as_it_seals(patch):
    published = commit_reveal.CommitReveal.published

    def blurt(self, playing):
        return tuple(slot and replace(slot, opening=Opening("1", "")) for slot in published(self, playing))

    patch.setattr(commit_reveal.CommitReveal, "published", blurt)


def shows_a_step_without_the_others_hashes(patch):
    patch.setattr(commit_reveal.CommitReveal, "_count_votes", lambda _: Trigger.VOTES_AGREE)
    patch.setattr(
        commit_reveal.CommitReveal,
        "_signed_step",
        lambda self: SignedStep(self.pending.epoch, self._trial.step, ()),
    )


def lets_a_minority_go_on(patch):
    patch.setattr(view_change, "is_automatic", lambda *_: True)


def seals_afresh_after_an_opening(patch):
    settle = charters._carry_over

    def forgetful(ledger, seats, reports):
        return settle(ledger, seats, {key: replace(each, opened=False) for key, each in reports.items()})

    patch.setattr(charters, "_carry_over", forgetful)


def sends_before_it_stores(patch):
    flush = peer.Peer.flush

    def late(self):
        output = flush(self)
        due, self.unstored = getattr(self, "unstored", None), output.memory
        return output._replace(memory=due)

    patch.setattr(peer.Peer, "flush", late)


def never_helps_anyone_catch_up(patch):
    patch.setattr(sync.CatchUpSender, "due", lambda _: [])


def waits_without_saying_why(patch):
    patch.setattr(peer.Peer, "stall", lambda _: None)


def forgets_a_stop_when_it_restarts(patch):
    begin = stops.Stops.__init__

    def forgetful(self, private, *parts):
        private.stop = Pause()
        begin(self, private, *parts)

    patch.setattr(stops.Stops, "__init__", forgetful)


def says_goodbye_as_it_stops(patch):
    flush = peer.Peer.flush

    def with_goodbye(self):
        if self.is_closing:
            self.step_back()
        return flush(self)

    patch.setattr(peer.Peer, "flush", with_goodbye)


def plays_on_without_a_majority(patch):
    patch.setattr(peer.Peer, "can_play_on", lambda self: not self.is_closing)
    patch.setattr(peer, "Intent", lambda *_, **__: view_change.Intent(forced=True))


def takes_any_signature_on_a_claim(patch):
    patch.setattr(claims, "is_signature", lambda *_: True)


def takes_a_claim_twice(patch):
    def is_another(self, claim):
        return claim.number != self._ledger.charter.seats[claim.seat].claim

    patch.setattr(claims.Claims, "_is_fresh", is_another)


def leaves_claims_out_of_its_proposals(patch):
    patch.setattr(claims.Claims, "winners", lambda *_: ())


# Few games show these two, so trying such a one first saves a long search.
TELLING_SEEDS = {takes_a_claim_twice: [46], sends_before_it_stores: [18]}


@pytest.mark.parametrize(
    ("sabotage", "promise"),
    [
        (opens_before_the_last_seal, "secrecy"),
        (reveals_as_it_seals, "secrecy: an answer left"),
        (shows_a_step_without_the_others_hashes, "agreement"),
        (lets_a_minority_go_on, "no split by accident"),
        (seals_afresh_after_an_opening, "secrecy"),
        (sends_before_it_stores, "secrecy"),
        (never_helps_anyone_catch_up, "no special peer"),
        (waits_without_saying_why, "never stuck in silence"),
        (forgets_a_stop_when_it_restarts, "stopping: a seat answered"),
        (says_goodbye_as_it_stops, "stopping: a majority"),
        (plays_on_without_a_majority, "no split by accident"),
        (takes_any_signature_on_a_claim, "own seat: a seat moved by a claim that"),
        (takes_a_claim_twice, "own seat: a seat moved by a stale claim"),
        (leaves_claims_out_of_its_proposals, "own seat: a person could not"),
    ],
)
def test_a_broken_core_is_caught(sabotage, promise, monkeypatch):
    sabotage(monkeypatch)
    seeds = (*TELLING_SEEDS.get(sabotage, ()), *range(150))
    assert any((stormy(seed).violation or "").startswith(promise) for seed in seeds)

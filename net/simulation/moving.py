"""People who take their seats to other computers, and computers that claim seats without them."""

from msgspec.structs import replace

from net.hashing import decode, digest, encode
from net.identity import Identity, Key, Signed
from net.messages import Claim, Message, Status
from net.simulation.promises import require
from net.simulation.world import GRACE, Node, World


def move(world: World, node: Node, seat: int) -> bool:
    """That seat's person shows up at that computer. Returns whether it claimed the seat."""
    if not node.peer or not node.peer.claim(seat, world.people[seat]):
        return False
    world.flush_soon(node)
    return True


def move_from_a_dead_computer(world: World) -> None:
    """Kills one computer of a healthy majority game. Its person must get their seat at another, unasked."""
    world.run(2 * GRACE, until=lambda: all(peer.is_playing for peer in world.running()))
    world.run(world.random.uniform(0, 2))
    if len(world.nodes) < 3 or not all(peer.is_playing and not peer.is_over for peer in world.running()):
        return
    dead, host = world.random.sample(world.nodes, 2)
    seat, peer = world.nodes.index(dead), host.peer
    world.kill(dead)
    world.faults["crash"] += 1
    world.run(world.random.uniform(0, 2 * GRACE))
    if peer and move(world, host, seat):
        world.faults["claim"] += 1
        has_moved = world.run(2 * GRACE, until=lambda: peer.charter.seats[seat].owner == host.key)
        has_moved &= world.run(GRACE, until=lambda: peer.charter.seats[seat].holder == host.key)
        require(has_moved or peer.is_over, "own seat: a person could not take their seat along")
    world.start(dead)


def forge_claims(world: World, node: Node) -> None:
    """From now on, that computer claims every seat with a key that is not its person's."""
    forger, context = Identity(node.memory.secret_key), world.promises.context
    unsigned = (Claim(seat, node.key, world.random.randint(1, 9)) for seat in range(len(world.people)))
    forged = [replace(claim, signature=forger.sign(claim.statement(context))) for claim in unsigned]
    # One has the person's true signature, but for another race.
    elsewhere = world.people[0].sign(forged[0].statement(digest("another race")))
    _add_claims(world, node, [replace(forged[0], signature=elsewhere), *forged[1:]])


def replay_claims(world: World, node: Node) -> bool:
    """From now on, that computer goes on making the claims that it has once made. Returns whether any."""
    if made := [claim for claim in world.promises.claims_made if claim.peer == node.key]:
        _add_claims(world, node, made[-len(world.people) :])
    return bool(made)


def _add_claims(world: World, node: Node, claims: list[Claim]) -> None:
    """To its statuses and its proposals, as they go out."""
    identity, before = Identity(node.memory.secret_key), node.tamper

    def tamper(to: Key, frame: bytes) -> bytes:
        message = decode(frame := before(to, frame), Message)
        if not isinstance(message, Signed) or message.key != node.key:
            return frame
        status: Status = decode(message.body, Status)
        status = replace(status, claims=(*status.claims, *claims))
        if (proposal := status.proposal) and proposal.epoch.proposer == node.key:
            seats = node.peer.charter.seats if node.peer else ()
            # A true claim that no charter has used would be taken, and this peer would then draft otherwise.
            void = [each for each in claims if seats and _is_void(world, each, seats[each.seat].claim)]
            status = replace(status, proposal=replace(proposal, claims=(*proposal.claims, *void)))
        return encode(identity.signed(world.promises.context, status))

    node.tamper = tamper


def _is_void(world: World, claim: Claim, last_number: int) -> bool:
    return claim not in world.promises.claims_made or claim.number <= last_number

"""The report that each peer writes when hashes differ. `diff` on two of them shows the cause."""

from collections.abc import Iterator

from msgspec.structs import replace

from net.hashing import encode
from net.peer import Mismatch
from roborally.engine.questions import AskOption
from roborally.engine.race import Checkpoint
from roborally.table.network.versions import OURS


def first_difference(mismatch: Mismatch[Checkpoint]) -> Checkpoint:
    checkpoints = mismatch.checkpoints
    return checkpoints[min(mismatch.matched, len(checkpoints) - 1)]


def phase_of(checkpoint: Checkpoint) -> int | None:
    """The one that ends here, or that a prompt has stopped."""
    is_prompt = any(isinstance(question, AskOption) for question in checkpoint.questions)
    return checkpoint.phase or (is_prompt and checkpoint.state.phase) or None


def report(mismatch: Mismatch[Checkpoint]) -> str:
    return "".join(f"{line}\n" for line in _lines(mismatch))


def _lines(mismatch: Mismatch[Checkpoint]) -> Iterator[str]:
    step, checkpoint = mismatch.step, first_difference(mismatch)
    state = checkpoint.state
    where = f"phase {phase}" if (phase := phase_of(checkpoint)) else "between phases"
    yield f"The computers first differ in round {state.round}, {where}."
    yield "Compare this file with the one from a computer that disagrees."
    yield f"versions {_text(OURS)}"
    yield f"step {step.index} follows {step.follows}"
    for number, checksum in enumerate(step.hashes[: mismatch.matched + 1], 1):
        yield f"hash {number} {checksum}"
    for seat, opening in enumerate(step.openings):
        yield f"answer {seat} {f'{opening.answer} {opening.nonce}' if opening else 'forfeited'}"
    yield from (f"event {_text(moment.event)}" for moment in checkpoint.moments)
    yield from (f"robot {_text(robot)}" for robot in state.robots)
    yield f"state {_text(replace(state, robots=()))}"
    yield from (f"question {_text(question)}" for question in checkpoint.questions)


def _text(value: object) -> str:
    return encode(value).decode()

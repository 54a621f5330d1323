"""Coverage-guided fuzzing of everything that reads foreign bytes. Linux only.

uv run --with atheris python -m tests.fuzz.readers frames|records|courses SECONDS
"""

import sys
import tempfile
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["net", "roborally"]):
    from net.hashing import Malformed, decode, digest, encode
    from net.identity import Identity, Signed
    from net.messages import CatchUp, Message
    from net.record.storage import StorageError, parse_record
    from roborally import Refusal
    from roborally.courses import fiasko_format, toml_format
    from roborally.courses.library import built_in
    from roborally.table.records import replay
    from tests.net.worlds import table


def frames():
    """Each input is tried as a frame, and as the body of a status that a member has really signed."""

    def fresh():
        world, sent = table(3, at_step=0), []
        world.nodes[0].tamper = lambda _to, frame: sent.append(decode(frame, Message)) or frame
        world.run(0.8)
        return world, sent

    world, sent = fresh()
    member, runs = Identity(world.nodes[0].memory.secret_key), 0

    def read(data):
        nonlocal world, runs
        if (runs := runs + 1) % 300 == 0:
            world = fresh()[0]
        peer = world.nodes[1].peer
        peer._core.presence.forget(member.key)  # or only ever higher numbers would be read
        signed = Signed(member.key, data, member.sign(digest(peer.ledger.context, data)))
        for frame in (data, encode(signed)):
            with suppress(Malformed):
                peer.receive(member.key, frame)
        peer.flush()
        peer.stall()

    bodies = [each.body if isinstance(each, Signed) else encode(each) for each in sent]
    return read, [*bodies, encode(CatchUp(tuple(world.nodes[0].peer.ledger.entries)))]


def records():
    """Signatures are not checked, so that changed lines reach the code behind them."""

    def read(data):
        with suppress(StorageError, Refusal):
            list(replay.as_cases(parse_record(data, "fuzz", check_signatures=False).ledger))

    lines = (files("roborally.assets") / "reference-game.jsonl").read_bytes().splitlines(keepends=True)
    return read, [b"".join(lines[:count]) for count in (1, 3, 5)]


def courses():
    def read(data):
        text = data.decode(errors="replace")
        for parse in (toml_format.parse, lambda text: fiasko_format.parse(text, "Fuzz")):
            try:
                course = parse(text)
            except Refusal:
                continue
            assert toml_format.parse(toml_format.dumps(course)) == course

    fiasko = b"3 2\n23;3 05;3 17;1\n02;1 03;1 21;1\n0 3;1 2;2\n5;7 0 1;5\n"
    return read, [fiasko, *(toml_format.dumps(course).encode() for course in built_in())]


if __name__ == "__main__":
    read, seeds = {"frames": frames, "records": records, "courses": courses}[sys.argv[1]]()
    corpus = tempfile.mkdtemp()
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup(
        [sys.argv[0], corpus, f"-max_total_time={sys.argv[2]}", f"-artifact_prefix={corpus}/"], read
    )
    atheris.Fuzz()

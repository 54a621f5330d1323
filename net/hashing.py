"""Hashes, and the plain data that they cover."""

from functools import cache
from hashlib import blake2b
from typing import Annotated, Any

import msgspec

Hash = Annotated[str, msgspec.Meta(max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
LONGEST_LEAP = 100_000  # of a shared counter, so that nobody can push one to its end


class Data(msgspec.Struct, frozen=True, omit_defaults=True):
    """Fields at their default stay out of the encoding, so a new field breaks no old signature."""


class Malformed(Exception):
    """Bytes that no honest peer would send, and no intact file would hold."""


def digest(*parts: bytes | str | int) -> Hash:
    hashed = blake2b(digest_size=32)
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode()
        # With its length, no part can pass for the end of another.
        hashed.update(b"%d:%b" % (len(data), data))
    return hashed.hexdigest()


encode = msgspec.json.Encoder(order="deterministic").encode  # so that the order of a file's keys is free


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def decode(data: bytes | str, shape: Any) -> Any:
    try:
        return _decoder(shape).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from None

"""Hashes, and the plain data that they cover."""

from functools import cache
from hashlib import blake2b
from typing import Annotated, Any

import msgspec

Hash = Annotated[str, msgspec.Meta(max_length=64)]
Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
LONGEST_LEAP = 100_000  # the most that a shared counter may rise at once, so nobody can exhaust it


class Data(msgspec.Struct, frozen=True, omit_defaults=True):
    """The base of all that is sent, signed or stored.

    A field at its default stays out of the encoding, so a new field breaks no old signature.
    """


class Malformed(Exception):
    """Bytes that no honest peer would send, and no intact file would hold."""


def digest(*parts: bytes | str | int) -> Hash:
    """BLAKE2b-256 of the parts, in hexadecimal."""
    hashed = blake2b(digest_size=32)
    for part in parts:
        data = part if isinstance(part, bytes) else str(part).encode()
        # The length keeps ("ab", "c") apart from ("a", "bc").
        hashed.update(b"%d:%b" % (len(data), data))
    return hashed.hexdigest()


# The keys of a dict are sorted, so that equal data always has the same hash.
encode = msgspec.json.Encoder(order="deterministic").encode


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


def decode(data: bytes | str, shape: Any) -> Any:
    """Reads JSON as the given type, or raises `Malformed`."""
    try:
        return _decoder(shape).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(str(error)) from None

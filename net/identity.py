"""Keys and signatures. A peer is known by an Ed25519 key made for one table."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta
from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

from net.hashing import Data, Malformed, digest, encode

Key = Annotated[str, Meta(max_length=64)]


class Signed(Data, frozen=True, tag=True):
    """A message with its signature, byte for byte as it was sent, so that anyone can pass it on."""

    key: Key
    body: bytes
    signature: bytes

    def check(self, context: str) -> None:
        if not is_signature(self.signature, self.key, digest(context, self.body)):
            raise Malformed("a forged signature")


class Identity:
    """A peer's key pair, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._signing_key = SigningKey(secret)
        self.key: Key = bytes(self._signing_key.verify_key).hex()

    def sign(self, statement: str) -> bytes:
        return self._signing_key.sign(statement.encode()).signature

    def signed(self, context: str, message: Data) -> Signed:
        """Signs a message. The context keeps it from being replayed at another table, or as another kind."""
        body = encode(message)
        return Signed(self.key, body, self.sign(digest(context, body)))

    def encrypt(self, message: bytes, receiver: Key) -> bytes:
        """Only the receiver can read it, and can tell that it is from this peer."""
        return bytes(self._box_with(receiver).encrypt(message))

    def decrypt(self, encrypted: bytes, sender: Key) -> bytes:
        try:
            return self._box_with(sender).decrypt(encrypted)
        except CryptoError:
            raise Malformed("a message that cannot be decrypted") from None

    def _box_with(self, other: Key) -> Box:
        try:
            theirs = VerifyKey(bytes.fromhex(other)).to_curve25519_public_key()
        except (CryptoError, ValueError):
            raise Malformed("a key that is unfit for encryption") from None
        return Box(self._signing_key.to_curve25519_private_key(), theirs)


@lru_cache(maxsize=1024)  # simulated peers all check the same few
def is_signature(signature: bytes, key: Key, statement: str) -> bool:
    try:
        VerifyKey(bytes.fromhex(key)).verify(statement.encode(), signature)
    except (CryptoError, ValueError):
        return False
    return True

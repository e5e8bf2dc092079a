"""A folder's key is an age identity, kept there under the passphrase. That is slow to open, so it is done once."""

import unicodedata
from collections.abc import Sequence

import pyrage
from msgspec import Struct

SHORTEST_PASSPHRASE = 8


class Key(Struct, frozen=True):
    name: str
    """Of its file in the folder."""
    locked: bytes
    """That file's contents, to put back if it goes."""
    identity: str


class WrongKeyError(Exception):
    pass


class NotWholeError(Exception):
    pass


def make(name: str, passphrase: str) -> Key:
    identity = str(pyrage.x25519.Identity.generate())
    return Key(name, pyrage.passphrase.encrypt(f"{identity}\n".encode(), _normal(passphrase)), identity)


def unlock(name: str, locked: bytes, passphrase: str) -> Key:
    try:
        identity = pyrage.passphrase.decrypt(locked, _normal(passphrase)).decode().strip()
        return Key(name, locked, str(pyrage.x25519.Identity.from_str(identity)))
    except (pyrage.DecryptError, pyrage.IdentityError, UnicodeDecodeError) as error:
        raise (WrongKeyError if "Decryption failed" in str(error) else NotWholeError) from error


def encrypt(plain: bytes, keys: Sequence[Key]) -> bytes:
    return bytes(pyrage.encrypt(plain, [pyrage.x25519.Identity.from_str(key.identity).to_public() for key in keys]))


def decrypt(sealed: bytes, keys: Sequence[Key]) -> bytes:
    try:
        return bytes(pyrage.decrypt(sealed, [pyrage.x25519.Identity.from_str(key.identity) for key in keys]))
    except pyrage.DecryptError as error:
        raise (WrongKeyError if "No matching keys" in str(error) else NotWholeError) from error


def _normal(passphrase: str) -> str:
    """Keyboards differ in how they send an accent."""
    return unicodedata.normalize("NFC", passphrase)

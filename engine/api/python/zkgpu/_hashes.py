"""The hashes by name, and a prover's own instances of Poseidon2."""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _library as c
from ._elements import ElementType, Integers, type_named
from ._errors import BadInput


@dataclass(frozen=True)
class Hash:
    name: str
    number: int
    data: ElementType
    # This is the type of the state's words, and of a digest's.
    words: ElementType
    digest_length: int


_BABYBEAR, _KOALABEAR, _GOLDILOCKS = map(type_named, ("babybear", "koalabear", "goldilocks"))
_LANES = ElementType("keccak's state", 0, 8)
_HASHES = (
    Hash("poseidon2-bn254", 1, _BABYBEAR, type_named("bn254"), 1),
    Hash("poseidon2-babybear", 2, _BABYBEAR, _BABYBEAR, 8),
    Hash("poseidon2-koalabear", 3, _KOALABEAR, _KOALABEAR, 8),
    Hash("tip5", 4, _GOLDILOCKS, _GOLDILOCKS, 5),
    Hash("poseidon2-goldilocks", 5, _GOLDILOCKS, _GOLDILOCKS, 4),
    Hash("keccak", 6, _BABYBEAR, _LANES, 4),
    Hash("keccak", 7, _KOALABEAR, _LANES, 4),
)


def hash_named(name: str, field: str | None) -> Hash:
    """Keccak alone needs the field, since it hashes two."""
    named = [known for known in _HASHES if known.name == name]
    if not named:
        raise BadInput(
            f"{name!r} is no hash; choose from {', '.join(dict.fromkeys(known.name for known in _HASHES))}"
        )
    for known in named:
        if field in (known.data.name, known.words.name) or (field is None and len(named) == 1):
            return known
    raise BadInput(f"{name} needs the field {' or '.join(known.data.name for known in named)}")


@dataclass(frozen=True)
class Poseidon2:
    """An instance, with the members of a file of zkgpu-permute(1). Those that are left out are Plonky3's."""

    initial: Integers
    partial: Integers
    final: Integers
    sbox: int = 0
    m4: Integers | None = None
    diagonal: Integers | None = None


def instance_of(constants: Poseidon2 | None, kind: Hash) -> Any:
    """Returns a pointer to the library's struct, or None."""
    if constants is None:
        return None
    full_rounds = [*constants.initial, *constants.final]
    width = np.size(full_rounds[0]) if full_rounds else 0
    if any(np.shape(row) != (width,) for row in full_rounds):
        raise BadInput("each full round needs a list of constants, and all of one length")
    rounds = b"".join(
        kind.words.pack(part).tobytes() for part in (constants.initial, constants.partial, constants.final)
    )
    return ctypes.pointer(
        c.Instance(
            width=width,
            initial_rounds=len(constants.initial),
            partial_rounds=len(constants.partial),
            final_rounds=len(constants.final),
            sbox=constants.sbox,
            round_constants=rounds,
            round_constants_bytes=len(rounds),
            m4=kind.words.bytes_of(constants.m4, 16, "m4"),
            diagonal=kind.words.bytes_of(constants.diagonal, width, "the diagonal"),
        )
    )

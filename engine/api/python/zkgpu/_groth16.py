"""Groth16's keys and proofs."""

import ctypes
import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from . import _library as c
from ._elements import BY_NUMBER, Integers, empty_bytes, type_named

# This is the contents of a file, or what json.load makes of it.
Document: TypeAlias = bytes | str | Mapping[str, Any] | Sequence[Any]


class ProvingKey:
    """A key that stays on the device while there is room. Context.load_key makes one."""

    def __init__(self, handle: c.Handle) -> None:
        self._handle = handle
        self._info = c.Groth16Info()
        c.call("zkgpu_groth16_describe", handle, self._info)
        self._type = BY_NUMBER[self._info.field]
        self.field: str = self._type.name
        self.wires: int = self._info.wires
        self.public_values: int = self._info.public_values

    def prove(
        self,
        witness: bytes | Integers,
        *,
        unchecked: bool = False,
        blinding: tuple[int, int] | None = None,
        insecure_key: bool = False,
    ) -> tuple[dict[str, Any], list[str]]:
        """Returns snarkjs's proof.json and public.json.

        The witness is the bytes of a .wtns file, or an integer for each wire. The options are those of
        zkgpu-groth16-prove(1). A blinding is for tests alone.
        """
        options = c.Groth16Options(
            unchecked=unchecked,
            blinding=self._type.bytes_of(blinding, 2, "the blinding"),
            insecure_key=insecure_key,
        )
        if isinstance(witness, bytes | bytearray | memoryview):
            return self._prove_file(bytes(witness), options)
        wires, memory = self._type.pack(witness), empty_bytes(self._info.proof_bytes)
        c.call(
            "zkgpu_groth16_prove",
            self._handle,
            wires.ctypes,
            wires.nbytes,
            options,
            memory.ctypes,
            memory.nbytes,
        )
        ax, ay, bx0, bx1, by0, by1, cx, cy = map(str, type_named(f"{self.field}-g1").unpack(memory))
        proof = {
            "pi_a": [ax, ay, "1"],
            "pi_b": [[bx0, bx1], [by0, by1], ["1", "0"]],
            "pi_c": [cx, cy, "1"],
            "protocol": "groth16",
            "curve": "bn128" if self.field == "bn254" else "bls12381",
        }
        return proof, list(
            map(str, self._type.unpack(wires[self._type.width : self._type.width * (1 + self.public_values)]))
        )

    def _prove_file(self, wtns: bytes, options: c.Groth16Options) -> tuple[dict[str, Any], list[str]]:
        proof, public = ctypes.c_char_p(), ctypes.c_char_p()
        try:
            c.call(
                "zkgpu_groth16_prove_json",
                self._handle,
                wtns,
                len(wtns),
                options,
                ctypes.byref(proof),
                ctypes.byref(public),
            )
            return json.loads(proof.value or b""), json.loads(public.value or b"")
        finally:
            c.library.zkgpu_text_free(proof)
            c.library.zkgpu_text_free(public)


def _contents(document: Document) -> bytes:
    if isinstance(document, bytes):
        return document
    return (document if isinstance(document, str) else json.dumps(document)).encode()


def verify_groth16(
    key: Document,
    public_values: Document,
    proof: Document,
    *,
    insecure_key: bool = False,
    ethereum: bool = False,
) -> None:
    """Verifies on the host, as zkgpu-groth16-verify(1) does, and raises unless the proof is valid."""
    arguments: list[Any] = []
    for contents in map(_contents, (key, public_values, proof)):
        arguments += [contents, len(contents)]
    c.call("zkgpu_groth16_verify", *arguments, c.VerifyOptions(insecure_key=insecure_key, ethereum=ethereum))

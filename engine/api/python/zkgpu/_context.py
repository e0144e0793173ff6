"""Devices, and what is made directly on one."""

import ctypes
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from . import _library as c
from ._elements import Integers, as_array, type_named
from ._errors import BadInput
from ._groth16 import ProvingKey
from ._hashes import Poseidon2, hash_named, instance_of
from ._values import Value, c_shape

_MONTGOMERY, _REDUCE = 1, 2


def version() -> str:
    """Returns the version of the library that is running."""
    return str(c.library.zkgpu_version().decode())


@dataclass(frozen=True)
class Device:
    """A Vulkan device. Its type is discrete, integrated or software, and `unusable` says why if it is."""

    index: int
    name: str
    driver: str
    type: str
    unusable: str | None
    memory_bytes: int


def _text(raw: bytes) -> str:
    return raw.decode(errors="replace")


def devices() -> list[Device]:
    """Lists the Vulkan devices, which may be none. The CPU reference is always there besides."""
    found: list[Device] = []

    def add(_user: None, pointer: Any) -> None:
        each = pointer.contents
        unusable = _text(each.unusable) if each.unusable else None
        found.append(
            Device(
                each.index,
                _text(each.name),
                _text(each.driver),
                _text(each.type),
                unusable,
                each.memory_bytes,
            )
        )

    c.call(
        "zkgpu_list_devices",
        ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(c.DeviceListing))(add),
        None,
    )
    return found


def _c_string(text: str | os.PathLike[str] | None) -> bytes | None:
    encoded = None if text is None else os.fsencode(text)
    if encoded and 0 in encoded:
        raise BadInput("a name or a path holds a zero byte")
    return encoded


class Context:
    """One open device, with zkgpu(1)'s options. It closes once nothing refers to it or to its values."""

    def __init__(
        self,
        device: str | int = "auto",
        *,
        like: str | None = None,
        threads: int = 0,
        cache_folder: str | os.PathLike[str] | None = None,
        max_memory_bytes: int = 0,
        verify: bool = False,
        log: Callable[[str], object] | None = None,
    ) -> None:
        options = c.ContextOptions(
            threads=threads,
            device=_c_string(str(device)),
            like=_c_string(like),
            cache_folder=_c_string(cache_folder),
            max_memory_bytes=max_memory_bytes,
            verify=verify,
        )
        listener = None if log is None else c.Listener(log)
        if listener:
            options.log, options.user = c.pass_line, id(listener)
        self._handle = c.Handle("zkgpu_close", listener, "zkgpu_open", options)

    @property
    def device_name(self) -> str:
        """This is "cpu" for the reference."""
        return _text(c.library.zkgpu_device_name(self._handle))

    def wait(self) -> None:
        """Waits for the work that is queued, and raises any failure of it."""
        c.call("zkgpu_wait", self._handle)

    def upload(
        self, field: str, elements: Integers, *, montgomery: bool = False, reduce: bool = False
    ) -> Value:
        """Copies an array of integers to the device, however it lies in memory.

        An element that is not below the prime is refused unless `reduce` is set, or the field is goldilocks.
        """
        element_type = type_named(field)
        array = as_array(elements)
        memory, shape = element_type.pack(array), c_shape(element_type, array.shape)
        form = (_MONTGOMERY if montgomery else 0) | (_REDUCE if reduce else 0)
        return Value(
            self._handle.make(
                "zkgpu_value_free", "zkgpu_upload", self._handle, shape, form, memory.ctypes, memory.nbytes
            ),
            array.ndim,
        )

    def load_key(self, zkey: bytes | str | os.PathLike[str]) -> ProvingKey:
        """Loads snarkjs's .zkey, from its bytes or from a path."""
        if isinstance(zkey, bytes):
            return ProvingKey(
                self._handle.make("zkgpu_groth16_free", "zkgpu_groth16_load", self._handle, zkey, len(zkey))
            )
        return ProvingKey(
            self._handle.make("zkgpu_groth16_free", "zkgpu_groth16_load_file", self._handle, _c_string(zkey))
        )

    def grind(
        self,
        hash: str,
        bits: int,
        *,
        field: str | None = None,
        state: Integers | bytes | None = None,
        absorbed: int = 0,
        pending: Integers = (),
        duplex: Literal["plain", "length-tagged"] | None = None,
        constants: Poseidon2 | None = None,
    ) -> int:
        """Returns the smallest witness for a sponge of zkgpu-grind(1).

        Keccak needs the field, and its state is the bytes of the challenger's input.
        """
        kind = hash_named(hash, field)
        words: bytes | None
        if isinstance(state, bytes | bytearray | memoryview):
            words = bytes(state)
        elif kind.name == "keccak" and state is not None:
            raise TypeError("keccak's state must be bytes")
        else:
            words = kind.words.bytes_of(state)
        observed = kind.data.pack(pending).tobytes()
        sponge = c.Sponge(
            hash=kind.number,
            duplex=c.number_of(duplex, ("plain", "length-tagged"), "the duplex"),
            absorbed=absorbed,
            state=words,
            state_bytes=len(words or b""),
            pending=observed,
            pending_bytes=len(observed),
            constants=instance_of(constants, kind),
        )
        witness = ctypes.c_uint64()
        c.call("zkgpu_grind", self._handle, sponge, c.unsigned(bits, 32, "bits"), ctypes.byref(witness))
        return witness.value

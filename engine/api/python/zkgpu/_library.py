"""The declarations of zkgpu.h, and the ownership of its handles."""

import ctypes
import operator
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from ctypes import c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from functools import partial
from typing import Any

from ._errors import BY_STATUS, BadInput, DeviceError

_PATH = os.environ.get("ZKGPU_LIBRARY", "libzkgpu.so.0")
_REMEDY = (
    "zkgpu needs its C library, of version 0.3 or later. In a checkout of zkgpu, run `./dev package` and "
    "install the .deb, or run `./dev build` and set ZKGPU_LIBRARY to the path of build/libzkgpu.so.0"
)

# Each letter is an argument: p a pointer, z a size_t, u a uint32_t and U a uint64_t.
# All these calls return a status.
_CALLS = {
    "zkgpu_list_devices": "pp",
    "zkgpu_open": "pp",
    "zkgpu_wait": "p",
    "zkgpu_upload": "ppupzp",
    "zkgpu_download": "pupz",
    "zkgpu_download_all": "pzupz",
    "zkgpu_row_range": "pUUp",
    "zkgpu_reshape": "ppp",
    "zkgpu_value_shape": "pp",
    "zkgpu_ntt": "ppp",
    "zkgpu_ring_mul": "pppp",
    "zkgpu_fri_fold": "ppzpp",
    "zkgpu_evaluate": "ppzpp",
    "zkgpu_reduce_openings": "ppppp",
    "zkgpu_program_load": "pzp",
    "zkgpu_program_describe": "pp",
    "zkgpu_stark_quotient": "ppzpp",
    "zkgpu_convert": "ppp",
    "zkgpu_permute": "ppp",
    "zkgpu_groth16_h": "ppppp",
    "zkgpu_msm": "ppp",
    "zkgpu_groth16_load": "ppzp",
    "zkgpu_groth16_load_file": "ppp",
    "zkgpu_groth16_describe": "pp",
    "zkgpu_groth16_prove_json": "ppzppp",
    "zkgpu_groth16_prove": "ppzppz",
    "zkgpu_groth16_verify": "pzpzpzp",
    "zkgpu_commit": "pzpp",
    "zkgpu_tree_measure": "pp",
    "zkgpu_tree_cap": "ppz",
    "zkgpu_tree_open_all": "pzu",
    "zkgpu_grind": "ppup",
}
_FREES = [
    "zkgpu_close",
    "zkgpu_value_free",
    "zkgpu_program_free",
    "zkgpu_groth16_free",
    "zkgpu_tree_free",
    "zkgpu_text_free",
]
_TEXTS = {"zkgpu_last_error": "", "zkgpu_version": "", "zkgpu_device_name": "p"}
_TYPES: dict[str, Any] = {"p": c_void_p, "z": c_size_t, "u": c_uint32, "U": c_uint64, "s": c_char_p}


def _load() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(_PATH)
        for signatures, result in (
            (_CALLS, ctypes.c_int32),
            (dict.fromkeys(_FREES, "p"), None),
            (_TEXTS, c_char_p),
        ):
            for name, letters in signatures.items():
                function = getattr(loaded, name)
                function.argtypes, function.restype = [_TYPES[letter] for letter in letters], result
    except (OSError, AttributeError) as failure:
        raise ImportError(f"{_REMEDY} ({failure})") from None
    return loaded


library = _load()


def unsigned(value: int, bits: int, name: str) -> int:
    """Returns an integer that fits so many bits. ctypes alone would cut it short in silence."""
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise BadInput(f"{name} is {number}, which is not from 0 to 2^{bits} - 1")
    return number


def number_of(choice: str | None, choices: Sequence[str], name: str) -> int:
    """Returns the library's number for a choice. They count from 1, and 0 asks for the default."""
    if choice is not None and choice not in choices:
        raise BadInput(f"{name} is {choice!r}; choose from {', '.join(choices)}")
    return 0 if choice is None else choices.index(choice) + 1


class Struct(ctypes.Structure):
    """A struct whose integers are checked, and whose size is set if it has one."""

    def __init__(self, **members: Any) -> None:
        super().__init__()
        kinds = {member[0]: member[1] for member in self._fields_}
        if "size" in kinds:
            members["size"] = ctypes.sizeof(self)
        for name, value in members.items():
            if kinds[name] in (c_uint32, c_uint64, c_size_t):
                value = unsigned(value, 8 * ctypes.sizeof(kinds[name]), name)
            setattr(self, name, value)


def _members(declarations: str) -> list[tuple[str, Any]]:
    """Reads members such as "u:size". The letter s is for bytes that the struct keeps alive."""
    return [(word[2:], _TYPES[word[0]]) for word in declarations.split()]


Log = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)


class DeviceListing(Struct):
    _fields_ = _members("u:size u:index s:name s:driver s:type s:unusable U:memory_bytes")


class ContextOptions(Struct):
    _fields_ = (
        *_members("u:size u:threads s:device s:like s:cache_folder U:max_memory_bytes U:verify"),
        ("log", Log),
        ("user", c_void_p),
    )


class Shape(Struct):
    _fields_ = _members("u:type u:by_columns U:rows U:columns U:degree")


class NttOptions(Struct):
    _fields_ = _members(
        "u:size u:inverse u:blowup u:shift_kind u:in_order u:out_order U:padded_rows s:shift s:root"
    )


class RingOptions(Struct):
    _fields_ = _members("u:size u:operation")


class FoldOptions(Struct):
    _fields_ = _members("u:size u:arity u:order u:halvings_before s:shift s:root s:modulus")


class CosetOptions(Struct):
    _fields_ = _members("u:size u:order U:blowup s:shift s:modulus")


class Claims(Struct):
    _fields_ = _members(
        "u:size u:point_count z:entry_bytes s:points s:values z:values_bytes s:alpha s:weight"
    )


class ProgramInfo(Struct):
    _fields_ = _members("u:size u:field U:columns U:public_values U:constraints")


class QuotientOptions(Struct):
    _fields_ = _members(
        "u:size u:degree U:blowup U:chunks s:shift s:alpha s:modulus s:weights s:public_values "
        "z:weights_bytes z:public_bytes"
    )


class ConvertOptions(Struct):
    _fields_ = _members("u:size u:reverse_rows u:switch_layout")


class Instance(Struct):
    _fields_ = _members(
        "u:size u:width u:initial_rounds u:partial_rounds u:final_rounds u:sbox s:round_constants "
        "z:round_constants_bytes s:m4 s:diagonal"
    )


_INSTANCE = ctypes.POINTER(Instance)


class PermuteOptions(Struct):
    _fields_ = (*_members("u:size u:hash"), ("constants", _INSTANCE))


class Groth16HOptions(Struct):
    _fields_ = _members("u:size u:form u:out_order u:unchecked")


class Groth16Info(Struct):
    _fields_ = _members("u:size u:field U:wires U:public_values U:proof_bytes")


class Groth16Options(Struct):
    _fields_ = _members("u:size u:unchecked s:blinding U:insecure_key")


class VerifyOptions(Struct):
    _fields_ = _members("u:size u:insecure_key u:ethereum")


class TreeOptions(Struct):
    _fields_ = (
        *_members("u:size u:hash u:rows_are_digests u:log_rows_per_leaf u:cap_height u:reserved"),
        ("constants", _INSTANCE),
        ("row_constants", _INSTANCE),
    )


class TreeSizes(Struct):
    _fields_ = _members("z:cap_bytes z:rows_bytes z:path_bytes")


class Query(Struct):
    _fields_ = _members(
        "p:tree p:indices z:count p:rows p:siblings z:rows_bytes z:siblings_bytes z:siblings_written"
    )


class Sponge(Struct):
    _fields_ = (
        *_members("u:size u:hash u:duplex u:absorbed s:state s:pending z:state_bytes z:pending_bytes"),
        ("constants", _INSTANCE),
    )


class _Thread(threading.local):
    """The library calls back with a lock held, so what may call it again waits here until it returns.

    That includes freeing, since the collector can run in any callback.
    """

    deferred: list[Callable[[], object]] | None = None


_thread = _Thread()


def _outside_calls(action: Callable[[], object]) -> None:
    if _thread.deferred is None:
        action()
    else:
        _thread.deferred.append(action)


def call(name: str, *arguments: Any) -> None:
    """Calls the library, with each struct passed by its address, and raises where it fails."""
    passed = [ctypes.byref(each) if isinstance(each, ctypes.Structure) else each for each in arguments]
    deferred: list[Callable[[], object]] = []
    outer, _thread.deferred = _thread.deferred, deferred
    try:
        if status := getattr(library, name)(*passed):
            raise BY_STATUS.get(status, DeviceError)(library.zkgpu_last_error().decode(errors="replace"))
    finally:
        _thread.deferred = outer
        for action in deferred:
            _outside_calls(action)


class Listener:
    """A caller's log. The library knows it only by its id, and so does not keep it alive."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self.write = write
        _listeners[id(self)] = self


_listeners: weakref.WeakValueDictionary[int, Listener] = weakref.WeakValueDictionary()


def _pass_line(listener_id: int, line: bytes) -> None:
    if listener := _listeners.get(listener_id):
        _outside_calls(partial(listener.write, line.decode(errors="replace")))


pass_line = Log(_pass_line)


class Handle:
    """Owns what a call made, and frees it once nothing refers to it. ctypes takes it as that pointer."""

    def __init__(self, free: str, listener: Listener | None, name: str, *arguments: Any) -> None:
        self._as_parameter_ = c_void_p()
        self._listener = listener
        release = partial(getattr(library, free), self._as_parameter_)
        # At exit a daemon thread may still be in a call, and the library itself waits for queued work.
        weakref.finalize(self, _outside_calls, release).atexit = False
        call(name, *arguments, ctypes.byref(self._as_parameter_))

    def __reduce__(self) -> str:
        raise TypeError("what lives on a device can be neither copied nor pickled")

    def make(self, free: str, name: str, *arguments: Any) -> "Handle":
        """Returns another handle of the same context."""
        return Handle(free, self._listener, name, *arguments)

    @property
    def address(self) -> int | None:
        return self._as_parameter_.value


def addresses(handles: Sequence[Handle]) -> "ctypes.Array[c_void_p]":
    return (c_void_p * len(handles))(*(handle.address for handle in handles))

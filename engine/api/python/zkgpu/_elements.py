"""Elements in host memory: NumPy's words for the small fields, and Python's integers for the rest."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import BadInput

Array: TypeAlias = NDArray[Any]
# This is an integer array, or integers in lists of any depth.
Integers: TypeAlias = Array | Sequence[Any]


def _has_mask(elements: Any) -> bool:
    if isinstance(elements, list | tuple):
        return any(map(_has_mask, elements))
    return isinstance(elements, np.ma.MaskedArray)


def as_array(elements: Integers | int) -> Array:
    """Lists become arrays of Python's integers, since NumPy would round large ones."""
    if _has_mask(elements):
        raise TypeError("elements must be integers, and a masked array has gaps")
    return elements if isinstance(elements, np.ndarray) else np.array(elements, dtype=object)


@dataclass(frozen=True)
class ElementType:
    """A field, or a group of points."""

    name: str
    number: int
    # These are the bytes of an element, or of one coordinate of a point.
    width: int
    # A point has 2 or 4 coordinates, and a field has 0 here.
    coordinates: int = 0

    def pack(self, elements: Integers | int) -> Array:
        """Returns the elements' bytes as a contiguous array, in the order of their indices."""
        array = as_array(elements)
        if array.dtype.kind not in "uiO":
            raise TypeError(f"elements must be integers, and not {array.dtype}")
        if array.dtype.kind == "O" or self.width > 8:
            return np.frombuffer(b"".join(map(self._bytes_of, array.flat)), np.uint8)
        can_overflow = array.dtype.kind == "i" or array.itemsize > self.width
        if can_overflow and array.size > 0 and not (array.min() >= 0 and int(array.max()) < 256**self.width):
            raise self._out_of_range()
        return np.ascontiguousarray(array, f"<u{self.width}")

    def _bytes_of(self, element: Any) -> bytes:
        if isinstance(element, bool | np.bool_):
            raise TypeError("elements must be integers, and not bool")
        try:
            return operator.index(element).to_bytes(self.width, "little")
        except OverflowError:
            raise self._out_of_range() from None

    def _out_of_range(self) -> BadInput:
        # The element may be a secret, so the message does not show it.
        return BadInput(f"an element of {self.name} is negative, or does not fit {self.width} bytes")

    def bytes_of(
        self, elements: Integers | int | None, count: int | None = None, name: str = ""
    ) -> bytes | None:
        """Packs an option. Where the library will read `count` elements, there must be that many."""
        if elements is None:
            return None
        packed = self.pack(elements).tobytes()
        if count is not None and len(packed) != count * self.width:
            raise BadInput(f"{name} has {len(packed) // self.width} elements, where {count} are needed")
        return packed

    def unpack(self, memory: Array) -> Array:
        """Returns the elements that an array of bytes holds."""
        if self.width <= 8:
            return memory.view(f"<u{self.width}")
        raw = memory.tobytes()
        return np.array(
            [int.from_bytes(raw[at : at + self.width], "little") for at in range(0, len(raw), self.width)],
            dtype=object,
        )


TYPES = (
    ElementType("goldilocks", 1, 8),
    ElementType("babybear", 2, 4),
    ElementType("koalabear", 3, 4),
    ElementType("bn254", 4, 32),
    ElementType("bls12-381", 5, 32),
    ElementType("bn254-g1", 64, 32, 2),
    ElementType("bn254-g2", 65, 32, 4),
    ElementType("bls12-381-g1", 66, 48, 2),
    ElementType("bls12-381-g2", 67, 48, 4),
)
BY_NUMBER = {known.number: known for known in TYPES}


def type_named(name: str) -> ElementType:
    for known in TYPES:
        if known.name == name:
            return known
    raise BadInput(f"{name!r} is no field or group; choose from {', '.join(known.name for known in TYPES)}")


def empty_bytes(count: int) -> Array:
    return np.empty(count, np.uint8)

"""Matrices on a device, and the kernels that make one from others."""

import math
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _library as c
from ._elements import BY_NUMBER, Array, ElementType, Integers, empty_bytes
from ._errors import BadInput
from ._hashes import Poseidon2, hash_named, instance_of

Order: TypeAlias = Literal["natural", "bit-reversed"]


def _order(order: Order | None) -> int:
    return c.number_of(order, ("natural", "bit-reversed"), "the order")


def handle_of(value: "Value") -> c.Handle:
    if not isinstance(value, Value):
        raise TypeError(f"a Value is needed, and not {type(value).__name__}; make one with Context.upload")
    return value._handle


def c_shape(element_type: ElementType, shape: Sequence[int]) -> c.Shape:
    """An array is a column, or rows of elements, or rows of entries. Points are rows of coordinates."""
    if element_type.coordinates:
        if len(shape) < 2 or math.prod(shape[1:]) != element_type.coordinates:
            raise BadInput(
                f"each point of {element_type.name} is a row of {element_type.coordinates} integers"
            )
        shape = shape[:1]
    if not 1 <= len(shape) <= 3 or 0 in shape:
        raise BadInput(f"an array needs 1 to 3 axes and an element, and this has the shape {tuple(shape)}")
    rows, columns, degree = (*shape, 1, 1)[:3]
    return c.Shape(type=element_type.number, rows=rows, columns=columns, degree=degree)


class Value:
    """A matrix on a device, which never changes. Context.upload makes one."""

    def __init__(self, handle: c.Handle, axes: int) -> None:
        self._handle = handle
        self._shape = c.Shape()
        c.call("zkgpu_value_shape", handle, self._shape)
        self._type = BY_NUMBER[self._shape.type]
        self._axes = axes

    @property
    def field(self) -> str:
        """The name of the field, or of the group."""
        return self._type.name

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array that download returns."""
        rows, columns, degree = self._shape.rows, self._shape.columns, self._shape.degree
        if self._type.coordinates:
            return (rows, self._type.coordinates)
        if self._axes == 3 or min(columns, degree) > 1:
            return (rows, columns, degree)
        return (rows,) if self._axes == 1 and columns * degree == 1 else (rows, columns * degree)

    def __repr__(self) -> str:
        return f"<zkgpu.Value of {self.field}, with the shape {self.shape}>"

    def _then(self, name: str, *arguments: Any, axes: int | None = None) -> "Value":
        return Value(
            self._handle.make("zkgpu_value_free", name, self._handle, *arguments), axes or self._axes
        )

    def _bytes(self) -> int:
        return math.prod(self.shape) * self._type.width

    def _array(self, memory: Array) -> Array:
        elements = self._type.unpack(memory)
        if self._shape.by_columns:
            elements = elements.reshape(self._shape.columns, self._shape.rows, -1).swapaxes(0, 1)
        return elements.reshape(self.shape)

    def _element(self, element: int | None, name: str) -> bytes | None:
        return self._type.bytes_of(element, 1, name)

    def download(self, *, montgomery: bool = False) -> Array:
        """Waits for the value. The 256-bit fields and points come as an array of Python's integers."""
        memory = empty_bytes(self._bytes())
        c.call("zkgpu_download", self._handle, bool(montgomery), memory.ctypes, memory.nbytes)
        return self._array(memory)

    def reshape(self, *shape: int) -> "Value":
        """Gives the same elements another shape, of one to three lengths, read row by row."""
        by_rows = self.convert(switch_layout=True) if self._shape.by_columns else self
        return by_rows._then("zkgpu_reshape", c_shape(self._type, shape), axes=len(shape))

    def row_range(self, first: int, count: int) -> "Value":
        """Copies so many rows, from row `first` on."""
        return self._then("zkgpu_row_range", c.unsigned(first, 64, "first"), c.unsigned(count, 64, "count"))

    def convert(self, *, reverse_rows: bool = False, switch_layout: bool = False) -> "Value":
        """Moves each row to the bit reversal of its index, or changes how the device stores the matrix."""
        return self._then(
            "zkgpu_convert", c.ConvertOptions(reverse_rows=reverse_rows, switch_layout=switch_layout)
        )

    def ntt(
        self,
        *,
        inverse: bool = False,
        blowup: int = 0,
        shift: int | Literal["generator", "negacyclic"] | None = None,
        in_order: Order | None = None,
        out_order: Order | None = None,
        padded_rows: int = 0,
        root: int | None = None,
    ) -> "Value":
        """Transforms each column, as zkgpu-ntt(1) does. A blowup needs a shift, which may be 1."""
        given = None if isinstance(shift, str) else self._element(shift, "the shift")
        named = shift if isinstance(shift, str) else None
        options = c.NttOptions(
            inverse=inverse,
            blowup=blowup,
            shift_kind=3 if given else c.number_of(named, ("generator", "negacyclic"), "the shift"),
            in_order=_order(in_order),
            out_order=_order(out_order),
            padded_rows=padded_rows,
            shift=given,
            root=self._element(root, "the root"),
        )
        return self._then("zkgpu_ntt", options)

    def ring_mul(
        self, other: "Value", operation: Literal["mul", "cyclic", "add", "sub", "pointwise"] = "mul"
    ) -> "Value":
        """Combines polynomials, one in each row. A value of one axis is a single polynomial."""
        number = c.number_of(operation, ("mul", "cyclic", "add", "sub", "pointwise"), "the operation")
        handle_of(other)
        a, b = (value.reshape(1, *value.shape) if len(value.shape) == 1 else value for value in (self, other))
        result = a._then("zkgpu_ring_mul", b._handle, c.RingOptions(operation=number))
        return result.reshape(*self.shape) if len(self.shape) == 1 else result

    def fri_fold(
        self,
        challenge: Integers,
        *,
        arity: int = 2,
        order: Order | None = None,
        halvings_before: int = 0,
        shift: int | None = None,
        root: int | None = None,
        modulus: Integers | None = None,
    ) -> "Value":
        """Makes one round of zkgpu-fri-fold(1). A row is one extension element, and so is the challenge."""
        entry = self._type.pack(challenge)
        options = c.FoldOptions(
            arity=arity,
            order=_order(order),
            halvings_before=halvings_before,
            shift=self._element(shift, "the shift"),
            root=self._element(root, "the root"),
            modulus=self._modulus(modulus, entry.nbytes),
        )
        return self._then("zkgpu_fri_fold", entry.ctypes, entry.nbytes, options)

    def _modulus(self, modulus: Integers | None, entry_bytes: int) -> bytes | None:
        return self._type.bytes_of(modulus, entry_bytes // self._type.width, "the modulus")

    def _coset(
        self, order: Order | None, blowup: int, shift: int | None, modulus: bytes | None
    ) -> c.CosetOptions:
        return c.CosetOptions(
            order=_order(order), blowup=blowup, shift=self._element(shift, "the shift"), modulus=modulus
        )

    def evaluate(
        self,
        point: Integers,
        *,
        order: Order | None = None,
        blowup: int = 1,
        shift: int | None = None,
        modulus: Integers | None = None,
    ) -> "Value":
        """Takes each column as a polynomial's values on a coset, and returns its value at the point."""
        entry = self._type.pack(point)
        options = self._coset(order, blowup, shift, self._modulus(modulus, entry.nbytes))
        return self._then("zkgpu_evaluate", entry.ctypes, entry.nbytes, options, axes=2)

    def reduce_openings(
        self,
        points: Integers,
        values: Integers,
        alpha: Integers,
        *,
        weight: Integers | None = None,
        codeword: "Value | None" = None,
        order: Order | None = None,
        shift: int | None = None,
        modulus: Integers | None = None,
    ) -> "Value":
        """Returns the quotients of libzkgpu(3) as one codeword. The values go by point, then by column."""
        entry, claimed = self._type.pack(alpha).tobytes(), self._type.pack(values).tobytes()
        degree = len(entry) // self._type.width
        claims = c.Claims(
            point_count=len(points),
            entry_bytes=len(entry),
            points=self._type.bytes_of(points, len(points) * degree, "the list of points"),
            values=claimed,
            values_bytes=len(claimed),
            alpha=entry,
            weight=self._type.bytes_of(weight, degree, "the weight"),
        )
        options = self._coset(order, 0, shift, self._modulus(modulus, len(entry)))
        return self._then(
            "zkgpu_reduce_openings",
            None if codeword is None else handle_of(codeword),
            claims,
            options,
            axes=2,
        )

    def permute(self, hash: str, *, constants: Poseidon2 | None = None) -> "Value":
        """Applies a hash's permutation to each row. A value of one axis is a single state."""
        if len(self.shape) == 1:
            return self.reshape(1, *self.shape).permute(hash, constants=constants).reshape(*self.shape)
        kind = hash_named(hash, self.field)
        return self._then(
            "zkgpu_permute", c.PermuteOptions(hash=kind.number, constants=instance_of(constants, kind))
        )

    def msm(self, scalars: "Value") -> "Value":
        """Takes a row of scalars for each of these points, and returns a sum for each column."""
        return self._then("zkgpu_msm", handle_of(scalars))


def groth16_h(
    a: Value,
    b: Value,
    products: Value | None = None,
    *,
    form: Literal["coefficients", "odd-coset"] | None = None,
    out_order: Order | None = None,
    unchecked: bool = False,
) -> Value:
    """Computes Groth16's quotient from the vectors A w, B w and C w, as zkgpu-groth16-h(1) does."""
    handle_of(a)
    options = c.Groth16HOptions(
        form=c.number_of(form, ("coefficients", "odd-coset"), "the form"),
        out_order=_order(out_order),
        unchecked=unchecked,
    )
    return a._then(
        "zkgpu_groth16_h", handle_of(b), None if products is None else handle_of(products), options
    )


def download_all(values: Sequence[Value], *, montgomery: bool = False) -> list[Array]:
    """Downloads several values of fields, and waits for the device only once."""
    handles = [handle_of(value) for value in values]
    if not handles:
        return []
    ends = np.cumsum([value._bytes() for value in values])
    memory = empty_bytes(int(ends[-1]))
    c.call(
        "zkgpu_download_all",
        c.addresses(handles),
        len(handles),
        bool(montgomery),
        memory.ctypes,
        memory.nbytes,
    )
    return [value._array(piece) for value, piece in zip(values, np.split(memory, ends[:-1]), strict=True)]

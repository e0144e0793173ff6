"""Constraint programs, and their quotients."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from . import _library as c
from ._elements import BY_NUMBER, Integers
from ._errors import BadInput
from ._values import Value, handle_of


class Program:
    """The constraints of an AIR: the text of a file of zkgpu-stark-quotient(1), or the same as a dict."""

    def __init__(self, document: str | Mapping[str, Any]) -> None:
        text = (document if isinstance(document, str) else json.dumps(document)).encode()
        self._handle = c.Handle("zkgpu_program_free", None, "zkgpu_program_load", text, len(text))
        info = c.ProgramInfo()
        c.call("zkgpu_program_describe", self._handle, info)
        self._type = BY_NUMBER[info.field]
        self.field: str = self._type.name
        self.columns: int = info.columns
        self.public_values: int = info.public_values
        self.constraints: int = info.constraints

    def quotient(
        self,
        extensions: Value | Sequence[Value],
        alpha: Integers | None = None,
        *,
        weights: Integers | None = None,
        public_values: Integers = (),
        blowup: int = 2,
        chunks: int = 0,
        shift: int | None = None,
        modulus: Integers | None = None,
    ) -> Value:
        """Returns the quotient, in bit-reversed order as the extensions are.

        The constraints are weighted by the powers of `alpha`, or else each by its own row of `weights`.
        """
        handles = [
            handle_of(value) for value in ([extensions] if isinstance(extensions, Value) else extensions)
        ]
        weight = alpha if alpha is not None or weights is None else next(iter(weights), None)
        if not handles or weight is None or np.size(weight) == 0:
            raise BadInput("a quotient needs an extension, and either alpha or the weights")
        degree = int(np.size(weight))
        listed, public = self._type.bytes_of(weights), self._type.pack(public_values).tobytes()
        options = c.QuotientOptions(
            degree=degree,
            blowup=blowup,
            chunks=chunks,
            shift=self._type.bytes_of(shift, 1, "the shift"),
            alpha=self._type.bytes_of(alpha, degree, "alpha"),
            modulus=self._type.bytes_of(modulus, degree, "the modulus"),
            weights=listed,
            weights_bytes=len(listed or b""),
            public_values=public,
            public_bytes=len(public),
        )
        return Value(
            handles[0].make(
                "zkgpu_value_free",
                "zkgpu_stark_quotient",
                self._handle,
                c.addresses(handles),
                len(handles),
                options,
            ),
            2,
        )

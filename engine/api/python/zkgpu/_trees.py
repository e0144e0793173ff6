"""Merkle trees."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from . import _library as c
from ._elements import Array, ElementType, Integers, empty_bytes
from ._errors import BadInput
from ._hashes import Poseidon2, hash_named, instance_of
from ._values import Value, handle_of

Siblings: TypeAlias = Literal["full-paths", "shared-rising", "shared-falling"]

_INDICES = ElementType("the indices", 0, 8)


@dataclass(frozen=True)
class Openings:
    """`rows` has a row for each index: its leaf's rows, or one of each matrix, side by side.

    `siblings` has a path of digests for each index, from the leaves up, or else the one shared list.
    """

    rows: Array
    siblings: Array


class Tree:
    """A commitment to one matrix or several, with the options of zkgpu-merkle(1). It keeps its matrices."""

    def __init__(
        self,
        matrices: Value | Sequence[Value],
        hash: str,
        *,
        cap_height: int = 0,
        rows_are_digests: bool = False,
        log_rows_per_leaf: int = 0,
        constants: Poseidon2 | None = None,
        row_constants: Poseidon2 | None = None,
    ) -> None:
        values = [matrices] if isinstance(matrices, Value) else list(matrices)
        handles = [handle_of(value) for value in values]
        if not handles:
            raise BadInput("a tree needs a matrix")
        self._hash = hash_named(hash, values[0].field)
        self._elements = self._hash.words if rows_are_digests else self._hash.data
        options = c.TreeOptions(
            hash=self._hash.number,
            rows_are_digests=rows_are_digests,
            log_rows_per_leaf=log_rows_per_leaf,
            cap_height=cap_height,
            constants=instance_of(constants, self._hash),
            row_constants=instance_of(row_constants, self._hash),
        )
        self._handle = handles[0].make(
            "zkgpu_tree_free", "zkgpu_commit", c.addresses(handles), len(handles), options
        )
        self._sizes = c.TreeSizes()
        c.call("zkgpu_tree_measure", self._handle, self._sizes)

    def _digests(self, memory: Array) -> Array:
        return self._hash.words.unpack(memory).reshape(-1, self._hash.digest_length)

    def cap(self) -> Array:
        """Waits for the tree, and returns a row for each digest of its cap, or for the root alone."""
        memory = empty_bytes(self._sizes.cap_bytes)
        c.call("zkgpu_tree_cap", self._handle, memory.ctypes, memory.nbytes)
        return self._digests(memory)

    def open(self, indices: Integers, siblings: Siblings = "full-paths") -> Openings:
        """Opens leaves. Plonky3 lists shared siblings in rising order, and Triton VM in falling order."""
        return open_all([(self, indices)], siblings)[0]


def open_all(queries: Sequence[tuple[Tree, Integers]], siblings: Siblings = "full-paths") -> list[Openings]:
    """Opens several trees of one context, and waits for the device only once."""
    order = c.number_of(siblings, ("full-paths", "shared-rising", "shared-falling"), "siblings") - 1
    asked = (c.Query * len(queries))()
    memories = []
    for i, (tree, indices) in enumerate(queries):
        leaves = _INDICES.pack(indices).reshape(-1).view(np.uint64)
        rows, paths = (
            empty_bytes(len(leaves) * each) for each in (tree._sizes.rows_bytes, tree._sizes.path_bytes)
        )
        memories.append((tree, leaves, rows, paths))
        asked[i] = c.Query(
            tree=tree._handle.address,
            indices=leaves.ctypes.data,
            count=len(leaves),
            rows=rows.ctypes.data,
            siblings=paths.ctypes.data,
            rows_bytes=rows.nbytes,
            siblings_bytes=paths.nbytes,
        )
    if queries:
        c.call("zkgpu_tree_open_all", ctypes.byref(asked), len(queries), order)
    answers = []
    for (tree, leaves, rows, paths), query in zip(memories, asked, strict=True):
        digests = tree._digests(paths[: query.siblings_written])
        if siblings == "full-paths":
            digests = digests.reshape(len(leaves), len(digests) // max(len(leaves), 1), digests.shape[1])
        answers.append(
            Openings(
                tree._elements.unpack(rows).reshape(-1, tree._sizes.rows_bytes // tree._elements.width),
                digests,
            )
        )
    return answers

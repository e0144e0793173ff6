"""The executable on the reference, which the fixtures hold to the provers, is these tests' oracle."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

import zkgpu

FIXTURES = Path(__file__).parents[2] / "fixtures"
BABYBEAR = 2**31 - 2**27 + 1
GOLDILOCKS = 2**64 - 2**32 + 1
BN254 = 21888242871839275222246405745257275088548364400416034343698204186575808495617

context = zkgpu.Context(os.environ.get("ZKGPU_DEVICE", "vulkan"))


def random(*shape, prime=BABYBEAR, seed=1):
    return np.random.default_rng(seed).integers(0, prime, shape, np.uint64)


def dft(column, prime, generator):
    root = pow(generator, (prime - 1) // len(column), prime)
    return [
        sum(int(x) * pow(root, i * k, prime) for i, x in enumerate(column)) % prime
        for k in range(len(column))
    ]


def integers(nested):
    return [integers(item) for item in nested] if isinstance(nested, list) else int(nested)


def executable(line, *inputs):
    """Runs a command on the reference, with each input in a file, and returns its JSON."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{i}.json") for i in range(len(inputs))]
        for path, contents in zip(paths, inputs, strict=True):
            path.write_text(json.dumps(contents, default=np.ndarray.tolist))
        words = [os.environ["ZKGPU_EXECUTABLE"], *line.split(), *paths, "--device=cpu", "--to=json", "-q"]
        return json.loads(subprocess.check_output(words, cwd=FIXTURES))


class Case(unittest.TestCase):
    def assert_holds(self, value, expected):
        array = value.download() if isinstance(value, zkgpu.Value) else value
        self.assertEqual(array.tolist(), integers(expected))

"""zkgpu's proving kernels on NumPy arrays. zkgpu-python(3) has a whole program.

A Context is one open device, and a Value is a matrix that lives there. Values, trees and keys never change,
and free themselves.
"""

from ._context import Context, Device, devices, version
from ._errors import BadInput, CheckFailed, DeviceError, DeviceLost, Error, OutOfMemory
from ._groth16 import ProvingKey, verify_groth16
from ._hashes import Poseidon2
from ._stark import Program
from ._trees import Openings, Tree, open_all
from ._values import Value, download_all, groth16_h

__all__ = [
    "BadInput",
    "CheckFailed",
    "Context",
    "Device",
    "DeviceError",
    "DeviceLost",
    "Error",
    "Openings",
    "OutOfMemory",
    "Poseidon2",
    "Program",
    "ProvingKey",
    "Tree",
    "Value",
    "devices",
    "download_all",
    "groth16_h",
    "open_all",
    "verify_groth16",
    "version",
]

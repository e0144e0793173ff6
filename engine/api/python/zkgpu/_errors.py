"""An exception for each of the library's statuses."""


class Error(Exception):
    """Any failure that the library reports."""


class CheckFailed(Error):
    """A constraint or a proof does not hold, or verification found a difference."""


class BadInput(Error, ValueError):
    """An argument has a wrong value."""


class DeviceError(Error):
    """There is no such device, or its driver failed."""


class OutOfMemory(Error, MemoryError):
    """The work fits neither whole nor in parts."""


class DeviceLost(DeviceError):
    """The device was lost, and its context can only be closed."""


BY_STATUS: dict[int, type[Error]] = {
    1: CheckFailed,
    2: BadInput,
    3: DeviceError,
    4: OutOfMemory,
    5: DeviceLost,
}

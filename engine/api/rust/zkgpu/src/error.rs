use std::ffi::{CStr, c_char};
use std::fmt;

use crate::ffi;

/// The kind of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A constraint or a proof does not hold, or verification found a difference.
    CheckFailed,
    /// An argument is wrong.
    BadInput,
    /// There is no such device, or its driver failed.
    System,
    /// The work fits neither whole nor in parts.
    OutOfMemory,
    /// The device was lost, and its context can only be dropped.
    DeviceLost,
}

/// A failed call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What kind of failure it was.
    pub status: Status,
    /// One line with its cause.
    pub message: String,
}

/// The result of a call.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) fn bad_input(message: String) -> Error {
    Error { status: Status::BadInput, message }
}

/// Copies a string of the library's.
///
/// # Safety
/// The pointer must lead to a string that ends with a zero byte.
pub(crate) unsafe fn copy_text(text: *const c_char) -> String {
    // SAFETY: The caller promises that.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

pub(crate) fn check(status: ffi::Status) -> Result<()> {
    let status = match status {
        0 => return Ok(()),
        1 => Status::CheckFailed,
        2 => Status::BadInput,
        4 => Status::OutOfMemory,
        5 => Status::DeviceLost,
        _ => Status::System,
    };
    // SAFETY: The message lasts until this thread's next failed call.
    Err(Error { status, message: unsafe { copy_text(ffi::zkgpu_last_error()) } })
}

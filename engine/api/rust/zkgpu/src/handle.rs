//! Owning the library's handles, and passing it memory whose length it cannot check.

use std::ffi::c_void;
use std::ptr;

use crate::error::{Result, bad_input, check};
use crate::ffi;

pub struct Handle {
    pointer: *mut c_void,
    free: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: The library lets any thread make any call, and free any handle.
unsafe impl Send for Handle {}
// SAFETY: The calls on one context take turns under the library's own lock.
unsafe impl Sync for Handle {}

impl Handle {
    /// Takes the handle that `make` writes to its argument. `free` must be the function for that kind.
    pub fn made_by(
        free: unsafe extern "C" fn(*mut c_void),
        make: impl FnOnce(ffi::Made) -> ffi::Status,
    ) -> Result<Self> {
        let mut pointer = ptr::null_mut();
        check(make(&raw mut pointer))?;
        Ok(Self { pointer, free })
    }

    pub fn pointer(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: The handle is of that function's kind, and nothing else owns it.
        unsafe { (self.free)(self.pointer) }
    }
}

/// Returns where the bytes start, or null for none. The library will read `length` of them.
pub fn exactly(length: usize, bytes: Option<&[u8]>, name: &str) -> Result<*const u8> {
    match bytes {
        None => Ok(ptr::null()),
        Some(bytes) if bytes.len() == length => Ok(bytes.as_ptr()),
        Some(bytes) => Err(bad_input(format!("{name} has {} bytes, where {length} are needed", bytes.len()))),
    }
}

/// Returns zeroed integers that fill so many bytes.
pub fn zeros<T: bytemuck::Pod>(bytes: usize) -> Result<Vec<T>> {
    if size_of::<T>() == 0 || !bytes.is_multiple_of(size_of::<T>()) {
        return Err(bad_input(format!(
            "{bytes} bytes are no whole number of {}",
            std::any::type_name::<T>()
        )));
    }
    Ok(vec![T::zeroed(); bytes / size_of::<T>()])
}

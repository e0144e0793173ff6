use bytemuck::Pod;

use crate::error::{Result, check};
use crate::handle::{Handle, zeros};
use crate::{Context, Form, Shape, ffi};

/// The library's flag that has an upload reduce its elements.
const REDUCE: u32 = 2;

/// A matrix on a device.
pub struct Value {
    handle: Handle,
    shape: Shape,
}

impl Context {
    /// Copies a matrix to the device. An element that is not below the prime is refused, except in Goldilocks.
    pub fn upload<T: Pod>(&self, shape: Shape, form: Form, from: &[T]) -> Result<Value> {
        self.upload_bytes(shape, form as u32, crate::bytes(from))
    }

    /// Does the same, but reduces such elements. It also saves a pass over the host's memory.
    pub fn upload_reduced<T: Pod>(&self, shape: Shape, form: Form, from: &[T]) -> Result<Value> {
        self.upload_bytes(shape, form as u32 | REDUCE, crate::bytes(from))
    }

    fn upload_bytes(&self, shape: Shape, form: u32, from: &[u8]) -> Result<Value> {
        // SAFETY: The library checks the length against the shape.
        Value::made_by(|made| unsafe {
            ffi::zkgpu_upload(self.0.pointer(), &shape.to_c(), form, from.as_ptr(), from.len(), made)
        })
    }
}

impl Value {
    pub(crate) fn made_by(make: impl FnOnce(ffi::Made) -> ffi::Status) -> Result<Self> {
        let handle = Handle::made_by(ffi::zkgpu_value_free, make)?;
        let mut shape = ffi::Shape::default();
        // SAFETY: The handle is a value.
        check(unsafe { ffi::zkgpu_value_shape(handle.pointer(), &mut shape) })?;
        Ok(Self { handle, shape: Shape::from_c(&shape) })
    }

    pub(crate) fn pointer(&self) -> *const ffi::Value {
        self.handle.pointer()
    }

    pub(crate) fn pointers(values: &[&Self]) -> Vec<*const ffi::Value> {
        values.iter().map(|value| value.pointer()).collect()
    }

    pub(crate) fn element_bytes(&self) -> usize {
        self.shape.element_type.bytes()
    }

    /// Returns the value's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Waits for the value, and returns its elements as integers of any type.
    pub fn download<T: Pod>(&self, form: Form) -> Result<Vec<T>> {
        let mut elements = zeros(self.shape.bytes())?;
        self.download_into(form, &mut elements)?;
        Ok(elements)
    }

    /// Does the same into memory of exactly the value's size.
    pub fn download_into<T: Pod>(&self, form: Form, to: &mut [T]) -> Result<()> {
        // SAFETY: The library checks the length against the shape.
        check(unsafe {
            ffi::zkgpu_download(self.pointer(), form as u32, to.as_mut_ptr().cast(), size_of_val(to))
        })
    }

    /// Returns several values of fields one after another, and waits for the device only once.
    pub fn download_all<T: Pod>(values: &[&Self], form: Form) -> Result<Vec<T>> {
        let bytes = values.iter().map(|value| value.shape.bytes()).sum();
        let mut elements: Vec<T> = zeros(bytes)?;
        let pointers = Self::pointers(values);
        // SAFETY: Both lists have the lengths that are given.
        check(unsafe {
            ffi::zkgpu_download_all(
                pointers.as_ptr(),
                pointers.len(),
                form as u32,
                elements.as_mut_ptr().cast(),
                bytes,
            )
        })?;
        Ok(elements)
    }

    /// Gives the same memory another shape of the same field and size.
    pub fn reshape(&self, shape: Shape) -> Result<Self> {
        // SAFETY: The value is alive.
        Self::made_by(|made| unsafe { ffi::zkgpu_reshape(self.pointer(), &shape.to_c(), made) })
    }

    /// Copies `count` rows, from row `first` on.
    pub fn row_range(&self, first: usize, count: usize) -> Result<Self> {
        // SAFETY: The value is alive.
        Self::made_by(|made| unsafe {
            ffi::zkgpu_row_range(self.pointer(), first as u64, count as u64, made)
        })
    }
}

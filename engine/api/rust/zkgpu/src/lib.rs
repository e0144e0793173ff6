//! zkgpu's proving kernels, as a safe wrapper of its C library. zkgpu-rust(3) has whole programs, and
//! libzkgpu(3) says what each call computes.
//!
//! A [`Context`] is one open device, and a [`Value`] is a matrix that lives there. Values, trees and keys never
//! change, free themselves, and keep their context alive. All may be shared between threads.
//!
//! Elements are little-endian, of 4, 8 or 32 bytes. Those outside values, such as shifts and challenges, are
//! canonical, and are passed as bytes: [`bytes`] views a slice of integers so.

mod context;
mod error;
mod ffi;
mod groth16;
mod handle;
mod hash;
mod kernels;
mod opening;
mod shape;
mod stark;
mod tree;
mod value;

pub use bytemuck::Pod;
pub use context::{Context, ContextOptions, DeviceInfo, devices, version};
pub use error::{Error, Result, Status};
pub use groth16::{KeyInfo, ProveOptions, ProvingKey, VerifyOptions, verify_groth16};
pub use hash::{Duplex, Hash, Poseidon2, Sponge};
pub use kernels::{FoldOptions, HForm, HOptions, NttOptions, RingOperation, Shift};
pub use opening::{Claims, CosetOptions};
pub use shape::{ElementType, Form, Order, Shape};
pub use stark::{Program, ProgramInfo, QuotientOptions, Weights};
pub use tree::{Openings, Siblings, Tree, TreeOptions, TreeSizes};
pub use value::Value;

/// Views integers, or arrays of them, as the bytes that the library takes.
pub fn bytes<T: Pod>(words: &[T]) -> &[u8] {
    bytemuck::cast_slice(words)
}

//! Plonky3 0.8.0's STARK prover on a GPU. zkgpu-rust(3) has a whole program.
//!
//! Put [`GpuPcs`] in the place of `TwoAdicFriPcs`, and call [`prove`] in the place of `p3_uni_stark::prove`. The
//! proof is upstream's own, with the bytes that upstream makes on one thread. `p3_batch_stark` runs on the same
//! configuration, and evaluates its constraints on the host.

mod compiler;
mod device;
mod error;
mod field;
mod grinding;
mod opening;
mod pcs;
mod program_cache;
mod prover;
mod trees;

pub use compiler::program_json;
pub use device::Device;
pub use error::Error;
pub use field::DeviceField;
pub use grinding::DeviceChallenger;
pub use pcs::{Committed, GpuPcs};
pub use prover::{prove, prove_with_preprocessed};
pub use trees::{Constants, DeviceMmcs};
pub use zkgpu;

/// The tests run the manual's programs.
#[cfg(doctest)]
#[doc = include_str!("../../../../../man/zkgpu-rust.3.md")]
struct Manual;

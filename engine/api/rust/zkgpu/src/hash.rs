//! Hashes, their permutations, and proof of work.

use std::ptr;

use crate::error::{Result, check};
use crate::handle::exactly;
use crate::{Context, ElementType, Value, ffi};

/// A hash, with the field of its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Hash {
    Poseidon2Bn254 = 1,
    Poseidon2BabyBear,
    Poseidon2KoalaBear,
    Tip5,
    Poseidon2Goldilocks,
    KeccakBabyBear,
    KeccakKoalaBear,
}

impl Hash {
    /// Returns the size of a word of the hash's state.
    const fn word_bytes(self) -> usize {
        match self {
            Self::Poseidon2BabyBear | Self::Poseidon2KoalaBear => ElementType::BabyBear.bytes(),
            Self::Poseidon2Bn254 => ElementType::Bn254Fr.bytes(),
            Self::Tip5 | Self::Poseidon2Goldilocks | Self::KeccakBabyBear | Self::KeccakKoalaBear => 8,
        }
    }
}

/// A prover's own instance of Poseidon2. Where `sbox`, `m4` or `diagonal` is 0 or none, it is Plonky3's.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Poseidon2 {
    pub width: u32,
    pub initial_rounds: u32,
    pub partial_rounds: u32,
    pub final_rounds: u32,
    pub sbox: u32,
    /// The elements in the order of use: `width` for a full round, and one for a partial round.
    pub round_constants: Vec<u8>,
    /// The external matrix's block: 16 elements, by rows.
    pub m4: Option<Vec<u8>>,
    /// The internal matrix's `width` elements.
    pub diagonal: Option<Vec<u8>>,
}

/// An instance as the library takes it. It points into the [`Poseidon2`] from which it was made.
pub(crate) struct Instance(Option<ffi::Poseidon2>);

impl Instance {
    pub(crate) fn new(constants: Option<&Poseidon2>, hash: Hash) -> Result<Self> {
        let Some(own) = constants else { return Ok(Self(None)) };
        Ok(Self(Some(ffi::Poseidon2 {
            size: ffi::size::<ffi::Poseidon2>(),
            width: own.width,
            initial_rounds: own.initial_rounds,
            partial_rounds: own.partial_rounds,
            final_rounds: own.final_rounds,
            sbox: own.sbox,
            round_constants: own.round_constants.as_ptr(),
            round_constants_bytes: own.round_constants.len(),
            m4: exactly(16 * hash.word_bytes(), own.m4.as_deref(), "m4")?,
            diagonal: exactly(
                own.width as usize * hash.word_bytes(),
                own.diagonal.as_deref(),
                "the diagonal",
            )?,
        })))
    }

    pub(crate) fn pointer(&self) -> *const ffi::Poseidon2 {
        self.0.as_ref().map_or(ptr::null(), ptr::from_ref)
    }
}

/// The rule of a duplex sponge, as zkgpu-grind(1) defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Duplex {
    Plain = 1,
    LengthTagged,
}

/// A transcript's sponge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sponge<'a> {
    /// By default it is the prover's.
    pub duplex: Option<Duplex>,
    /// By default it is all zeros. Under Keccak it is the bytes of the challenger's input.
    pub state: Option<&'a [u8]>,
    /// So many words at the start of the state are new.
    pub absorbed: u32,
    /// The elements that the transcript has observed since.
    pub pending: &'a [u8],
    /// An instance of the hash's width, or of 24.
    pub constants: Option<&'a Poseidon2>,
}

impl Context {
    /// Finds the smallest witness after which a sample has `bits` low zeros.
    pub fn grind(&self, hash: Hash, sponge: &Sponge<'_>, bits: u32) -> Result<u64> {
        let constants = Instance::new(sponge.constants, hash)?;
        let sponge = ffi::Sponge {
            size: ffi::size::<ffi::Sponge>(),
            hash: hash as u32,
            duplex: sponge.duplex.map_or(0, |rule| rule as u32),
            absorbed: sponge.absorbed,
            state: sponge.state.map_or(ptr::null(), <[u8]>::as_ptr),
            pending: sponge.pending.as_ptr(),
            state_bytes: sponge.state.map_or(0, <[u8]>::len),
            pending_bytes: sponge.pending.len(),
            constants: constants.pointer(),
        };
        let mut witness = 0;
        // SAFETY: Each member has the length that the library reads.
        check(unsafe { ffi::zkgpu_grind(self.0.pointer(), &sponge, bits, &mut witness) })?;
        Ok(witness)
    }
}

impl Value {
    /// Applies a hash's permutation, or the given instance, to each row.
    pub fn permute(&self, hash: Hash, constants: Option<&Poseidon2>) -> Result<Self> {
        let constants = Instance::new(constants, hash)?;
        let options = ffi::PermuteOptions {
            size: ffi::size::<ffi::PermuteOptions>(),
            hash: hash as u32,
            constants: constants.pointer(),
        };
        // SAFETY: The instance outlives the call.
        Self::made_by(|made| unsafe { ffi::zkgpu_permute(self.pointer(), &options, made) })
    }
}

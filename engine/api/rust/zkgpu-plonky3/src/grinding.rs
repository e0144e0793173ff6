//! Proofs of work, found on the device for upstream's transcripts.

use p3_challenger::{
    CanFinalizeDigest, CanObserve, CanSample, CanSampleBits, DuplexChallenger, FieldChallenger,
    GrindingChallenger, HashChallenger, SerializingChallenger32,
};
use p3_symmetric::{CryptographicHasher, CryptographicPermutation};
use zkgpu::{Context, Duplex, Sponge};

use crate::field::canonical;
use crate::{Constants, DeviceField};

/// A challenger that the device can search for.
pub trait DeviceChallenger<F: DeviceField>:
    FieldChallenger<F> + GrindingChallenger<Witness = F> + Clone
{
    /// Returns the smallest witness, supposing that the challenger has the hash that the device knows. With
    /// `None` the challenger grinds for itself, and that is the default.
    fn search(&self, _context: &Context, _constants: &Constants, _bits: u32) -> zkgpu::Result<Option<u64>> {
        Ok(None)
    }
}

impl<F, P, const WIDTH: usize, const RATE: usize> DeviceChallenger<F> for DuplexChallenger<F, P, WIDTH, RATE>
where
    F: DeviceField,
    P: CryptographicPermutation<[F; WIDTH]> + CryptographicPermutation<[F::Packing; WIDTH]>,
{
    fn search(&self, context: &Context, constants: &Constants, bits: u32) -> zkgpu::Result<Option<u64>> {
        let constants = match (WIDTH, RATE) {
            (16, 8) => constants.narrow.as_ref(),
            (24, 16) if constants.wide.is_some() => constants.wide.as_ref(),
            _ => return Ok(None),
        };
        let sponge = Sponge {
            duplex: Some(Duplex::LengthTagged),
            state: Some(&canonical::<F, F>(&self.sponge_state)),
            absorbed: 0,
            pending: &canonical::<F, F>(&self.input_buffer),
            constants,
        };
        context.grind(F::POSEIDON2, &sponge, bits).map(Some)
    }
}

impl<F, H> DeviceChallenger<F> for SerializingChallenger32<F, HashChallenger<u8, H, 32>>
where
    F: DeviceField,
    H: CryptographicHasher<u8, [u8; 32]> + Send + Sync,
{
    // This challenger hashes its input before a witness, and the digest is then all its state.
    fn search(&self, context: &Context, _constants: &Constants, bits: u32) -> zkgpu::Result<Option<u64>> {
        context
            .grind(F::KECCAK, &Sponge { state: Some(&self.clone().finalize()), ..Default::default() }, bits)
            .map(Some)
    }
}

/// Passes everything on to a challenger, except the search for a witness.
pub(crate) struct Grinder<'a, C> {
    pub challenger: &'a mut C,
    pub context: &'a Context,
    pub constants: &'a Constants,
    /// Upstream's `grind` cannot fail, so a failure of the device waits here.
    pub outcome: zkgpu::Result<()>,
}

impl<T, C: CanObserve<T>> CanObserve<T> for Grinder<'_, C> {
    fn observe(&mut self, value: T) {
        self.challenger.observe(value);
    }
}

impl<T, C: CanSample<T>> CanSample<T> for Grinder<'_, C> {
    fn sample(&mut self) -> T {
        self.challenger.sample()
    }
}

impl<C: CanSampleBits<usize>> CanSampleBits<usize> for Grinder<'_, C> {
    fn sample_bits(&mut self, bits: usize) -> usize {
        self.challenger.sample_bits(bits)
    }
}

impl<F: DeviceField, C: GrindingChallenger<Witness = F> + DeviceChallenger<F>> GrindingChallenger
    for Grinder<'_, C>
{
    type Witness = F;

    fn grind(&mut self, bits: usize) -> F {
        let found = match self.challenger.search(self.context, self.constants, bits as u32) {
            Ok(found) => found.map(F::from_u64),
            Err(failure) => {
                self.outcome = Err(failure);
                return F::ZERO;
            }
        };
        // A challenger may have another permutation than the trees, and then the device's witness fails.
        let mut advanced = self.challenger.clone();
        match found {
            Some(witness) if advanced.check_witness(bits, witness) => {
                *self.challenger = advanced;
                witness
            }
            _ => self.challenger.grind(bits),
        }
    }

    fn check_witness(&mut self, bits: usize, witness: F) -> bool {
        self.challenger.check_witness(bits, witness)
    }
}

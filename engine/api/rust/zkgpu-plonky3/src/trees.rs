//! Upstream's Merkle trees, built on the device.

use p3_commit::Mmcs;
use p3_field::PackedValue;
use p3_merkle_tree::{MerkleCap, MerkleTreeMmcs, PrunedMerklePaths};
use p3_poseidon2::ExternalLayerConstants;
use zkgpu::{Hash, Poseidon2, Tree, TreeOptions, Value};

use crate::DeviceField;
use crate::field::canonical;

/// A digest has this many 32-bit words, under Poseidon2 and under Keccak.
const DIGEST_WORDS: usize = 8;

/// A digest as upstream holds it.
pub trait Digest<F>: Sized {
    const HASH: Hash;
    fn from_words(words: &[u32; DIGEST_WORDS]) -> Self;
}

impl<F: DeviceField> Digest<F> for [F; 8] {
    const HASH: Hash = F::POSEIDON2;
    fn from_words(words: &[u32; DIGEST_WORDS]) -> Self {
        words.map(F::from_u32)
    }
}

impl<F: DeviceField> Digest<F> for [u64; 4] {
    const HASH: Hash = F::KECCAK;
    fn from_words(words: &[u32; DIGEST_WORDS]) -> Self {
        std::array::from_fn(|i| u64::from(words[2 * i]) | u64::from(words[2 * i + 1]) << 32)
    }
}

fn digests<F, D: Digest<F>>(words: &[u32]) -> Vec<D> {
    words.as_chunks().0.iter().map(D::from_words).collect()
}

/// A binary `MerkleTreeMmcs` whose digests are 8 elements, for Poseidon2, or 4 words of 64 bits, for Keccak.
pub trait DeviceMmcs<F: DeviceField>: Mmcs<F, Commitment: PartialEq, MultiProof: Sync, Error: Sync> {
    /// The hash that such digests stand for.
    const HASH: Hash;
    /// Returns how far under the root a tree stops.
    fn cap_height(&self) -> usize;
    /// Reads a cap from the library.
    fn commitment(words: &[u32]) -> Self::Commitment;
    /// Reads shared siblings from the library.
    fn multi_proof(words: &[u32]) -> Self::MultiProof;
}

impl<F, P, PW, H, C, const N: usize> DeviceMmcs<F> for MerkleTreeMmcs<P, PW, H, C, 2, N>
where
    F: DeviceField,
    PW: PackedValue<Value: PartialEq>,
    [PW::Value; N]: Digest<F>,
    Self: Mmcs<
            F,
            Commitment = MerkleCap<F, [PW::Value; N]>,
            MultiProof = PrunedMerklePaths<PW::Value, N>,
            Error: Sync,
        >,
{
    const HASH: Hash = <[PW::Value; N]>::HASH;

    fn cap_height(&self) -> usize {
        Self::cap_height(self)
    }

    fn commitment(words: &[u32]) -> Self::Commitment {
        MerkleCap::new(digests(words))
    }

    fn multi_proof(words: &[u32]) -> Self::MultiProof {
        PrunedMerklePaths { sibling_hashes: digests(words) }
    }
}

/// The round constants of Poseidon2, which upstream's permutations hide. By default the trees use the field's
/// `default_..._poseidon2_16` throughout.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    pub(crate) narrow: Option<Poseidon2>,
    pub(crate) wide: Option<Poseidon2>,
}

fn instance<F: DeviceField, const WIDTH: usize>(
    external: &ExternalLayerConstants<F, WIDTH>,
    internal: &[F],
) -> Poseidon2 {
    let (initial, terminal) = (external.get_initial_constants(), external.get_terminal_constants());
    Poseidon2 {
        width: WIDTH as u32,
        initial_rounds: initial.len() as u32,
        partial_rounds: internal.len() as u32,
        final_rounds: terminal.len() as u32,
        round_constants: canonical::<F, F>(
            &[initial.as_flattened(), internal, terminal.as_flattened()].concat(),
        ),
        ..Default::default()
    }
}

impl Constants {
    /// Gives the permutation of width 16, by the arguments of upstream's `Poseidon2::new`.
    #[must_use]
    pub fn with_width_16<F: DeviceField>(
        self,
        external: &ExternalLayerConstants<F, 16>,
        internal: &[F],
    ) -> Self {
        Self { narrow: Some(instance(external, internal)), ..self }
    }

    /// Gives a permutation of width 24, which then hashes the rows.
    #[must_use]
    pub fn with_width_24<F: DeviceField>(
        self,
        external: &ExternalLayerConstants<F, 24>,
        internal: &[F],
    ) -> Self {
        Self { wide: Some(instance(external, internal)), ..self }
    }

    /// Queues a tree. As upstream does, this lowers the cap to the leaves of a small one.
    pub(crate) fn commit(&self, matrices: &[&Value], hash: Hash, cap_height: usize) -> zkgpu::Result<Tree> {
        let depth = matrices.iter().map(|matrix| matrix.shape().rows.ilog2()).max().unwrap_or(0);
        let options = TreeOptions {
            cap_height: cap_height.min(depth as usize) as u32,
            constants: self.narrow.as_ref(),
            row_constants: self.wide.as_ref(),
            ..Default::default()
        };
        Tree::commit(matrices, hash, &options)
    }
}

//! Pairs of configurations that differ only in their PCS.

use std::sync::LazyLock;

use p3_baby_bear::{BabyBear, Poseidon2BabyBear, default_babybear_poseidon2_16};
use p3_challenger::{DuplexChallenger, HashChallenger, SerializingChallenger32};
use p3_commit::ExtensionMmcs;
use p3_dft::Radix2Bowers;
use p3_field::extension::BinomialExtensionField;
use p3_field::{ExtensionField, Field};
use p3_fri::{FriParameters, TwoAdicFriPcs};
use p3_keccak::{Keccak256Hash, KeccakF};
use p3_koala_bear::{KoalaBear, Poseidon2KoalaBear, default_koalabear_poseidon2_16};
use p3_merkle_tree::MerkleTreeMmcs;
use p3_symmetric::{
    CompressionFunctionFromHasher, PaddingFreeSponge, SerializingHasher, TruncatedPermutation,
};
use p3_uni_stark::StarkConfig;
use zkgpu_plonky3::{Constants, Device, DeviceField, DeviceMmcs, GpuPcs};

pub static DEVICE: LazyLock<Device> =
    LazyLock::new(|| Device::named(&std::env::var("ZKGPU_DEVICE").unwrap_or("vulkan".into())).unwrap());

pub type Quartic<F> = BinomialExtensionField<F, 4>;
pub type Gpu<F, EF, M, C> = StarkConfig<GpuPcs<F, EF, M>, EF, C>;
pub type Cpu<F, EF, M, C> = StarkConfig<TwoAdicFriPcs<F, Radix2Bowers, M, ExtensionMmcs<F, EF, M>>, EF, C>;

pub struct Pair<F, EF, M, C> {
    pub gpu: Gpu<F, EF, M, C>,
    pub cpu: Cpu<F, EF, M, C>,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub log_blowup: usize,
    pub log_arity: usize,
    pub log_final_length: usize,
    pub cap_height: usize,
    /// This holds for the three proofs of work that are optional.
    pub optional_bits: usize,
}

pub const PLAIN: Settings =
    Settings { log_blowup: 1, log_arity: 1, log_final_length: 0, cap_height: 0, optional_bits: 0 };
pub const FANCY: Settings =
    Settings { log_blowup: 2, log_arity: 3, log_final_length: 1, cap_height: 3, optional_bits: 3 };

pub fn fri<F, EF, M>(mmcs: M, settings: Settings) -> FriParameters<ExtensionMmcs<F, EF, M>> {
    FriParameters {
        log_blowup: settings.log_blowup,
        log_final_poly_len: settings.log_final_length,
        max_log_arity: settings.log_arity,
        num_queries: 7,
        batch_proof_of_work_bits: settings.optional_bits,
        commit_proof_of_work_bits: settings.optional_bits,
        query_proof_of_work_bits: 6,
        mmcs: ExtensionMmcs::new(mmcs),
    }
}

pub fn pair<F, EF, M, C>(
    mmcs: M,
    challenger: C,
    constants: Constants,
    settings: Settings,
) -> Pair<F, EF, M, C>
where
    F: DeviceField,
    EF: ExtensionField<F>,
    M: DeviceMmcs<F>,
    C: Clone,
{
    let gpu =
        GpuPcs::with_constants(DEVICE.clone(), mmcs.clone(), fri(mmcs.clone(), settings), constants).unwrap();
    let cpu = TwoAdicFriPcs::new(Radix2Bowers, mmcs.clone(), fri(mmcs, settings));
    Pair {
        gpu: StarkConfig::new(gpu, challenger.clone()).with_ood_proof_of_work_bits(settings.optional_bits),
        cpu: StarkConfig::new(cpu, challenger).with_ood_proof_of_work_bits(settings.optional_bits),
    }
}

pub type Poseidon2Trees<F, P> = MerkleTreeMmcs<
    <F as Field>::Packing,
    <F as Field>::Packing,
    PaddingFreeSponge<P, 16, 8, 8>,
    TruncatedPermutation<P, 2, 8, 16>,
    2,
    8,
>;
pub type Poseidon2Pair<F, EF, P> = Pair<F, EF, Poseidon2Trees<F, P>, DuplexChallenger<F, P, 16, 8>>;

pub fn poseidon2_trees<F: Field, P: Clone>(permutation: &P, cap_height: usize) -> Poseidon2Trees<F, P> {
    MerkleTreeMmcs::new(
        PaddingFreeSponge::new(permutation.clone()),
        TruncatedPermutation::new(permutation.clone()),
        cap_height,
    )
}

pub fn koalabear<EF: ExtensionField<KoalaBear>>(
    settings: Settings,
) -> Poseidon2Pair<KoalaBear, EF, Poseidon2KoalaBear<16>> {
    let permutation = default_koalabear_poseidon2_16();
    pair(
        poseidon2_trees::<KoalaBear, _>(&permutation, settings.cap_height),
        DuplexChallenger::new(permutation),
        Constants::default(),
        settings,
    )
}

pub fn babybear<EF: ExtensionField<BabyBear>>(
    settings: Settings,
) -> Poseidon2Pair<BabyBear, EF, Poseidon2BabyBear<16>> {
    let permutation = default_babybear_poseidon2_16();
    pair(
        poseidon2_trees::<BabyBear, _>(&permutation, settings.cap_height),
        DuplexChallenger::new(permutation),
        Constants::default(),
        settings,
    )
}

type KeccakSponge = PaddingFreeSponge<KeccakF, 25, 17, 4>;
type KeccakTrees<F> = MerkleTreeMmcs<
    F,
    u64,
    SerializingHasher<KeccakSponge>,
    CompressionFunctionFromHasher<KeccakSponge, 2, 4>,
    2,
    4,
>;
type KeccakChallenger<F> = SerializingChallenger32<F, HashChallenger<u8, Keccak256Hash, 32>>;

pub fn keccak<F: DeviceField, EF: ExtensionField<F>>(
    settings: Settings,
) -> Pair<F, EF, KeccakTrees<F>, KeccakChallenger<F>> {
    let sponge = KeccakSponge::new(KeccakF);
    let trees = MerkleTreeMmcs::new(
        SerializingHasher::new(sponge),
        CompressionFunctionFromHasher::new(sponge),
        settings.cap_height,
    );
    pair(trees, KeccakChallenger::from_hasher(Vec::new(), Keccak256Hash), Constants::default(), settings)
}

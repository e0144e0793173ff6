//! Times whole proofs beside upstream's prover, and verifies each with upstream's verifier.
//!
//!     RUSTFLAGS=-Ctarget-cpu=native cargo run --release --features parallel --example benchmark [LOG_ROWS [DEVICE]]
//!
//! The Keccak AIR has 2^LOG_ROWS rows, by default 2^15, and the Poseidon2 AIR twice as many.

use std::error::Error;
use std::time::Instant;

use p3_challenger::DuplexChallenger;
use p3_commit::ExtensionMmcs;
use p3_dft::Radix2DitParallel;
use p3_field::Field;
use p3_field::extension::BinomialExtensionField;
use p3_fri::{FriParameters, TwoAdicFriPcs};
use p3_keccak_air::{KeccakAir, NUM_ROUNDS};
use p3_koala_bear::{
    GenericPoseidon2LinearLayersKoalaBear, KOALABEAR_POSEIDON2_RC_16_EXTERNAL_FINAL,
    KOALABEAR_POSEIDON2_RC_16_EXTERNAL_INITIAL, KOALABEAR_POSEIDON2_RC_16_INTERNAL, KoalaBear,
    default_koalabear_poseidon2_16,
};
use p3_matrix::Matrix;
use p3_matrix::dense::RowMajorMatrix;
use p3_merkle_tree::MerkleTreeMmcs;
use p3_poseidon2_air::{RoundConstants, VectorizedPoseidon2Air};
use p3_symmetric::{PaddingFreeSponge, TruncatedPermutation};
use p3_uni_stark::{Proof, StarkConfig, StarkGenericConfig, verify};
use zkgpu_plonky3::{Device, GpuPcs};

type F = KoalaBear;
type EF = BinomialExtensionField<F, 4>;
type Packed = <F as Field>::Packing;

const RUNS: usize = 9;

/// Runs `prove` once and then `RUNS` times, with no pause between, and verifies the proofs afterwards. `prepare` is not
/// timed. Returns the first time and the median of the rest, in milliseconds.
fn time<Input, Config: StarkGenericConfig>(
    prepare: impl Fn() -> Input,
    prove: impl Fn(Input) -> Proof<Config>,
    check: impl Fn(&[u8]),
) -> (f64, f64) {
    let timed = |_| {
        let (input, start) = (prepare(), Instant::now());
        let proof = prove(input);
        (start.elapsed().as_secs_f64() * 1e3, proof)
    };
    let (mut times, proofs): (Vec<f64>, Vec<_>) = (0..=RUNS).map(timed).unzip();
    proofs.iter().for_each(|proof| check(&postcard::to_allocvec(proof).unwrap()));
    times[1..].sort_by(f64::total_cmp);
    (times[0], times[1 + RUNS / 2])
}

/// Upstream extends its trace in place, so its copy has room for that.
fn with_room(trace: &RowMajorMatrix<F>) -> RowMajorMatrix<F> {
    let mut values = Vec::with_capacity(2 * trace.values.len());
    values.extend_from_slice(&trace.values);
    RowMajorMatrix::new(values, trace.width())
}

fn main() -> Result<(), Box<dyn Error>> {
    let log_rows: usize = std::env::args().nth(1).map_or(Ok(15), |text| text.parse())?;
    let device = std::env::args().nth(2).map_or_else(Device::gpu, |name| Device::named(&name))?;
    println!(
        "{}, beside Plonky3 on vectors of {} bytes",
        device.context().device_name(),
        size_of::<Packed>()
    );

    let permutation = default_koalabear_poseidon2_16();
    let sponge = PaddingFreeSponge::<_, 16, 8, 8>::new(permutation.clone());
    let trees = MerkleTreeMmcs::<Packed, Packed, _, _, 2, 8>::new(
        sponge,
        TruncatedPermutation::<_, 2, 8, 16>::new(permutation.clone()),
        0,
    );
    let fri = FriParameters {
        max_log_arity: 3,
        ..FriParameters::new_benchmark(ExtensionMmcs::<F, EF, _>::new(trees.clone()))
    };
    let challenger = DuplexChallenger::<F, _, 16, 8>::new(permutation);
    let gpu =
        StarkConfig::<_, EF, _>::new(GpuPcs::new(device, trees.clone(), fri.clone())?, challenger.clone());
    let cpu = StarkConfig::<_, EF, _>::new(
        TwoAdicFriPcs::new(Radix2DitParallel::<F>::default(), trees, fri),
        challenger,
    );

    macro_rules! compare {
        ($name:literal, $air:expr, $trace:expr) => {
            let (air, trace) = (&$air, $trace);
            let check = |bytes: &[u8]| verify(&cpu, air, &postcard::from_bytes(bytes).unwrap(), &[]).unwrap();
            let (first, ours) = time(|| (), |()| zkgpu_plonky3::prove(&gpu, air, &trace, &[]).unwrap(), check);
            let (_, theirs) =
                time(|| with_room(&trace), |copy| p3_uni_stark::prove(&cpu, air, copy, &[]).unwrap(), check);
            println!(
                "{}, {} by {}: zkgpu {ours:.1} ms (the first {first:.0}), Plonky3 {theirs:.0} ms, ratio {:.1}",
                $name,
                trace.height(),
                trace.width(),
                theirs / ours
            );
        };
    }

    compare!(
        "Keccak",
        KeccakAir {},
        KeccakAir {}.generate_random_trace_rows::<F>((1 << log_rows) / NUM_ROUNDS, 0)
    );
    let constants = RoundConstants::new(
        KOALABEAR_POSEIDON2_RC_16_EXTERNAL_INITIAL,
        KOALABEAR_POSEIDON2_RC_16_INTERNAL,
        KOALABEAR_POSEIDON2_RC_16_EXTERNAL_FINAL,
    );
    let air = VectorizedPoseidon2Air::<F, GenericPoseidon2LinearLayersKoalaBear, 16, 3, 0, 4, 20, 8>::new(
        constants,
    );
    compare!("Poseidon2", air, air.generate_vectorized_trace_rows(16 << log_rows, 0));
    Ok(())
}

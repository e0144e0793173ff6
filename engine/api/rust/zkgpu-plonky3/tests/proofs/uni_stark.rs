use p3_baby_bear::{BabyBear, GenericPoseidon2LinearLayersBabyBear};
use p3_challenger::DuplexChallenger;
use p3_field::extension::{BinomialExtensionField, QuinticTrinomialExtensionField};
use p3_field::{Field, PrimeCharacteristicRing};
use p3_keccak_air::KeccakAir;
use p3_koala_bear::{GenericPoseidon2LinearLayersKoalaBear, KoalaBear, Poseidon2KoalaBear};
use p3_matrix::Matrix;
use p3_merkle_tree::MerkleTreeMmcs;
use p3_poseidon2::ExternalLayerConstants;
use p3_poseidon2_air::{RoundConstants, VectorizedPoseidon2Air};
use p3_symmetric::{PaddingFreeSponge, TruncatedPermutation};
use p3_uni_stark::{setup_preprocessed, verify_with_preprocessed};
use zkgpu_plonky3::Constants;

use crate::airs::{Fibonacci, Rounds, Squares};
use crate::configs::*;

/// The proof travels as bytes to a verifier whose configuration is all upstream's.
macro_rules! assert_same_proof {
    ($pair:expr, $air:expr, $trace:expr, $public_values:expr) => {{
        let (pair, air, trace, public_values) = (&$pair, &$air, $trace, $public_values);
        let bits = trace.height().ilog2() as usize;
        let on_device = setup_preprocessed(&pair.gpu, air, bits).unwrap().map(|(data, _)| data);
        let (on_host, key) = setup_preprocessed(&pair.cpu, air, bits).unwrap().unzip();
        let ours =
            zkgpu_plonky3::prove_with_preprocessed(&pair.gpu, air, &trace, public_values, on_device.as_ref())
                .unwrap();
        let bytes = postcard::to_allocvec(&ours).unwrap();
        verify_with_preprocessed(
            &pair.cpu,
            air,
            &postcard::from_bytes(&bytes).unwrap(),
            public_values,
            key.as_ref(),
        )
        .unwrap();
        // On several threads upstream finds any witness, and not the smallest.
        if !cfg!(feature = "parallel") {
            let theirs =
                p3_uni_stark::prove_with_preprocessed(&pair.cpu, air, trace, public_values, on_host.as_ref())
                    .unwrap();
            assert!(bytes == postcard::to_allocvec(&theirs).unwrap(), "the proofs differ");
        }
    }};
}

fn arbitrary<F: Field, const N: usize>(seed: usize) -> [F; N] {
    std::array::from_fn(|i| F::GENERATOR.exp_u64((1000 * seed + i) as u64))
}

#[test]
fn fibonacci_under_both_hashes_and_fields() {
    let air = Fibonacci { factor: 1 };
    for (settings, rows) in [(PLAIN, 1), (PLAIN, 32), (FANCY, 32)] {
        let (trace, public_values) = air.trace(rows);
        assert_same_proof!(koalabear::<Quartic<_>>(settings), air, trace, &public_values);
        let (trace, public_values) = air.trace(rows);
        assert_same_proof!(keccak::<BabyBear, Quartic<_>>(settings), air, trace, &public_values);
    }
}

#[test]
fn airs_of_one_type_do_not_share_a_program() {
    let pair = koalabear::<Quartic<_>>(PLAIN);
    for factor in [1, 2, 1] {
        let (trace, public_values) = Fibonacci { factor }.trace(32);
        assert_same_proof!(pair, Fibonacci { factor }, trace, &public_values);
    }
}

#[test]
fn keccak_air() {
    let air = KeccakAir {};
    assert_same_proof!(koalabear::<Quartic<_>>(PLAIN), air, air.generate_random_trace_rows(1, 0), &[]);
    assert_same_proof!(keccak::<BabyBear, Quartic<_>>(FANCY), air, air.generate_random_trace_rows(1, 0), &[]);
}

#[test]
fn poseidon2_air() {
    let constants =
        RoundConstants::new([1, 2, 3, 4].map(arbitrary), arbitrary(5), [6, 7, 8, 9].map(arbitrary));
    let air =
        VectorizedPoseidon2Air::<KoalaBear, GenericPoseidon2LinearLayersKoalaBear, 16, 3, 0, 4, 20, 2>::new(
            constants,
        );
    assert_same_proof!(
        keccak::<KoalaBear, Quartic<_>>(PLAIN),
        air,
        air.generate_vectorized_trace_rows(64, 0),
        &[]
    );

    let constants =
        RoundConstants::new([1, 2, 3, 4].map(arbitrary), arbitrary(5), [6, 7, 8, 9].map(arbitrary));
    let air =
        VectorizedPoseidon2Air::<BabyBear, GenericPoseidon2LinearLayersBabyBear, 16, 7, 1, 4, 13, 1>::new(
            constants,
        );
    assert_same_proof!(babybear::<Quartic<_>>(FANCY), air, air.generate_vectorized_trace_rows(32, 0), &[]);
}

#[test]
fn preprocessed_and_periodic_columns_with_fewer_and_more_chunks_than_the_blowup() {
    for (settings, exponent) in [(FANCY, 1), (PLAIN, 4)] {
        let air = Rounds { rows: 32, exponent };
        assert_same_proof!(koalabear::<Quartic<_>>(settings), air, air.trace(), &[]);
    }
}

#[test]
fn constraints_over_extensions_of_each_degree() {
    assert_same_proof!(koalabear::<Quartic<_>>(PLAIN), Squares, Squares::trace(32), &[]);
    assert_same_proof!(
        koalabear::<QuinticTrinomialExtensionField<_>>(PLAIN),
        Squares,
        Squares::trace(2),
        &[]
    );
    assert_same_proof!(babybear::<BinomialExtensionField<_, 8>>(PLAIN), Squares, Squares::trace(2), &[]);
}

#[test]
fn own_constants_with_rows_and_transcript_of_width_24() {
    type F = KoalaBear;
    type Packed = <F as Field>::Packing;
    let narrow = ExternalLayerConstants::<F, 16>::new(
        (0..4).map(arbitrary).collect(),
        (4..8).map(arbitrary).collect(),
    );
    let wide = ExternalLayerConstants::<F, 24>::new(
        (8..12).map(arbitrary).collect(),
        (12..16).map(arbitrary).collect(),
    );
    let (narrow_partial, wide_partial) = (arbitrary::<F, 20>(16), arbitrary::<F, 23>(17));
    let constants =
        Constants::default().with_width_16(&narrow, &narrow_partial).with_width_24(&wide, &wide_partial);
    let compression =
        TruncatedPermutation::<_, 2, 8, 16>::new(Poseidon2KoalaBear::new(narrow, narrow_partial.to_vec()));
    let wide = Poseidon2KoalaBear::new(wide, wide_partial.to_vec());
    let trees = MerkleTreeMmcs::<Packed, Packed, _, _, 2, 8>::new(
        PaddingFreeSponge::<_, 24, 16, 8>::new(wide.clone()),
        compression,
        0,
    );
    let pair =
        pair::<F, Quartic<F>, _, _>(trees, DuplexChallenger::<F, _, 24, 16>::new(wide), constants, PLAIN);
    assert_same_proof!(pair, Squares, Squares::trace(32), &[]);
}

#[test]
fn a_challenger_that_the_device_does_not_know_grinds_for_itself() {
    let external =
        ExternalLayerConstants::new((0..4).map(arbitrary).collect(), (4..8).map(arbitrary).collect());
    let challenger =
        DuplexChallenger::<_, _, 16, 8>::new(Poseidon2KoalaBear::new(external, vec![KoalaBear::ONE; 20]));
    let trees = poseidon2_trees::<KoalaBear, _>(&p3_koala_bear::default_koalabear_poseidon2_16(), 0);
    let pair = pair::<KoalaBear, Quartic<_>, _, _>(trees, challenger, Constants::default(), PLAIN);
    assert_same_proof!(pair, Squares, Squares::trace(32), &[]);
}

use p3_air::{Air, BaseAir, WindowAccess};
use p3_batch_stark::{ProverData, StarkInstance, prove_batch, verify_batch};
use p3_field::PrimeCharacteristicRing;
use p3_koala_bear::KoalaBear;
use p3_lookup::InteractionBuilder;
use p3_matrix::dense::RowMajorMatrix;

use crate::configs::{PLAIN, Quartic, koalabear};

/// A row is x and x^exponent. It sends x on a bus so many times, or receives it where that is negative.
#[derive(Clone)]
struct OnBus {
    exponent: u64,
    count: i32,
}

impl<F> BaseAir<F> for OnBus {
    fn width(&self) -> usize {
        2
    }
}

impl<AB: InteractionBuilder> Air<AB> for OnBus {
    fn eval(&self, builder: &mut AB) {
        let main = builder.main();
        let local = main.current_slice();
        builder.assert_eq(local[0].into().exp_u64(self.exponent), local[1]);
        builder.push_interaction("numbers", [local[0]], self.count);
    }
}

#[test]
fn batch_stark_with_a_lookup_and_mixed_heights() {
    let airs = [OnBus { exponent: 2, count: 1 }, OnBus { exponent: 5, count: -4 }];
    let trace = |air: &OnBus, rows: usize| {
        let cells =
            (0..rows).map(|row| KoalaBear::from_usize(row % 8)).flat_map(|x| [x, x.exp_u64(air.exponent)]);
        RowMajorMatrix::new(cells.collect(), 2)
    };
    let traces = [&trace(&airs[0], 32), &trace(&airs[1], 8)];
    let public_values = [Vec::new(), Vec::new()];
    let pair = koalabear::<Quartic<_>>(PLAIN);

    let instances = StarkInstance::new_multiple(&airs, &traces, &public_values);
    let ours =
        prove_batch(&pair.gpu, &instances, &ProverData::from_instances(&pair.gpu, &instances).unwrap())
            .unwrap();
    let bytes = postcard::to_allocvec(&ours).unwrap();

    let instances = StarkInstance::new_multiple(&airs, &traces, &public_values);
    let data = ProverData::from_instances(&pair.cpu, &instances).unwrap();
    verify_batch(&pair.cpu, &airs, &postcard::from_bytes(&bytes).unwrap(), &public_values, &data.common)
        .unwrap();
    let theirs = prove_batch(&pair.cpu, &instances, &data).unwrap();
    assert!(
        cfg!(feature = "parallel") || bytes == postcard::to_allocvec(&theirs).unwrap(),
        "the proofs differ"
    );
}

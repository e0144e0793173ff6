use p3_field::PrimeCharacteristicRing;
use p3_koala_bear::{KoalaBear, Poseidon2KoalaBear, default_koalabear_poseidon2_16};
use p3_poseidon2::ExternalLayerConstants;
use zkgpu_plonky3::{Device, Error, GpuPcs, prove};

use crate::airs::{Fibonacci, Rounds};
use crate::configs::*;

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, words: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_broken_trace_gives_no_proof() {
    let (config, air) = (koalabear::<Quartic<_>>(PLAIN).gpu, Fibonacci { factor: 1 });
    for cell in [0, 17, 63] {
        let (mut trace, public_values) = air.trace::<KoalaBear>(32);
        trace.values[cell] += KoalaBear::ONE;
        assert!(matches!(prove(&config, &air, &trace, &public_values), Err(Error::Unsatisfied)), "{cell}");
    }
}

#[test]
fn the_verifier_of_the_device_s_configuration_rejects_other_public_values() {
    let (config, air) = (koalabear::<Quartic<_>>(PLAIN).gpu, Fibonacci { factor: 1 });
    let (trace, mut public_values) = air.trace(32);
    let proof = prove(&config, &air, &trace, &public_values).unwrap();
    p3_uni_stark::verify(&config, &air, &proof, &public_values).unwrap();
    public_values[2] += KoalaBear::ONE;
    assert!(p3_uni_stark::verify(&config, &air, &proof, &public_values).is_err());
}

#[test]
fn inputs_that_do_not_suit_the_air_are_errors() {
    let (config, air) = (koalabear::<Quartic<_>>(FANCY).gpu, Fibonacci { factor: 1 });
    let (trace, public_values) = air.trace(32);
    assert_refused(prove(&config, &air, &trace, &[]), "0 public values");
    assert_refused(prove(&config, &air, &air.trace(24).0, &public_values), "24 rows");
    let rounds = Rounds { rows: 32, exponent: 2 };
    assert_refused(prove(&config, &rounds, &trace, &[]), "2 columns");
    assert_refused(prove(&config, &rounds, &rounds.trace(), &[]), "setup_preprocessed");
    let (trace, public_values) = air.trace(2);
    assert_refused(prove(&config, &air, &trace, &public_values), "must exceed terminal log height");
}

#[test]
fn trees_that_the_device_would_build_otherwise_are_refused() {
    let usual = poseidon2_trees::<KoalaBear, _>(&default_koalabear_poseidon2_16(), 0);
    let ones = vec![[KoalaBear::ONE; 16]; 4];
    let other =
        Poseidon2KoalaBear::new(ExternalLayerConstants::new(ones.clone(), ones), vec![KoalaBear::ONE; 20]);
    let other = poseidon2_trees::<KoalaBear, _>(&other, 0);
    let open =
        |trees, of_fri| GpuPcs::<KoalaBear, Quartic<_>, _>::new(DEVICE.clone(), trees, fri(of_fri, PLAIN));
    assert_refused(open(other.clone(), other.clone()), "with_constants");
    assert_refused(open(usual.clone(), other), "same hash and cap");
    assert_refused(
        open(usual, poseidon2_trees::<KoalaBear, _>(&default_koalabear_poseidon2_16(), 1)),
        "same hash and cap",
    );
}

#[test]
fn the_default_device_is_a_gpu_or_an_error() {
    let devices = zkgpu::devices().unwrap();
    let has_gpu = devices.iter().any(|device| device.kind != "software" && device.unusable.is_none());
    assert_eq!(Device::gpu().is_ok(), has_gpu);
    assert_eq!(Device::named("cpu").unwrap().context().device_name(), "cpu");
}

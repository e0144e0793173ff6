//! Plonky3's elements as the library's words.

use p3_baby_bear::BabyBear;
use p3_field::{ExtensionField, PrimeField32, TwoAdicField};
use p3_koala_bear::KoalaBear;
use p3_matrix::Matrix;
use p3_matrix::dense::RowMajorMatrix;
use zkgpu::{ElementType, Form, Hash, Shape, Value};

use crate::error::require;
use crate::{Device, Error};

mod sealed {
    /// An element is one `u32` in Montgomery form.
    pub trait MontgomeryWord {}
    impl MontgomeryWord for super::BabyBear {}
    impl MontgomeryWord for super::KoalaBear {}
}

/// BabyBear or KoalaBear.
pub trait DeviceField: PrimeField32 + TwoAdicField + sealed::MontgomeryWord {
    /// The field's name in a constraint program.
    const NAME: &str;
    /// The library's name for the field.
    const TYPE: ElementType;
    /// The library's name for Poseidon2 over the field.
    const POSEIDON2: Hash;
    /// The library's name for Keccak over the field.
    const KECCAK: Hash;
}

impl DeviceField for BabyBear {
    const NAME: &str = "babybear";
    const TYPE: ElementType = ElementType::BabyBear;
    const POSEIDON2: Hash = Hash::Poseidon2BabyBear;
    const KECCAK: Hash = Hash::KeccakBabyBear;
}

impl DeviceField for KoalaBear {
    const NAME: &str = "koalabear";
    const TYPE: ElementType = ElementType::KoalaBear;
    const POSEIDON2: Hash = Hash::Poseidon2KoalaBear;
    const KECCAK: Hash = Hash::KeccakKoalaBear;
}

/// Returns the bytes of base or extension elements, in canonical form.
pub(crate) fn canonical<F: DeviceField, EF: ExtensionField<F>>(elements: &[EF]) -> Vec<u8> {
    let coefficients = elements.iter().flat_map(EF::as_basis_coefficients_slice);
    coefficients.flat_map(|x| x.as_canonical_u32().to_le_bytes()).collect()
}

/// Reads canonical words as base or extension elements.
pub(crate) fn elements<F: DeviceField, EF: ExtensionField<F>>(words: &[u32]) -> Vec<EF> {
    let entry = |words: &[u32]| EF::from_basis_coefficients_fn(|i| F::from_u32(words[i]));
    words.chunks_exact(EF::DIMENSION).map(entry).collect()
}

/// Returns the extension's monic polynomial without its leading 1, as the library takes it.
pub(crate) fn modulus<F: DeviceField, EF: ExtensionField<F>>() -> Result<Vec<u8>, Error> {
    let t = EF::ith_basis_element(1).unwrap_or(EF::ZERO);
    let is_power_basis = (0..EF::DIMENSION).all(|i| EF::ith_basis_element(i) == Some(t.exp_u64(i as u64)));
    require(is_power_basis && (2..=8).contains(&EF::DIMENSION), || {
        "the challenge field must be an extension of degree 2 to 8, whose basis is the powers of one element"
            .into()
    })?;
    Ok(canonical::<F, EF>(&[-t.exp_u64(EF::DIMENSION as u64)]))
}

pub(crate) fn upload<F: DeviceField>(device: &Device, matrix: &RowMajorMatrix<F>) -> Result<Value, Error> {
    // SAFETY: Both fields are transparent wrappers of a u32.
    let words =
        unsafe { std::slice::from_raw_parts(matrix.values.as_ptr().cast::<u32>(), matrix.values.len()) };
    // The words are below the prime already, so the library need not test them.
    let shape = Shape::new(F::TYPE, matrix.height(), matrix.width());
    Ok(device.context().upload_reduced(shape, Form::Montgomery, words)?)
}

pub(crate) fn download<F: DeviceField>(value: &Value) -> Result<RowMajorMatrix<F>, Error> {
    let mut values = F::zero_vec(value.shape().rows * row_length(value));
    // SAFETY: Both fields are transparent wrappers of a u32, and the library writes words below the prime.
    let words = unsafe { std::slice::from_raw_parts_mut(values.as_mut_ptr().cast::<u32>(), values.len()) };
    value.download_into(Form::Montgomery, words)?;
    Ok(RowMajorMatrix::new(values, row_length(value)))
}

/// Returns the number of base elements in a row.
pub(crate) fn row_length(value: &Value) -> usize {
    value.shape().columns * value.shape().degree
}

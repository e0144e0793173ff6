//! The calls that make a value from values.

use std::ptr;

use crate::error::Result;
use crate::handle::exactly;
use crate::shape::order_number;
use crate::{Order, Value, ffi};

/// The shift of a transform's domain.
#[derive(Clone, Copy, Debug)]
pub enum Shift<'a> {
    /// The field's generator.
    Generator,
    /// A root of unity of twice the domain's order.
    Negacyclic,
    /// This element.
    Given(&'a [u8]),
}

/// The options of [`Value::ntt`].
#[derive(Clone, Copy, Debug, Default)]
pub struct NttOptions<'a> {
    /// Whether to go from values to coefficients.
    pub inverse: bool,
    /// Unless this is 0, the transform interpolates, and evaluates on so many times as many points. That needs a shift.
    pub blowup: u32,
    /// By default there is none.
    pub shift: Option<Shift<'a>>,
    /// By default it is natural.
    pub in_order: Option<Order>,
    /// By default it is natural.
    pub out_order: Option<Order>,
    /// Unless this is 0, the coefficients are first padded with zeros to so many rows.
    pub padded_rows: usize,
    /// An element of order 2^k, in place of the field's own root of unity.
    pub root: Option<&'a [u8]>,
}

/// What [`Value::ring_mul`] does with each pair of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum RingOperation {
    /// Multiplies modulo x^n + 1.
    Multiply = 1,
    /// Multiplies modulo x^n - 1.
    MultiplyCyclic,
    Add,
    Subtract,
    Pointwise,
}

/// The options of [`Value::fri_fold`].
#[derive(Clone, Copy, Debug, Default)]
pub struct FoldOptions<'a> {
    /// 0 is 2.
    pub arity: u32,
    /// By default it is the prover's.
    pub order: Option<Order>,
    /// How often the first domain has already been halved.
    pub halvings_before: u32,
    /// The shift of the first domain. By default it is the prover's.
    pub shift: Option<&'a [u8]>,
    /// An element of order 2^k, in place of the field's own root of unity.
    pub root: Option<&'a [u8]>,
    /// The extension's monic polynomial without its leading 1. By default it is the provers' own.
    pub modulus: Option<&'a [u8]>,
}

/// The form of Groth16's quotient.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HForm {
    /// Its coefficients.
    Coefficients = 1,
    /// The values that snarkjs passes to its MSM.
    OddCoset,
}

/// The options of [`Value::groth16_h`].
#[derive(Clone, Copy, Debug, Default)]
pub struct HOptions {
    /// By default it is the prover's.
    pub form: Option<HForm>,
    /// By default it is the prover's.
    pub out_order: Option<Order>,
    /// Whether to skip testing that a b = c in each row.
    pub unchecked: bool,
}

impl Value {
    /// Transforms each column.
    pub fn ntt(&self, options: &NttOptions<'_>) -> Result<Self> {
        let (shift_kind, shift) = match options.shift {
            None => (0, None),
            Some(Shift::Generator) => (1, None),
            Some(Shift::Negacyclic) => (2, None),
            Some(Shift::Given(element)) => (3, Some(element)),
        };
        let options = ffi::NttOptions {
            size: ffi::size::<ffi::NttOptions>(),
            inverse: options.inverse.into(),
            blowup: options.blowup,
            shift_kind,
            in_order: order_number(options.in_order),
            out_order: order_number(options.out_order),
            padded_rows: options.padded_rows as u64,
            shift: exactly(self.element_bytes(), shift, "the shift")?,
            root: exactly(self.element_bytes(), options.root, "the root")?,
        };
        // SAFETY: The shift and the root each hold one element.
        Self::made_by(|made| unsafe { ffi::zkgpu_ntt(self.pointer(), &options, made) })
    }

    /// Combines two values that hold a polynomial in each row. `other` has as many rows, or just one.
    pub fn ring_mul(&self, other: &Self, operation: RingOperation) -> Result<Self> {
        let options = ffi::RingOptions { size: ffi::size::<ffi::RingOptions>(), operation: operation as u32 };
        // SAFETY: The values are alive.
        Self::made_by(|made| unsafe { ffi::zkgpu_ring_mul(self.pointer(), other.pointer(), &options, made) })
    }

    /// Makes one round of FRI. A row is one extension element, and so is the challenge.
    pub fn fri_fold(&self, challenge: &[u8], options: &FoldOptions<'_>) -> Result<Self> {
        let options = ffi::FoldOptions {
            size: ffi::size::<ffi::FoldOptions>(),
            arity: options.arity,
            order: order_number(options.order),
            halvings_before: options.halvings_before,
            shift: exactly(self.element_bytes(), options.shift, "the shift")?,
            root: exactly(self.element_bytes(), options.root, "the root")?,
            modulus: exactly(challenge.len(), options.modulus, "the modulus")?,
        };
        // SAFETY: Each option has the length that the library reads.
        Self::made_by(|made| unsafe {
            ffi::zkgpu_fri_fold(self.pointer(), challenge.as_ptr(), challenge.len(), &options, made)
        })
    }

    /// Moves each row to the bit reversal of its index, or switches between rows and columns, or does both.
    pub fn convert(&self, reverse_rows: bool, switch_layout: bool) -> Result<Self> {
        let options = ffi::ConvertOptions {
            size: ffi::size::<ffi::ConvertOptions>(),
            reverse_rows: reverse_rows.into(),
            switch_layout: switch_layout.into(),
        };
        // SAFETY: The value is alive.
        Self::made_by(|made| unsafe { ffi::zkgpu_convert(self.pointer(), &options, made) })
    }

    /// Computes Groth16's quotient from the vectors A w, B w and C w.
    pub fn groth16_h(a: &Self, b: &Self, c: Option<&Self>, options: &HOptions) -> Result<Self> {
        let options = ffi::Groth16HOptions {
            size: ffi::size::<ffi::Groth16HOptions>(),
            form: options.form.map_or(0, |form| form as u32),
            out_order: order_number(options.out_order),
            unchecked: options.unchecked.into(),
        };
        let c = c.map_or(ptr::null(), Self::pointer);
        // SAFETY: The values are alive.
        Self::made_by(|made| unsafe { ffi::zkgpu_groth16_h(a.pointer(), b.pointer(), c, &options, made) })
    }

    /// Takes a row of scalars for each of these points, and returns the sum of their multiples for each column.
    pub fn msm(&self, scalars: &Self) -> Result<Self> {
        // SAFETY: The values are alive.
        Self::made_by(|made| unsafe { ffi::zkgpu_msm(self.pointer(), scalars.pointer(), made) })
    }
}

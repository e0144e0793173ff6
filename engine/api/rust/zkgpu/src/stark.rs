//! Constraint programs, and their quotients.

use std::ptr;

use crate::error::{Result, bad_input, check};
use crate::handle::{Handle, exactly};
use crate::{ElementType, Value, ffi};

/// The constraints of an AIR. A program belongs to no context.
pub struct Program {
    handle: Handle,
    info: ProgramInfo,
}

/// The sizes of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ProgramInfo {
    pub field: ElementType,
    pub columns: usize,
    pub public_values: usize,
    pub constraints: usize,
}

/// How the constraints are combined.
#[derive(Clone, Copy, Debug)]
pub enum Weights<'a> {
    /// The last constraint has the weight 1, and each earlier one alpha times the next one's.
    Powers {
        /// An extension element.
        alpha: &'a [u8],
        /// The extension's monic polynomial without its leading 1. By default it is the provers' own.
        modulus: Option<&'a [u8]>,
    },
    /// Each constraint has a weight of its own.
    Given {
        /// The weights, one after another.
        weights: &'a [u8],
        /// The number of elements in each.
        degree: u32,
    },
}

/// The options of [`Program::quotient`].
#[derive(Clone, Copy, Debug, Default)]
pub struct QuotientOptions<'a> {
    /// The program's public values.
    pub public_values: &'a [u8],
    /// The matrices' rows over the trace's. 0 is 2.
    pub blowup: usize,
    /// The result's rows over the trace's. 0 is as many as the program's degree needs.
    pub chunks: usize,
    /// The shift of the matrices' coset. By default it is the field's generator.
    pub shift: Option<&'a [u8]>,
}

impl Program {
    /// Reads and validates a program, in the format of zkgpu-stark-quotient(1).
    pub fn from_json(json: &str) -> Result<Self> {
        // SAFETY: The text has the length that is given.
        let handle = Handle::made_by(ffi::zkgpu_program_free, |made| unsafe {
            ffi::zkgpu_program_load(json.as_ptr(), json.len(), made)
        })?;
        let mut info = ffi::ProgramInfo { size: ffi::size::<ffi::ProgramInfo>(), ..Default::default() };
        // SAFETY: The handle is a program.
        check(unsafe { ffi::zkgpu_program_describe(handle.pointer(), &mut info) })?;
        let info = ProgramInfo {
            field: ElementType::numbered(info.field),
            columns: info.columns as usize,
            public_values: info.public_values as usize,
            constraints: info.constraints as usize,
        };
        Ok(Self { handle, info })
    }

    /// Returns the program's sizes.
    pub fn info(&self) -> ProgramInfo {
        self.info
    }

    /// Returns the weighted sum of the constraints over the trace's vanishing polynomial. The matrices are
    /// low-degree extensions in bit-reversed order, and so is the result.
    pub fn quotient(
        &self,
        matrices: &[&Value],
        weights: Weights<'_>,
        options: &QuotientOptions<'_>,
    ) -> Result<Value> {
        let element_bytes = self.info.field.bytes();
        let (degree, alpha, modulus, weights) = match weights {
            Weights::Powers { alpha, modulus } => {
                (u32::try_from(alpha.len() / element_bytes).unwrap_or(0), Some(alpha), modulus, None)
            }
            Weights::Given { weights, degree } => (degree, None, None, Some(weights)),
        };
        if degree == 0 {
            return Err(bad_input("a weight has no elements, or far too many".into()));
        }
        let options = ffi::QuotientOptions {
            size: ffi::size::<ffi::QuotientOptions>(),
            degree,
            blowup: options.blowup as u64,
            chunks: options.chunks as u64,
            shift: exactly(element_bytes, options.shift, "the shift")?,
            alpha: exactly(degree as usize * element_bytes, alpha, "alpha")?,
            modulus: exactly(degree as usize * element_bytes, modulus, "the modulus")?,
            weights: weights.map_or(ptr::null(), <[u8]>::as_ptr),
            public_values: options.public_values.as_ptr(),
            weights_bytes: weights.map_or(0, <[u8]>::len),
            public_bytes: options.public_values.len(),
        };
        let pointers = Value::pointers(matrices);
        // SAFETY: Each option has the length that the library reads.
        Value::made_by(|made| unsafe {
            ffi::zkgpu_stark_quotient(
                self.handle.pointer(),
                pointers.as_ptr(),
                pointers.len(),
                &options,
                made,
            )
        })
    }
}

//! Opening a committed matrix at points of the extension.

use std::ptr;

use crate::error::{Result, bad_input};
use crate::handle::exactly;
use crate::shape::order_number;
use crate::{Order, Value, ffi};

/// The coset on which each column of a matrix holds a polynomial's values.
#[derive(Clone, Copy, Debug, Default)]
pub struct CosetOptions<'a> {
    /// By default it is the prover's.
    pub order: Option<Order>,
    /// The degrees are below the rows over this. 0 is 1.
    pub blowup: usize,
    /// By default it is the prover's.
    pub shift: Option<&'a [u8]>,
    /// The extension's monic polynomial without its leading 1. By default it is the provers' own.
    pub modulus: Option<&'a [u8]>,
}

/// What a matrix's columns are claimed to be at some points. All of these are extension elements.
#[derive(Clone, Copy, Debug)]
pub struct Claims<'a> {
    /// The points, one after another.
    pub points: &'a [u8],
    /// The values, by point and then by column.
    pub values: &'a [u8],
    /// The challenge whose powers combine the columns.
    pub alpha: &'a [u8],
    /// A factor for the whole sum. By default it is 1.
    pub weight: Option<&'a [u8]>,
}

impl Value {
    fn coset(&self, options: &CosetOptions<'_>, entry_bytes: usize) -> Result<ffi::CosetOptions> {
        Ok(ffi::CosetOptions {
            size: ffi::size::<ffi::CosetOptions>(),
            order: order_number(options.order),
            blowup: options.blowup as u64,
            shift: exactly(self.element_bytes(), options.shift, "the shift")?,
            modulus: exactly(entry_bytes, options.modulus, "the modulus")?,
        })
    }

    /// Returns a row for each column: its polynomial's value at the point.
    pub fn evaluate(&self, point: &[u8], options: &CosetOptions<'_>) -> Result<Self> {
        let options = self.coset(options, point.len())?;
        // SAFETY: Each option has the length that the library reads.
        Self::made_by(|made| unsafe {
            ffi::zkgpu_evaluate(self.pointer(), point.as_ptr(), point.len(), &options, made)
        })
    }

    /// Returns the claims' quotients as one codeword, plus `codeword` if there is one.
    pub fn reduce_openings(
        &self,
        codeword: Option<&Self>,
        claims: &Claims<'_>,
        options: &CosetOptions<'_>,
    ) -> Result<Self> {
        let entry_bytes = claims.alpha.len();
        let point_count =
            claims.points.len().checked_div(entry_bytes).and_then(|count| u32::try_from(count).ok());
        let point_count =
            point_count.ok_or_else(|| bad_input("alpha is empty, or the points are too many".into()))?;
        let claims = ffi::Claims {
            size: ffi::size::<ffi::Claims>(),
            point_count,
            entry_bytes,
            points: exactly(point_count as usize * entry_bytes, Some(claims.points), "the list of points")?,
            values: claims.values.as_ptr(),
            values_bytes: claims.values.len(),
            alpha: claims.alpha.as_ptr(),
            weight: exactly(entry_bytes, claims.weight, "the weight")?,
        };
        let options = self.coset(options, entry_bytes)?;
        let codeword = codeword.map_or(ptr::null(), Self::pointer);
        // SAFETY: Each member has the length that the library reads.
        Self::made_by(|made| unsafe {
            ffi::zkgpu_reduce_openings(self.pointer(), codeword, &claims, &options, made)
        })
    }
}

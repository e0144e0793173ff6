use p3_fri::FriProverError;

/// Why a commitment or a proof could not be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The library refused the work, or the device failed.
    #[error(transparent)]
    Device(#[from] zkgpu::Error),
    /// Upstream would refuse these parameters too.
    #[error(transparent)]
    Fri(#[from] FriProverError),
    /// The configuration, the AIR and the trace do not suit each other or the device.
    #[error("{0}")]
    Invalid(String),
    /// The proof would not verify.
    #[error("the trace does not satisfy the AIR; p3_air::check_constraints names the row and the constraint")]
    Unsatisfied,
}

pub(crate) fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid(message())) }
}

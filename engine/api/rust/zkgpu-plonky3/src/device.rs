use std::sync::Arc;

use zkgpu::{Context, ContextOptions};

use crate::Error;

/// An open device. Clones share it, with its compiled shaders and its tables.
#[derive(Clone)]
pub struct Device(Arc<Context>);

impl Device {
    /// Opens the best GPU. Where there is none this fails, since upstream's prover is faster than zkgpu on a CPU.
    pub fn gpu() -> Result<Self, Error> {
        Self::open(&ContextOptions::default())
    }

    /// Opens a device by its index or a part of its name. "cpu" is the reference, and "software" is lavapipe.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::open(&ContextOptions { device: Some(name), ..Default::default() })
    }

    /// Opens a device with the library's options, such as a limit on memory. The device is by default the best GPU,
    /// and `like` is ignored.
    pub fn open(options: &ContextOptions<'_>) -> Result<Self, Error> {
        let options = ContextOptions { device: options.device.or(Some("gpu")), like: None, ..*options };
        Ok(Self(Arc::new(Context::open(&options)?)))
    }

    /// Returns the library's context, for other work on the same device.
    pub fn context(&self) -> &Context {
        &self.0
    }
}

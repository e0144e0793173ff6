//! Groth16's keys and proofs.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use crate::context::c_string;
use crate::error::{Result, check, copy_text};
use crate::handle::{Handle, exactly};
use crate::{Context, ElementType, ffi};

/// A proving key, which stays on the device while there is room.
pub struct ProvingKey {
    handle: Handle,
    info: KeyInfo,
}

/// The sizes of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct KeyInfo {
    pub field: ElementType,
    pub wires: usize,
    pub public_values: usize,
    pub proof_bytes: usize,
}

/// The options of a proof. The defaults are the safe ones.
#[derive(Clone, Copy, Default)]
pub struct ProveOptions<'a> {
    /// Whether to skip verifying the proof, which is safe only under a trusted key.
    pub unchecked: bool,
    /// Two scalars, for tests alone. By default they come from the system.
    pub blinding: Option<&'a [u8]>,
    /// Whether to allow a key with no phase 1, under which any witness gives a valid proof.
    pub insecure_key: bool,
}

/// The options of [`verify_groth16`].
#[derive(Clone, Copy, Debug, Default)]
pub struct VerifyOptions {
    /// Whether to allow a key under which anyone can forge proofs.
    pub insecure_key: bool,
    /// Whether a proof's bare coordinates are big-endian, with c1 before c0.
    pub ethereum: bool,
}

impl Context {
    /// Loads a key from the bytes of snarkjs's .zkey, of which it keeps a copy.
    pub fn load_key(&self, zkey: &[u8]) -> Result<ProvingKey> {
        // SAFETY: The bytes have the length that is given.
        ProvingKey::made_by(|made| unsafe {
            ffi::zkgpu_groth16_load(self.0.pointer(), zkey.as_ptr(), zkey.len(), made)
        })
    }

    /// Does the same with a file.
    pub fn load_key_file(&self, path: impl AsRef<Path>) -> Result<ProvingKey> {
        let path = c_string(path.as_ref().as_os_str().as_bytes())?;
        // SAFETY: The path outlives the call.
        ProvingKey::made_by(|made| unsafe {
            ffi::zkgpu_groth16_load_file(self.0.pointer(), path.as_ptr(), made)
        })
    }
}

impl ProvingKey {
    fn made_by(make: impl FnOnce(ffi::Made) -> ffi::Status) -> Result<Self> {
        let handle = Handle::made_by(ffi::zkgpu_groth16_free, make)?;
        let mut info = ffi::Groth16Info { size: ffi::size::<ffi::Groth16Info>(), ..Default::default() };
        // SAFETY: The handle is a key.
        check(unsafe { ffi::zkgpu_groth16_describe(handle.pointer(), &mut info) })?;
        let info = KeyInfo {
            field: ElementType::numbered(info.field),
            wires: info.wires as usize,
            public_values: info.public_values as usize,
            proof_bytes: info.proof_bytes as usize,
        };
        Ok(Self { handle, info })
    }

    fn options(&self, options: &ProveOptions<'_>) -> Result<ffi::Groth16Options> {
        Ok(ffi::Groth16Options {
            size: ffi::size::<ffi::Groth16Options>(),
            unchecked: options.unchecked.into(),
            blinding: exactly(2 * self.info.field.bytes(), options.blinding, "the blinding")?,
            insecure_key: options.insecure_key.into(),
        })
    }

    /// Returns the key's sizes.
    pub fn info(&self) -> KeyInfo {
        self.info
    }

    /// Returns whether the key was loaded from exactly these bytes.
    pub fn matches(&self, zkey: &[u8]) -> bool {
        // SAFETY: The bytes have the length that is given.
        unsafe { ffi::zkgpu_groth16_matches(self.handle.pointer(), zkey.as_ptr(), zkey.len()) != 0 }
    }

    /// Takes a canonical element for each wire, and returns the coordinates of the points A, B and C.
    pub fn prove(&self, witness: &[u8], options: &ProveOptions<'_>) -> Result<Vec<u8>> {
        let options = self.options(options)?;
        let mut proof = vec![0; self.info.proof_bytes];
        // SAFETY: Each list has the length that the library reads or writes.
        check(unsafe {
            ffi::zkgpu_groth16_prove(
                self.handle.pointer(),
                witness.as_ptr(),
                witness.len(),
                &options,
                proof.as_mut_ptr(),
                proof.len(),
            )
        })?;
        Ok(proof)
    }

    /// Takes the bytes of a .wtns file, and returns the contents of snarkjs's proof.json and public.json.
    pub fn prove_json(&self, wtns: &[u8], options: &ProveOptions<'_>) -> Result<(String, String)> {
        let options = self.options(options)?;
        let (mut proof, mut public) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: After a call that succeeds, both texts are ours to read and to free.
        unsafe {
            check(ffi::zkgpu_groth16_prove_json(
                self.handle.pointer(),
                wtns.as_ptr(),
                wtns.len(),
                &options,
                &mut proof,
                &mut public,
            ))?;
            let texts = (copy_text(proof), copy_text(public));
            ffi::zkgpu_text_free(proof);
            ffi::zkgpu_text_free(public);
            Ok(texts)
        }
    }
}

/// Verifies on the host. Each argument is the contents of a file that zkgpu-groth16-verify(1) reads. Only `Ok`
/// means that the proof is valid.
pub fn verify_groth16(key: &[u8], public_values: &[u8], proof: &[u8], options: &VerifyOptions) -> Result<()> {
    let options = ffi::VerifyOptions {
        size: ffi::size::<ffi::VerifyOptions>(),
        insecure_key: options.insecure_key.into(),
        ethereum: options.ethereum.into(),
    };
    // SAFETY: Each list has the length that is given.
    check(unsafe {
        ffi::zkgpu_groth16_verify(
            key.as_ptr(),
            key.len(),
            public_values.as_ptr(),
            public_values.len(),
            proof.as_ptr(),
            proof.len(),
            &options,
        )
    })
}

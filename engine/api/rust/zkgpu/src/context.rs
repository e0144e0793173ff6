use std::ffi::{CString, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use crate::error::{Result, bad_input, check, copy_text};
use crate::ffi;
use crate::handle::Handle;

/// Returns the version of the library that is running.
pub fn version() -> String {
    // SAFETY: The string is a constant.
    unsafe { copy_text(ffi::zkgpu_version()) }
}

/// A Vulkan device.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct DeviceInfo {
    /// As a decimal string, this names the device in [`ContextOptions`].
    pub index: u32,
    pub name: String,
    pub driver: String,
    /// This is "discrete", "integrated" or "software".
    pub kind: String,
    /// Why zkgpu cannot use the device, if it cannot.
    pub unusable: Option<String>,
    pub memory_bytes: u64,
}

/// Lists the Vulkan devices, which may be none. The CPU reference is always there besides.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    extern "C" fn add(list: *mut c_void, device: &ffi::Device) {
        // SAFETY: The list is the one below, and the strings last until this returns.
        unsafe {
            (*list.cast::<Vec<DeviceInfo>>()).push(DeviceInfo {
                index: device.index,
                name: copy_text(device.name),
                driver: copy_text(device.driver),
                kind: copy_text(device.kind),
                unusable: (!device.unusable.is_null()).then(|| copy_text(device.unusable)),
                memory_bytes: device.memory_bytes,
            });
        }
    }
    let mut list: Vec<DeviceInfo> = Vec::new();
    // SAFETY: The list outlives the call.
    check(unsafe { ffi::zkgpu_list_devices(add, (&raw mut list).cast()) })?;
    Ok(list)
}

/// How a context is opened.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContextOptions<'a> {
    /// This is "auto" (the default), "gpu", "vulkan", "software", "cpu", an index or part of a name.
    pub device: Option<&'a str>,
    /// The prover whose conventions are the defaults, such as "plonky3".
    pub like: Option<&'a str>,
    /// Threads for work on the host. 0 is one for each core.
    pub threads: u32,
    /// The folder for compiled shaders. By default it is the user's, and an empty path is none.
    pub cache_folder: Option<&'a Path>,
    /// A limit on the device's memory. 0 is none.
    pub max_memory_bytes: u64,
    /// Whether each kernel's result is compared with the CPU reference.
    pub verify: bool,
    /// Takes lines about the device and the plans. It must not call zkgpu.
    pub log: Option<fn(&str)>,
}

/// One open device. Dropping it waits for the work that is queued.
pub struct Context(pub(crate) Handle);

pub(crate) fn c_string(text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|_| bad_input("a name or a path holds a zero byte".into()))
}

extern "C" fn pass_to_log(log: *mut c_void, line: *const c_char) {
    // SAFETY: `Context::open` made the pointer from such a function, and the line lasts until this returns.
    unsafe { std::mem::transmute::<*mut c_void, fn(&str)>(log)(&copy_text(line)) }
}

impl Context {
    /// Opens a device.
    pub fn open(options: &ContextOptions<'_>) -> Result<Self> {
        let device = options.device.map(|name| c_string(name.as_bytes())).transpose()?;
        let like = options.like.map(|name| c_string(name.as_bytes())).transpose()?;
        let cache = options.cache_folder.map(|path| c_string(path.as_os_str().as_bytes())).transpose()?;
        let pointer = |text: &Option<CString>| text.as_ref().map_or(ptr::null(), |text| text.as_ptr());
        let options = ffi::ContextOptions {
            size: ffi::size::<ffi::ContextOptions>(),
            threads: options.threads,
            device: pointer(&device),
            like: pointer(&like),
            cache_folder: pointer(&cache),
            max_memory_bytes: options.max_memory_bytes,
            verify: options.verify.into(),
            log: options.log.and(Some(pass_to_log)),
            user: options.log.map_or(ptr::null_mut(), |log| log as *mut c_void),
        };
        // SAFETY: The strings outlive the call, and the log is a plain function.
        Handle::made_by(ffi::zkgpu_close, |made| unsafe { ffi::zkgpu_open(&options, made) }).map(Self)
    }

    /// Returns the device's name, which is "cpu" for the reference.
    pub fn device_name(&self) -> String {
        // SAFETY: The name lasts as long as the context.
        unsafe { copy_text(ffi::zkgpu_device_name(self.0.pointer())) }
    }

    /// Waits for the work that is queued, and reports any failure of it.
    pub fn wait(&self) -> Result<()> {
        // SAFETY: The context is open.
        check(unsafe { ffi::zkgpu_wait(self.0.pointer()) })
    }
}

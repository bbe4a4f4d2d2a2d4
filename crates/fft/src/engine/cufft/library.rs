//! cuFFT, and the few functions of NVIDIA's driver that planning needs, loaded when they are first wanted.

use std::ffi::{c_char, c_int, c_longlong};
use std::sync::LazyLock;

use libloading::Library;

/// Those of CUDA 13, of 12 and of 11, with the newest first.
const CUFFT_FILES: [&str; 3] = ["libcufft.so.12", "libcufft.so.11", "libcufft.so.10"];

pub type Handle = c_int;
/// A `CUcontext`.
pub type Context = usize;
/// A `cufftResult` or a `CUresult`, in which zero is success.
type Code = c_int;

type MakePlan = unsafe extern "C" fn(
    plan: Handle,
    rank: c_int,
    lengths: *mut c_longlong,
    input_embedding: *mut c_longlong,
    input_stride: c_longlong,
    input_distance: c_longlong,
    input_type: u32,
    output_embedding: *mut c_longlong,
    output_stride: c_longlong,
    output_distance: c_longlong,
    output_type: u32,
    batch: c_longlong,
    work_bytes: &mut usize,
    execution_type: u32,
) -> Code;

pub struct Cufft {
    pub create: extern "C" fn(&mut Handle) -> Code,
    pub destroy: unsafe extern "C" fn(Handle) -> Code,
    pub set_auto_allocation: unsafe extern "C" fn(Handle, c_int) -> Code,
    pub make_plan: MakePlan,
    pub set_stream: unsafe extern "C" fn(Handle, usize) -> Code,
    pub set_work_area: unsafe extern "C" fn(Handle, usize) -> Code,
    pub execute: unsafe extern "C" fn(Handle, usize, usize, c_int) -> Code,
    pub synchronize: extern "C" fn() -> Code,
    find_device: unsafe extern "C" fn(&mut c_int, *const c_char) -> Code,
    retain_context: extern "C" fn(&mut Context, c_int) -> Code,
    push_context: unsafe extern "C" fn(Context) -> Code,
    pop_context: extern "C" fn(&mut Context) -> Code,
    _libraries: [Library; 2],
}

unsafe extern "C" {
    fn hipDeviceGetPCIBusId(text: *mut c_char, capacity: c_int, device: c_int) -> u32;
}

pub fn succeeded(code: Code) -> Option<()> {
    (code == 0).then_some(())
}

impl Cufft {
    /// Returns nothing if it is not installed.
    pub fn get() -> Option<&'static Self> {
        static LOADED: LazyLock<Option<Cufft>> = LazyLock::new(Cufft::load);
        LOADED.as_ref()
    }

    fn load() -> Option<Self> {
        // SAFETY: these are NVIDIA's libraries, the types are those of its headers, and the functions are kept with them.
        unsafe {
            let cufft = CUFFT_FILES.into_iter().find_map(|file| Library::new(file).ok())?;
            let driver = Library::new("libcuda.so.1").ok()?;
            Some(Self {
                create: *cufft.get(b"cufftCreate").ok()?,
                destroy: *cufft.get(b"cufftDestroy").ok()?,
                set_auto_allocation: *cufft.get(b"cufftSetAutoAllocation").ok()?,
                make_plan: *cufft.get(b"cufftXtMakePlanMany").ok()?,
                set_stream: *cufft.get(b"cufftSetStream").ok()?,
                set_work_area: *cufft.get(b"cufftSetWorkArea").ok()?,
                execute: *cufft.get(b"cufftXtExec").ok()?,
                synchronize: *driver.get(b"cuCtxSynchronize").ok()?,
                find_device: *driver.get(b"cuDeviceGetByPCIBusId").ok()?,
                retain_context: *driver.get(b"cuDevicePrimaryCtxRetain").ok()?,
                push_context: *driver.get(b"cuCtxPushCurrent_v2").ok()?,
                pop_context: *driver.get(b"cuCtxPopCurrent_v2").ok()?,
                _libraries: [cufft, driver],
            })
        }
    }

    /// The primary context, which the runtime uses too, and like this never releases. HIP's numbers for devices need not
    /// be CUDA's, so it is found by its place on the bus.
    pub fn context_of(&self, device: u32) -> Option<Context> {
        let mut place = [0; 32];
        let mut cuda_device = 0;
        // SAFETY: the first call is told the room that it has, and ends its text with a zero.
        unsafe {
            succeeded(hipDeviceGetPCIBusId(place.as_mut_ptr(), place.len() as c_int, device as c_int) as Code)?;
            succeeded((self.find_device)(&mut cuda_device, place.as_ptr()))?;
        }
        let mut context = 0;
        succeeded((self.retain_context)(&mut context, cuda_device))?;
        Some(context)
    }

    /// The context came from [`Self::context_of`].
    pub fn within<T>(&self, context: Context, work: impl FnOnce() -> Option<T>) -> Option<T> {
        // SAFETY: such a context lives for good.
        succeeded(unsafe { (self.push_context)(context) })?;
        let result = work();
        (self.pop_context)(&mut 0);
        result
    }
}

//! Loads cuBLAS, and keeps a handle of it for each device.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::{LazyLock, Mutex, PoisonError};

use libloading::Library;

use super::cublas_plans::CublasLt;
use crate::level3::precision::Precision;
use crate::prelude::*;

/// The major versions that have these functions, the newest first. Each needs a driver that is at least as new.
const VERSIONS: [c_int; 2] = [13, 12];
/// `CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION`. The default mode, which this adds to, uses no TF32.
const EXACT_MATH: c_int = 16;

/// Addresses, the handle and the stream.
pub type P = usize;
/// Sizes, enumerations and the status.
pub type I = c_int;

/// One for each of the letters S, D, C and Z.
pub struct ByPrecision<F>([F; 4]);

/// Parameters are in the order of `cublas_api.h`.
#[allow(clippy::type_complexity)]
pub struct Cublas {
    create: unsafe extern "C" fn(*mut P) -> I,
    set_math_mode: unsafe extern "C" fn(P, I) -> I,
    set_stream: unsafe extern "C" fn(P, P) -> I,
    pub gemm: unsafe extern "C" fn(P, I, I, I, I, I, P, P, I, I, P, I, I, P, P, I, I, I, I) -> I,
    pub gemm_batched: unsafe extern "C" fn(P, I, I, I, I, I, P, P, I, I, P, I, I, P, P, I, I, I, I, I) -> I,
    pub gemm_strided:
        unsafe extern "C" fn(P, I, I, I, I, I, P, P, I, I, i64, P, I, I, i64, P, P, I, I, i64, I, I, I) -> I,
    pub symm: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, P, P, I, P, I, P, P, I) -> I>,
    pub hemm: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, P, P, I, P, I, P, P, I) -> I>,
    pub syrk: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, P, P, I, P, P, I) -> I>,
    pub herk: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, P, P, I, P, P, I) -> I>,
    pub trmm: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, I, I, P, P, I, P, I, P, I) -> I>,
    pub trsm: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, I, I, P, P, I, P, I) -> I>,
    pub trsm_batched: ByPrecision<unsafe extern "C" fn(P, I, I, I, I, I, I, P, P, I, P, I, I) -> I>,
    pub lt: Option<CublasLt>,
    /// By device. Contexts last as long as the process, and so do these.
    handles: Mutex<BTreeMap<u32, Handle>>,
    _library: Library,
}

#[derive(Default)]
pub struct Handle {
    /// It is zero until it is made.
    pub raw: P,
    pub stream: P,
}

impl<F: Copy> ByPrecision<F> {
    pub fn get(&self, precision: Precision) -> Option<F> {
        let order = [Precision::F32, Precision::F64, Precision::C32, Precision::C64];
        order.iter().position(|known| *known == precision).map(|index| self.0[index])
    }
}

/// # Safety
/// `F` is the function's type, and it is called only while the library is loaded.
pub unsafe fn find<F: Copy>(library: &Library, name: &str) -> Option<F> {
    // SAFETY: as the caller promises.
    unsafe { library.get::<F>(name.as_bytes()) }.ok().map(|function| *function)
}

/// # Safety
/// As for [`find`].
unsafe fn find_four<F: Copy>(library: &Library, real: &str, complex: &str) -> Option<ByPrecision<F>> {
    // SAFETY: as the caller promises.
    let one = |letter: &str, name: &str| unsafe { find(library, &format!("cublas{letter}{name}")) };
    Some(ByPrecision([one("S", real)?, one("D", real)?, one("C", complex)?, one("Z", complex)?]))
}

fn driver_major_version() -> Option<c_int> {
    let mut version = 0;
    // SAFETY: the runtime has loaded the driver already, and this is the function's type.
    let status = unsafe {
        let driver = Library::new("libcuda.so.1").ok()?;
        find::<unsafe extern "C" fn(*mut I) -> I>(&driver, "cuDriverGetVersion")?(&mut version)
    };
    (status == 0).then_some(version / 1000)
}

impl Cublas {
    /// Nothing if it is not installed.
    pub fn get() -> Option<&'static Self> {
        static LOADED: LazyLock<Option<Cublas>> = LazyLock::new(|| {
            let newest = driver_major_version()?;
            VERSIONS.into_iter().filter(|&version| version <= newest).find_map(Cublas::load)
        });
        LOADED.as_ref()
    }

    fn load(version: c_int) -> Option<Self> {
        // SAFETY: this is NVIDIA's library, which is kept beside its functions, and the types are those of its header.
        unsafe {
            let library = Library::new(format!("libcublas.so.{version}")).ok()?;
            Some(Self {
                create: find(&library, "cublasCreate_v2")?,
                set_math_mode: find(&library, "cublasSetMathMode")?,
                set_stream: find(&library, "cublasSetStream_v2")?,
                gemm: find(&library, "cublasGemmEx")?,
                gemm_batched: find(&library, "cublasGemmBatchedEx")?,
                gemm_strided: find(&library, "cublasGemmStridedBatchedEx")?,
                symm: find_four(&library, "symm_v2", "symm_v2")?,
                hemm: find_four(&library, "symm_v2", "hemm_v2")?,
                syrk: find_four(&library, "syrk_v2", "syrk_v2")?,
                herk: find_four(&library, "syrk_v2", "herk_v2")?,
                trmm: find_four(&library, "trmm_v2", "trmm_v2")?,
                trsm: find_four(&library, "trsm_v2", "trsm_v2")?,
                trsm_batched: find_four(&library, "trsmBatched", "trsmBatched")?,
                lt: CublasLt::find_under(&library),
                handles: Mutex::default(),
                _library: library,
            })
        }
    }

    /// Gives `call` the device's handle, set up for a stream. Returns false if anything fails, and says why.
    ///
    /// # Safety
    /// The stream is the device's, whose context is current.
    pub unsafe fn on_stream(&self, device: u32, stream: P, call: impl Fn(&Handle) -> I) -> bool {
        let check = |status: I| if status == 0 { Ok(()) } else { Err(status) };
        let attempt = || {
            let mut handles = self.handles.lock().unwrap_or_else(PoisonError::into_inner);
            let handle = handles.entry(device).or_default();
            // SAFETY: as the caller promises, and the lock keeps the handle to this thread.
            unsafe {
                if handle.raw == 0 {
                    let mut fresh = 0;
                    check((self.create)(&mut fresh))?;
                    check((self.set_math_mode)(fresh, EXACT_MATH))?;
                    handle.raw = fresh;
                }
                if handle.stream != stream {
                    check((self.set_stream)(handle.raw, stream))?;
                    handle.stream = stream;
                }
            }
            check(call(handle))
        };
        let advice = "ROSEHIP_LIBRARIES=portable does without it";
        attempt().inspect_err(|status| explain(format_args!("cuBLAS failed with status {status}. {advice}"))).is_ok()
    }
}

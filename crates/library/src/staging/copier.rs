//! Copies between a device and the host, from within a task. HIP's own functions would queue behind that task.

use std::ffi::{c_int, c_uint};
use std::sync::LazyLock;

use libloading::Library;

use crate::runtime::interface;

/// The driver works out the kind of memory from the address.
const UNIFIED_MEMORY: c_uint = 4;
const MAX_PITCH: usize = i32::MAX as usize;

#[derive(Clone, Copy)]
pub struct Rows {
    pub address: usize,
    pub pitch: usize,
}

pub enum Copier {
    Cpu,
    Gpu { driver: &'static Driver, stream: usize },
}

pub struct Driver {
    copy: unsafe extern "C" fn(to: usize, from: usize, bytes: usize, stream: usize) -> c_int,
    copy_2d: unsafe extern "C" fn(copy: &Copy2d, stream: usize) -> c_int,
    synchronize: unsafe extern "C" fn(stream: usize) -> c_int,
    _library: Library,
}

/// `CUDA_MEMCPY2D`.
#[repr(C)]
struct Copy2d {
    from: Plane,
    to: Plane,
    row_bytes: usize,
    rows: usize,
}

#[repr(C)]
#[derive(Default)]
struct Plane {
    origin: [usize; 2],
    memory_type: c_uint,
    host: usize,
    device: usize,
    array: usize,
    pitch: usize,
}

impl Driver {
    fn load() -> Option<Self> {
        // SAFETY: the runtime has loaded this library already, and these are the types of its functions.
        unsafe {
            let library = Library::new("libcuda.so.1").ok()?;
            Some(Self {
                copy: *library.get(b"cuMemcpyAsync").ok()?,
                copy_2d: *library.get(b"cuMemcpy2DAsync_v2").ok()?,
                synchronize: *library.get(b"cuStreamSynchronize").ok()?,
                _library: library,
            })
        }
    }
}

impl Rows {
    fn row(self, index: usize) -> usize {
        self.address.wrapping_add(index * self.pitch)
    }

    fn plane(self) -> Plane {
        Plane { memory_type: UNIFIED_MEMORY, device: self.address, pitch: self.pitch, ..Plane::default() }
    }
}

impl Copier {
    /// The stream is a `CUstream`, whose context is current.
    pub fn of_gpu(stream: usize) -> Option<Self> {
        static DRIVER: LazyLock<Option<Driver>> = LazyLock::new(Driver::load);
        Some(Self::Gpu { driver: DRIVER.as_ref()?, stream })
    }

    /// Returns false if it fails.
    ///
    /// # Safety
    /// Both ends are valid until [`Copier::wait`] returns.
    pub unsafe fn copy(&self, to: Rows, from: Rows, row_bytes: usize, rows: usize) -> bool {
        // SAFETY: as the caller promises.
        unsafe {
            match *self {
                Self::Cpu => interface().is_ok_and(|runtime| {
                    for index in 0..rows {
                        let [to, from] = [to, from].map(|end| (runtime.reach)(end.row(index)) as *mut u8);
                        to.copy_from(from, row_bytes);
                    }
                    true
                }),
                Self::Gpu { driver, stream } => {
                    let is_plain =
                        rows > 1 && [to, from].iter().all(|end| (row_bytes..=MAX_PITCH).contains(&end.pitch));
                    let whole = Copy2d { from: from.plane(), to: to.plane(), row_bytes, rows };
                    let copy_row = |index| (driver.copy)(to.row(index), from.row(index), row_bytes, stream) == 0;
                    (is_plain && (driver.copy_2d)(&whole, stream) == 0) || (0..rows).all(copy_row)
                }
            }
        }
    }

    /// Returns false if a copy has failed.
    pub fn wait(&self) -> bool {
        match *self {
            Self::Cpu => true,
            // SAFETY: the stream outlives its task.
            Self::Gpu { driver, stream } => unsafe { (driver.synchronize)(stream) == 0 },
        }
    }
}

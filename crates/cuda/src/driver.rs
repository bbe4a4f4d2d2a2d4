//! The functions of the CUDA driver API that we call.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use libloading::Library;
use rosehip_device::{Address, Error, Result, Ticket};

use crate::status::Status;

const LIBRARY: &str = "libcuda.so.1";
/// CUDA 12.0, the first to read the PTX that we write.
const OLDEST_VERSION: c_int = 12_000;

/// A context, module, stream, event or the like. The driver allows each to be used from any thread.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handle(pub usize);

/// One side of a [`Copy2d`].
#[repr(C)]
#[derive(Default)]
pub struct Plane {
    pub x: usize,
    pub y: usize,
    pub memory_type: c_uint,
    pub host: Address,
    pub device: Address,
    pub array: Handle,
    pub pitch: usize,
}

/// `CUDA_MEMCPY2D`.
#[repr(C)]
pub struct Copy2d {
    pub from: Plane,
    pub to: Plane,
    pub row_bytes: usize,
    pub rows: usize,
}

/// `CUmemLocation`.
#[repr(C)]
pub struct Location {
    pub kind: c_uint,
    pub device: c_int,
}

/// `CUmemAllocationProp`.
#[repr(C)]
pub struct PageProperties {
    pub kind: c_uint,
    pub handle_types: c_uint,
    pub location: Location,
    pub unused: [u64; 2],
}

/// `CUmemAccessDesc`.
#[repr(C)]
pub struct Grant {
    pub location: Location,
    pub access: c_uint,
}

/// `CUipcMemHandle`, which is passed by value.
#[repr(C)]
pub struct IpcHandle(pub Ticket);

macro_rules! functions {
    ($($field:ident = $symbol:literal ($($parameter:ty),*);)*) => {
        pub struct Driver {
            $(pub $field: unsafe extern "C" fn($($parameter),*) -> Status,)*
        }

        impl Driver {
            fn find_functions(library: &'static Library) -> std::result::Result<Self, libloading::Error> {
                // SAFETY: each type is the documented one for its symbol, and the library is never unloaded.
                unsafe { Ok(Self { $($field: *library.get($symbol.as_bytes())?,)* }) }
            }

            /// Every function fails, until a test replaces it.
            #[cfg(test)]
            pub fn failing() -> Self {
                $(extern "C" fn $field($(_: $parameter),*) -> Status { Status::NOT_SUPPORTED })*
                Self { $($field,)* }
            }
        }
    };
}

// A symbol keeps its signature for good, so these are the versions that CUDA 12.0 had.
functions! {
    init = "cuInit"(c_uint);
    version = "cuDriverGetVersion"(*mut c_int);
    error_string = "cuGetErrorString"(Status, *mut *const c_char);

    device_count = "cuDeviceGetCount"(*mut c_int);
    device = "cuDeviceGet"(*mut c_int, c_int);
    device_name = "cuDeviceGetName"(*mut c_char, c_int, c_int);
    device_uuid = "cuDeviceGetUuid_v2"(*mut [u8; 16], c_int);
    device_memory = "cuDeviceTotalMem_v2"(*mut usize, c_int);
    device_attribute = "cuDeviceGetAttribute"(*mut c_int, c_uint, c_int);
    can_access_peer = "cuDeviceCanAccessPeer"(*mut c_int, c_int, c_int);

    retain_context = "cuDevicePrimaryCtxRetain"(*mut Handle, c_int);
    create_context = "cuCtxCreate_v2"(*mut Handle, c_uint, c_int);
    pop_context = "cuCtxPopCurrent_v2"(*mut Handle);
    current_context = "cuCtxGetCurrent"(*mut Handle);
    set_context = "cuCtxSetCurrent"(Handle);
    synchronize_context = "cuCtxSynchronize"();
    limit = "cuCtxGetLimit"(*mut usize, c_uint);
    set_limit = "cuCtxSetLimit"(c_uint, usize);
    priority_range = "cuCtxGetStreamPriorityRange"(*mut c_int, *mut c_int);
    enable_peer = "cuCtxEnablePeerAccess"(Handle, c_uint);

    memory_info = "cuMemGetInfo_v2"(*mut usize, *mut usize);
    allocate = "cuMemAlloc_v2"(*mut Address, usize);
    allocate_managed = "cuMemAllocManaged"(*mut Address, usize, c_uint);
    allocate_pinned = "cuMemHostAlloc"(*mut Address, usize, c_uint);
    free = "cuMemFree_v2"(Address);
    free_pinned = "cuMemFreeHost"(Address);
    register = "cuMemHostRegister_v2"(Address, usize, c_uint);
    advise = "cuMemAdvise"(Address, usize, c_uint, c_int);
    unregister = "cuMemHostUnregister"(Address);
    mapped_address = "cuMemHostGetDevicePointer_v2"(*mut Address, Address, c_uint);

    granularity = "cuMemGetAllocationGranularity"(*mut usize, *const PageProperties, c_uint);
    reserve = "cuMemAddressReserve"(*mut Address, usize, usize, Address, u64);
    unreserve = "cuMemAddressFree"(Address, usize);
    create_pages = "cuMemCreate"(*mut Handle, usize, *const PageProperties, u64);
    release_pages = "cuMemRelease"(Handle);
    export_pages = "cuMemExportToShareableHandle"(*mut c_int, Handle, c_uint, u64);
    import_pages = "cuMemImportFromShareableHandle"(*mut Handle, usize, c_uint);
    map = "cuMemMap"(Address, usize, usize, Handle, u64);
    unmap = "cuMemUnmap"(Address, usize);
    set_access = "cuMemSetAccess"(Address, usize, *const Grant, usize);
    export_allocation = "cuIpcGetMemHandle"(*mut IpcHandle, Address);
    open_allocation = "cuIpcOpenMemHandle_v2"(*mut Address, IpcHandle, c_uint);
    close_allocation = "cuIpcCloseMemHandle"(Address);
    address_range = "cuMemGetAddressRange_v2"(*mut Address, *mut usize, Address);

    copy = "cuMemcpyAsync"(Address, Address, usize, Handle);
    copy_2d = "cuMemcpy2DAsync_v2"(*const Copy2d, Handle);
    fill_8 = "cuMemsetD8Async"(Address, u8, usize, Handle);
    fill_16 = "cuMemsetD16Async"(Address, u16, usize, Handle);
    fill_32 = "cuMemsetD32Async"(Address, u32, usize, Handle);
    fill_2d_8 = "cuMemsetD2D8Async"(Address, usize, u8, usize, usize, Handle);
    fill_2d_16 = "cuMemsetD2D16Async"(Address, usize, u16, usize, usize, Handle);
    fill_2d_32 = "cuMemsetD2D32Async"(Address, usize, u32, usize, usize, Handle);
    prefetch = "cuMemPrefetchAsync"(Address, usize, c_int, Handle);

    load_module = "cuModuleLoadDataEx"(*mut Handle, *const c_void, c_uint, *mut c_uint, *mut *mut c_void);
    unload_module = "cuModuleUnload"(Handle);
    function = "cuModuleGetFunction"(*mut Handle, Handle, *const c_char);
    global = "cuModuleGetGlobal_v2"(*mut Address, *mut usize, Handle, *const c_char);
    function_attribute = "cuFuncGetAttribute"(*mut c_int, c_uint, Handle);
    set_function_attribute = "cuFuncSetAttribute"(Handle, c_uint, c_int);
    occupancy = "cuOccupancyMaxActiveBlocksPerMultiprocessor"(*mut c_int, Handle, c_int, usize);
    launch = "cuLaunchKernel"(Handle, u32, u32, u32, u32, u32, u32, u32, Handle, *const *const u8, *mut *mut c_void);
    launch_cooperative = "cuLaunchCooperativeKernel"(Handle, u32, u32, u32, u32, u32, u32, u32, Handle, *const *const u8);

    create_stream = "cuStreamCreateWithPriority"(*mut Handle, c_uint, c_int);
    destroy_stream = "cuStreamDestroy_v2"(Handle);
    query_stream = "cuStreamQuery"(Handle);
    synchronize_stream = "cuStreamSynchronize"(Handle);
    wait_for_event = "cuStreamWaitEvent"(Handle, Handle, c_uint);

    begin_capture = "cuStreamBeginCapture_v2"(Handle, c_uint);
    capture_state = "cuStreamGetCaptureInfo_v2"(Handle, *mut c_uint, *mut u64, *mut Handle, *mut *const Handle, *mut usize);
    set_capture_dependencies = "cuStreamUpdateCaptureDependencies"(Handle, *const Handle, usize, c_uint);
    end_capture = "cuStreamEndCapture"(Handle, *mut Handle);
    destroy_graph = "cuGraphDestroy"(Handle);
    instantiate_graph = "cuGraphInstantiateWithFlags"(*mut Handle, Handle, u64);
    launch_graph = "cuGraphLaunch"(Handle, Handle);
    destroy_graph_instance = "cuGraphExecDestroy"(Handle);

    create_event = "cuEventCreate"(*mut Handle, c_uint);
    destroy_event = "cuEventDestroy_v2"(Handle);
    record_event = "cuEventRecord"(Handle, Handle);
    query_event = "cuEventQuery"(Handle);
    synchronize_event = "cuEventSynchronize"(Handle);
    elapsed_time = "cuEventElapsedTime"(*mut f32, Handle, Handle);
}

static FORKED: AtomicBool = AtomicBool::new(false);

/// The driver's threads and mappings do not survive a `fork`, nor may the holders of our locks.
#[inline]
pub fn refuse_forked_child() -> Result<()> {
    if FORKED.load(Ordering::Relaxed) {
        return Err(forked());
    }
    Ok(())
}

impl Driver {
    pub fn get() -> Result<&'static Self> {
        static DRIVER: OnceLock<Result<Driver>> = OnceLock::new();
        refuse_forked_child()?;
        // Opening needs the loader's lock, whose holder may be waiting here, so threads that race each do it.
        let first = DRIVER.get().unwrap_or_else(|| {
            let own = Self::open(LIBRARY).and_then(Self::start);
            DRIVER.get_or_init(|| own)
        });
        first.as_ref().map_err(Error::clone)
    }

    fn open(name: &str) -> Result<Self> {
        // SAFETY: the driver's initialisers ask nothing of the caller.
        let library = unsafe { Library::new(name) }
            .map_err(|error| Error::Absent(format!("no NVIDIA driver is installed ({error})")))?;
        Self::find_functions(Box::leak(Box::new(library))).map_err(|error| too_old(&error.to_string()))
    }

    fn start(self) -> Result<Self> {
        extern "C" fn note_fork() {
            FORKED.store(true, Ordering::Relaxed);
        }

        // SAFETY: the pointer is to a local.
        let version = self.fetch(|version| unsafe { (self.version)(version) }).map_err(cannot_start)?;
        if version < OLDEST_VERSION {
            return Err(too_old(&format!("it is for CUDA {}.{}", version / 1000, version % 1000 / 10)));
        }
        // SAFETY: the flags must be zero.
        self.check(unsafe { (self.init)(0) }).map_err(cannot_start)?;
        // SAFETY: the handler only stores to an atomic.
        unsafe { libc::pthread_atfork(None, None, Some(note_fork)) };
        Ok(self)
    }

    /// Calls a function that has one result.
    pub fn fetch<T: Default>(&self, call: impl FnOnce(*mut T) -> Status) -> Result<T> {
        let mut value = T::default();
        self.check(call(&raw mut value)).map(|()| value)
    }
}

#[cold]
fn forked() -> Error {
    Error::Unsupported("an NVIDIA GPU cannot be used after fork(), because the parent had started its driver".into())
}

fn too_old(detail: &str) -> Error {
    Error::Unsupported(format!("the NVIDIA driver is too old ({detail}); version 525 or later is needed"))
}

fn cannot_start(error: Error) -> Error {
    match error {
        Error::Absent(_) => error,
        _ => Error::Unsupported(format!("the NVIDIA driver does not start: {error}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(result: Result<Driver>) -> String {
        match result {
            Err(Error::Absent(text) | Error::Unsupported(text)) => text,
            _ => panic!("the driver was not refused"),
        }
    }

    #[test]
    fn an_absent_driver_is_named() {
        assert!(refusal(Driver::open("librosehip-absent.so")).starts_with("no NVIDIA driver is installed"));
    }

    #[test]
    fn a_missing_function_is_named() {
        assert!(refusal(Driver::open("libc.so.6")).contains("cuInit"));
    }

    #[test]
    fn an_old_version_is_named() {
        unsafe extern "C" fn version(version: *mut c_int) -> Status {
            // SAFETY: the caller passes a valid pointer.
            unsafe { *version = 11_040 };
            Status::SUCCESS
        }
        assert!(refusal(Driver { version, ..Driver::failing() }.start()).contains("CUDA 11.4"));
    }

    #[test]
    fn a_two_dimensional_copy_has_the_driver_s_layout() {
        assert_eq!((size_of::<Copy2d>(), std::mem::offset_of!(Copy2d, to.pitch)), (128, 104));
    }
}

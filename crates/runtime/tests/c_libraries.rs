//! Rust's buffers and streams, given to C libraries. rosehip's `hipconfig` must be on `PATH`.

use std::ffi::{CStr, CString, c_void};
use std::process::Command;
use std::{env, mem, ptr};

use rosehip_runtime::{Device, Launch, Module, Result, Stream};

type Handle = *mut c_void;

fn hipblas() -> String {
    let prefix = Command::new("hipconfig").arg("--rocmpath").output().expect("hipconfig on PATH").stdout;
    format!("{}/lib/libhipblas.so.3", String::from_utf8(prefix).unwrap())
}

struct Library(Handle);

impl Library {
    fn open(path: &str) -> Self {
        let path = CString::new(path).unwrap();
        // SAFETY: the path is a C string.
        let library = unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW) };
        assert!(!library.is_null(), "cannot load {path:?}");
        Self(library)
    }

    /// # Safety
    /// `F` is the function's type.
    unsafe fn function<F>(&self, name: &CStr) -> F {
        // SAFETY: as the caller promises.
        unsafe { mem::transmute_copy(&libc::dlsym(self.0, name.as_ptr()).as_ref().expect("the function")) }
    }
}

#[test]
fn hipblas_works_between_two_operations_of_a_stream() -> Result<()> {
    const SLOW_FILL: &str = "__global__ void fill(float* x) {
        for (volatile int i = 0; i < 1 << 20; i = i + 1) {}
        x[threadIdx.x] = threadIdx.x;
    }";
    let fill = Module::compile(SLOW_FILL, &[])?.kernel("fill")?;
    let stream = Stream::new(Device::get(0)?)?;
    let mut x = stream.zeroed::<f32>(3)?;
    let mut y = stream.upload(&[10.0_f32; 3])?;
    let blas = Library::open(&hipblas());
    // SAFETY: the types are those of hipblas.h, and each buffer has three elements.
    unsafe {
        let create: extern "C" fn(&mut Handle) -> i32 = blas.function(c"hipblasCreate");
        let set_stream: extern "C" fn(Handle, Handle) -> i32 = blas.function(c"hipblasSetStream");
        let axpy: extern "C" fn(Handle, i32, &f32, *const f32, i32, *mut f32, i32) -> i32 =
            blas.function(c"hipblasSaxpy");
        let copy: extern "C" fn(*mut f32, *const f32, usize) -> i32 = blas.function(c"hipMemcpyDtoH");
        let mut handle = ptr::null_mut();
        assert_eq!(create(&mut handle), 0);
        assert_eq!(set_stream(handle, stream.as_raw()?), 0);
        stream.launch(Launch::covering(&fill, 3, 3).buffer_mut(&mut x))?;
        assert_eq!(axpy(handle, 3, &2.0, x.as_ptr(), 1, y.as_mut_ptr(), 1), 0);
        assert_eq!(stream.download(&y)?, [10.0, 12.0, 14.0]);

        let mut room = [0.0; 4];
        assert_eq!(copy(room.as_mut_ptr(), y.as_ptr(), 12), 0);
        assert_ne!(copy(room.as_mut_ptr(), y.as_ptr(), 16), 0, "C should know where the buffer ends");
    }
    Ok(())
}

#[test]
fn a_runtime_that_is_loaded_already_is_shared_with_no_installation_in_sight() -> Result<()> {
    const NAME: &str = "a_runtime_that_is_loaded_already_is_shared_with_no_installation_in_sight";
    if env::var_os("PATH").is_none() {
        return Stream::new(Device::get(0)?)?.as_raw().map(drop);
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", NAME]).env_clear().env("ROSEHIP_DEVICES", "cpu").env("LD_PRELOAD", hipblas());
    let output = String::from_utf8(child.output().unwrap().stdout).unwrap();
    assert!(output.contains(" 1 passed"), "{output}");
    Ok(())
}

//! Compiled code.

use std::fmt;
use std::sync::Arc;

use rosehip_device::short_name;
use rosehip_rtc::{Code, Program, SourceFile};

use crate::device::runtime;
use crate::error::{explained, invalid};
use crate::{Error, ErrorKind, Result, installation};

/// Kernels that any device can run. Each device has its own copy of their `__device__` variables.
#[derive(Clone)]
pub struct Module(Arc<Loaded>);

struct Loaded {
    inner: Arc<rosehip_core::Module>,
    warnings: String,
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // The device remembers a kernel's fault.
        _ = explained(|| self.inner.wait_until_unused());
    }
}

/// A `__global__` function. It keeps its module alive.
#[derive(Clone)]
pub struct Kernel {
    pub(crate) function: Arc<rosehip_core::Function>,
    pub(crate) name: String,
    _module: Module,
}

impl Module {
    /// Compiles HIP source, in which `hip/hip_runtime.h` is already included.
    ///
    /// The options are hipcc's, such as `-DTILE=16`, `-Ikernels` or `-ffast-math`.
    ///
    /// ```
    /// use rosehip_runtime::{ErrorKind, Module};
    ///
    /// let error = Module::compile("__global__ void k() { missing(); }", &["-Wall"]).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Compilation);
    /// assert!(error.to_string().contains("undeclared identifier 'missing'"));
    /// ```
    pub fn compile(source: &str, options: &[&str]) -> Result<Self> {
        let (architecture, prefix) = (runtime()?.target().architecture.name, installation::prefix()?);
        let program =
            Program { source: SourceFile { name: "source.hip".into(), text: source.into() }, ..Program::default() };
        let compiled = program.compile(prefix, options, architecture).map_err(|error| match error {
            rosehip_rtc::Error::InvalidOption(_) => Error::new(ErrorKind::InvalidArgument, error),
            rosehip_rtc::Error::Rejected(_) => Error::new(ErrorKind::Compilation, error),
            _ => Error::new(ErrorKind::Toolchain, error),
        })?;
        match compiled.code {
            Code::Image(image) => Self::new(&image, compiled.log),
            Code::Bitcode(_) => invalid("-fgpu-rdc makes code that must be linked before it can be loaded"),
        }
    }

    /// Loads what `hipcc --genco` wrote. If that holds PTX, an NVIDIA GPU runs it with no compiler installed.
    pub fn load(image: &[u8]) -> Result<Self> {
        runtime()?;
        Self::new(image, String::new())
    }

    fn new(image: &[u8], warnings: String) -> Result<Self> {
        Ok(Self(Arc::new(Loaded {
            inner: explained(|| rosehip_core::Module::new(image, rosehip_core::Origin::Memory))?,
            warnings,
        })))
    }

    /// What clang had to say about source that compiled.
    pub fn warnings(&self) -> &str {
        &self.0.warnings
    }

    /// Finds a kernel by its C++ name, or by its symbol if it is overloaded. A template must be instantiated.
    ///
    /// ```
    /// let source = "namespace blas { template <class T> __global__ void negate(T* x) { *x = -*x; } }
    ///               template __global__ void blas::negate(float*);";
    /// let negate = rosehip_runtime::Module::compile(source, &[])?.kernel("blas::negate<float>")?;
    /// # Ok::<(), rosehip_runtime::Error>(())
    /// ```
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let symbols = || self.0.inner.kernel_names();
        let bare = |text: &str| text.replace(' ', "");
        let mut matches: Vec<_> = symbols().filter(|&symbol| symbol == name).collect();
        if matches.is_empty() {
            matches.extend(symbols().filter(|symbol| bare(&short_name(symbol)) == bare(name)));
        }
        match matches[..] {
            [symbol] => {
                let function = explained(|| self.0.inner.function(symbol))?;
                Ok(Kernel { function, name: short_name(symbol), _module: self.clone() })
            }
            [] => invalid(format_args!("there is no kernel {name:?} among {:?}", self.kernel_names())),
            _ => invalid(format_args!("the kernel {name:?} is overloaded; ask for one of {matches:?}")),
        }
    }

    fn kernel_names(&self) -> Vec<String> {
        self.0.inner.kernel_names().map(short_name).collect()
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Module").field("kernels", &self.kernel_names()).finish()
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Kernel").field(&self.name).finish()
    }
}

//! Compiled code.

use std::fmt;
use std::sync::Arc;

use rosehip_abi::interface::client::KernelDescription;
use rosehip_abi::interface::{List, Text};
use rosehip_device::short_name;
use rosehip_rtc::{Code, Program, SourceFile};

use crate::connection::{Held, runtime};
use crate::error::{explained, invalid};
use crate::{Device, Error, ErrorKind, Result, installation};

/// Kernels that any device can run. Each device has its own copy of their `__device__` variables.
#[derive(Clone)]
pub struct Module(Arc<Loaded>);

struct Loaded {
    held: Held,
    symbols: List<Text>,
    warnings: String,
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // The device remembers a kernel's fault.
        _ = (runtime().wait_until_unused)(self.held.0);
    }
}

/// A `__global__` function. It keeps its module alive.
#[derive(Clone)]
pub struct Kernel {
    pub(crate) held: Arc<Held>,
    pub(crate) description: Arc<KernelDescription>,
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
        let architecture = Device::get(0)?.0.code_architecture.get();
        let prefix = installation::prefix()?;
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
        Device::all()?;
        Self::new(image, String::new())
    }

    fn new(image: &[u8], warnings: String) -> Result<Self> {
        let held = Held(explained((runtime().load)(image.into()))?);
        let symbols = explained((runtime().symbols)(held.0))?;
        Ok(Self(Arc::new(Loaded { held, symbols, warnings })))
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
        let bare = |text: &str| text.replace(' ', "");
        let mut matches: Vec<_> = self.symbols().filter(|&symbol| symbol == name).collect();
        if matches.is_empty() {
            matches.extend(self.symbols().filter(|symbol| bare(&short_name(symbol)) == bare(name)));
        }
        match matches[..] {
            [symbol] => {
                let description = Arc::new(explained((runtime().find_kernel)(self.0.held.0, symbol.into()))?);
                let held = Arc::new(Held(description.handle));
                Ok(Kernel { held, description, name: short_name(symbol), _module: self.clone() })
            }
            [] => invalid(format_args!("there is no kernel {name:?} among {:?}", self.kernel_names())),
            _ => invalid(format_args!("the kernel {name:?} is overloaded; ask for one of {matches:?}")),
        }
    }

    fn symbols(&self) -> impl Iterator<Item = &str> {
        self.0.symbols.get().iter().map(Text::get)
    }

    fn kernel_names(&self) -> Vec<String> {
        self.symbols().map(short_name).collect()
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

//! Libraries and their kernels. These are modules and functions under other names, and share their handles.

use rosehip_core::Function;

use crate::module::*;
use crate::prelude::*;

impl hipKernel_t {
    fn get(self) -> Result<Arc<Function>> {
        valid(self.0 != 0).and_then(|()| hipFunction_t(self.0).get())
    }
}

#[hip("7.2", partly = "the options are ignored")]
fn hipLibraryLoadData(
    library: Out<hipLibrary_t>,
    image: ConstPtr,
    _jit_options: Out<hipJitOption>,
    _jit_values: Out<Ptr>,
    _jit_option_count: u32,
    _options: Out<hipLibraryOption>,
    _values: Out<Ptr>,
    _option_count: u32,
) -> Status {
    library.set_with(|| load_from_memory(image).map(hipLibrary_t))
}

#[hip("7.2", partly = "the options are ignored")]
fn hipLibraryLoadFromFile(
    library: Out<hipLibrary_t>,
    path: Text,
    _jit_options: Out<hipJitOption>,
    _jit_values: Out<Ptr>,
    _jit_option_count: u32,
    _options: Out<hipLibraryOption>,
    _values: Out<Ptr>,
    _option_count: u32,
) -> Status {
    library.set_with(|| load_from_file(path).map(hipLibrary_t))
}

#[hip("7.2")]
fn hipLibraryUnload(library: hipLibrary_t) -> Status {
    valid(MODULES.get(library.0).is_some())?;
    hipModuleUnload(hipModule_t(library.0))
}

#[hip("7.2")]
fn hipLibraryGetKernel(kernel: Out<hipKernel_t>, library: hipLibrary_t, name: Text) -> Status {
    let function = || function_named(hipModule_t(library.0), name.utf8()?);
    kernel.set_with(|| Ok(hipKernel_t(function().recode(Error::InvalidHandle, Error::InvalidValue)?.0)))
}

#[hip("7.2")]
fn hipLibraryGetKernelCount(count: Out<u32>, library: hipLibrary_t) -> Status {
    hipModuleGetFunctionCount(count, hipModule_t(library.0)).recode(Error::InvalidHandle, Error::InvalidValue)
}

#[hip("7.2")]
fn hipLibraryEnumerateKernels(kernels: Out<hipKernel_t>, capacity: u32, library: hipLibrary_t) -> Status {
    let module = MODULES.get(library.0).ok_or(Error::InvalidValue)?;
    let kernel = |name| Ok(hipKernel_t(function_named(hipModule_t(library.0), name)?.0));
    kernels.set_all(&module.kernel_names().take(capacity as usize).map(kernel).collect::<Result<Vec<_>>>()?)
}

#[hip("7.2")]
fn hipKernelGetLibrary(library: Out<hipLibrary_t>, kernel: hipKernel_t) -> Status {
    library.set(hipLibrary_t(kernel.get().and_then(|_| HOMES.get(kernel.0).ok_or(Error::InvalidHandle))?))
}

#[hip("7.2")]
fn hipKernelGetName(name: Out<Text>, kernel: hipKernel_t) -> Status {
    name.set(Text::lend(kernel.get()?.name()))
}

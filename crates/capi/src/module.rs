//! Device code that is loaded at run time, as modules or as libraries.

use std::ffi::OsStr;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

use rosehip_abi::image::{HEADER_BYTES, Image};
use rosehip_core::{Module, Origin, explain_image_error, forbid_device_wait_in_callback};

use crate::function::FUNCTIONS;
use crate::prelude::*;
use crate::registration::{image_at, unwrap_image};

pub static MODULES: Table<Arc<Module>> = Table::empty();
/// The module handle that each function handle came from.
pub static HOMES: Table<usize> = Table::empty();

impl hipModule_t {
    pub fn get(self) -> Result<Arc<Module>> {
        MODULES.get(self.0).ok_or(Error::InvalidHandle)
    }
}

fn load(image: &[u8], origin: Origin) -> Result<usize> {
    let (module, device) = (Module::new(image, origin)?, Device::current()?);
    device.start()?;
    module.load(device)?;
    Ok(MODULES.add(module))
}

pub fn load_from_memory(code: ConstPtr) -> Result<usize> {
    valid(!code.is_null())?;
    // SAFETY: it points to an image or a string, and neither is read past its end.
    let start = unwrap_image(code).unwrap_or(unsafe { code.typed::<u8>() }.input());
    let first_bytes: Vec<_> = (0..8).map_while(|index| start.at(index).ok().filter(|&byte| byte != 0)).collect();
    // SAFETY: the image is used only during this call.
    let image = unsafe { image_at(start) };
    load(image.map_err(|error| explain_image_error(&first_bytes, &error))?, Origin::Memory)
}

/// Reads no more than the header promises, so that an endless or huge file is refused at once.
pub fn load_from_file(path: Text) -> Result<usize> {
    let path = OsStr::from_bytes(path.get()?.to_bytes());
    valid(!path.is_empty())?;
    let mut file = std::fs::File::open(path).map_err(|_| Error::FileNotFound)?;
    let mut image = Vec::new();
    let mut read = |image: &mut _, bytes: usize| {
        (&mut file).take(bytes as u64).read_to_end(image).map_err(|_| Error::InvalidImage)
    };
    read(&mut image, HEADER_BYTES)?;
    let bytes = Image::encoded_size(&image).map_err(|error| explain_image_error(&image, &error))?;
    read(&mut image, bytes - HEADER_BYTES)?;
    load(&image, Origin::File(path.into()))
}

#[hip("4.2")]
fn hipModuleLoad(module: Out<hipModule_t>, path: Text) -> Status {
    module.set_with(|| load_from_file(path).map(hipModule_t))
}

#[hip("4.2")]
fn hipModuleLoadData(module: Out<hipModule_t>, image: ConstPtr) -> Status {
    module.set_with(|| load_from_memory(image).map(hipModule_t))
}

#[hip("4.2", partly = "the options are ignored, as they are on AMD GPUs")]
fn hipModuleLoadDataEx(
    module: Out<hipModule_t>,
    image: ConstPtr,
    _option_count: u32,
    _options: Out<hipJitOption>,
    _values: Out<Ptr>,
) -> Status {
    hipModuleLoadData(module, image)
}

#[hip("7.1")]
fn hipModuleLoadFatBinary(module: Out<hipModule_t>, image: ConstPtr) -> Status {
    hipModuleLoadData(module, image)
}

#[hip("4.2")]
pub fn hipModuleUnload(module: hipModule_t) -> Status {
    require(module.0 != 0, Error::InvalidHandle)?;
    forbid_device_wait_in_callback()?;
    let module = MODULES.remove(module.0).ok_or(Error::NotFound)?;
    for function in FUNCTIONS.remove_where(|function| Arc::ptr_eq(function.module(), &module)) {
        HOMES.remove(function.id());
    }
    module.wait_until_unused()
}

#[hip("4.2")]
fn hipModuleGetFunction(function: Out<hipFunction_t>, module: hipModule_t, name: Text) -> Status {
    valid(!name.get()?.is_empty())?;
    function.set_with(|| function_named(module, name.utf8()?))
}

pub fn function_named(module: hipModule_t, name: &str) -> Result<hipFunction_t> {
    let function = hipFunction_t::of(module.get()?.function(name)?);
    HOMES.insert(function.0, module.0);
    Ok(function)
}

#[hip("7.1")]
pub fn hipModuleGetFunctionCount(count: Out<u32>, module: hipModule_t) -> Status {
    count.set_with(|| Ok(module.get()?.kernel_names().len() as u32))
}

#[hip("4.2")]
pub fn hipModuleGetGlobal(address: Out<hipDeviceptr_t>, bytes: Out<usize>, module: hipModule_t, name: Text) -> Status {
    valid(!(name.get()?.is_empty() || address.is_null() && bytes.is_null()))?;
    let (start, size) = module.get()?.variable(name.utf8()?, Device::current()?)?;
    address.offer(Ptr(start));
    bytes.offer(size);
    Ok(())
}

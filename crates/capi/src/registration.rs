//! The calls that the compiler puts in a program's constructors, to announce its device code.

use rosehip_abi::image::{HEADER_BYTES, Image, ImageError};
use rosehip_core::{Origin, log, memory, registry};

use crate::prelude::*;

const WRAPPER_MAGIC: u32 = 0x4849_5046;

#[repr(C)]
#[derive(Clone, Copy)]
struct Wrapper {
    magic: u32,
    version: u32,
    image: In<u8>,
}

/// The whole image that starts here. Bytes past its first few are read only if those are an image's.
///
/// # Safety
/// The program leaves the image in place for as long as the result is used.
pub unsafe fn image_at<'a>(start: In<u8>) -> std::result::Result<&'a [u8], ImageError> {
    let magic = rosehip_abi::image::MAGIC;
    if !(0..magic.len()).all(|index| start.at(index) == Ok(magic[index])) {
        return Err(ImageError::Foreign);
    }
    let bytes = Image::encoded_size(start.slice(HEADER_BYTES).map_err(|_| ImageError::Damaged)?)?;
    if !memory::is_mapped(start.address(), bytes) {
        return Err(ImageError::Damaged);
    }
    // SAFETY: the range is mapped, and the caller vouches that it stays so.
    Ok(unsafe { std::slice::from_raw_parts(start.address() as *const u8, bytes) })
}

/// The image, if this is the wrapper in which the compiler embeds one.
pub fn unwrap_image(wrapper: ConstPtr) -> Option<In<u8>> {
    // SAFETY: both a wrapper and an image start with a word, and the rest is read only if that is a wrapper's.
    let (magic, wrapper) = unsafe { (wrapper.typed::<u32>(), wrapper.typed::<Wrapper>()) };
    magic.get().ok().filter(|&magic| magic == WRAPPER_MAGIC)?;
    wrapper.get().ok().filter(|wrapper| wrapper.version == 1).map(|wrapper| wrapper.image)
}

#[hip("4.2")]
fn __hipRegisterFatBinary(wrapper: ConstPtr) -> Ptr {
    if wrapper.is_null() {
        return Ptr(0);
    }
    // SAFETY: the image is part of a loaded file, whose destructor unregisters it.
    let image = unwrap_image(wrapper).map_or(Err(ImageError::Foreign), |image| unsafe { image_at(image) });
    Ptr(registry::register_binary(image, Origin::Embedded(wrapper.0)))
}

#[hip("4.2")]
fn __hipUnregisterFatBinary(binary: Ptr) {
    registry::unregister_binary(binary.0);
}

#[hip("4.2")]
fn __hipRegisterFunction(binary: Ptr, key: ConstPtr, _host_name: Text, name: Text) {
    if let Ok(name) = name.utf8() {
        registry::register_function(binary.0, key.0, name);
    }
}

#[hip("4.2")]
pub fn __hipRegisterVar(binary: Ptr, key: ConstPtr, _host_name: Text, name: Text) {
    if let Ok(name) = name.utf8() {
        registry::register_variable(binary.0, key.0, name);
    }
}

#[hip("4.2")]
fn __hipRegisterManagedVar(binary: Ptr, slot: Out<Ptr>, initial: In<u8>, name: Text, bytes: usize, alignment: u32) {
    let place =
        || registry::register_managed_variable(binary.0, name.utf8()?, initial.slice(bytes)?, alignment as usize);
    if let Err(error) = slot.set_with(|| place().map(Ptr)) {
        log::explain(
            error,
            format_args!("the __managed__ variable {} has no memory: {error}", name.utf8().unwrap_or("")),
        );
    }
}

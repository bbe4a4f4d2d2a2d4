//! Linking device code at run time. The options tune other vendors' code generators, so they have no effect.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rosehip_core::log::explain;
use rosehip_core::sync::{Mutex, rank};
use rosehip_rtc::{Prefix, is_linkable};

use crate::prelude::*;

static LINKS: Table<Arc<Mutex<Link, { rank::CLIENT }>>> = Table::empty();

#[derive(Default)]
struct Link {
    inputs: Vec<Vec<u8>>,
    /// C keeps a pointer to each until the link is destroyed.
    images: Vec<Vec<u8>>,
}

impl hipLinkState_t {
    fn get(self) -> Result<Arc<Mutex<Link, { rank::CLIENT }>>> {
        LINKS.get(self.0).ok_or(Error::InvalidHandle)
    }
}

/// Whatever the kind says, the input is what `hipcc` or hiprtc wrote when asked for that kind.
fn add(link: hipLinkState_t, kind: hipJitInputType, read: impl FnOnce() -> Result<Vec<u8>>) -> Status {
    let link = link.get()?;
    valid([hipJitInputLLVMBitcode, hipJitInputLLVMBundledBitcode, hipJitInputSpirv].contains(&kind))?;
    let input = read()?;
    if !is_linkable(&input) {
        let advice = "only bitcode and modules can be linked; rebuild this input with rosehip's hipcc --genco";
        return Err(explain(Error::InvalidImage, advice));
    }
    link.lock().inputs.push(input);
    Ok(())
}

#[hip("6.4", partly = "the options are ignored")]
fn hipLinkCreate(option_count: u32, options: Out<hipJitOption>, values: Out<Ptr>, link: Out<hipLinkState_t>) -> Status {
    valid(option_count == 0 || !(options.is_null() || values.is_null()))?;
    link.set_with(|| Ok(hipLinkState_t(LINKS.add(Arc::default()))))
}

#[hip("6.4")]
fn hipLinkDestroy(link: hipLinkState_t) -> Status {
    valid(LINKS.remove(link.0).is_some())
}

#[hip("6.4", partly = "it takes bitcode and rosehip's modules, and no real SPIR-V")]
fn hipLinkAddData(
    link: hipLinkState_t,
    kind: hipJitInputType,
    data: Ptr,
    bytes: usize,
    _name: Text,
    _option_count: u32,
    _options: Out<hipJitOption>,
    _values: Out<Ptr>,
) -> Status {
    require(!data.is_null() && bytes != 0, Error::InvalidImage)?;
    // SAFETY: the data has that many bytes.
    add(link, kind, || unsafe { data.typed::<u8>() }.input().slice(bytes).map(Vec::from))
}

#[hip("6.4", partly = "as `hipLinkAddData`")]
fn hipLinkAddFile(
    link: hipLinkState_t,
    kind: hipJitInputType,
    path: Text,
    _option_count: u32,
    _options: Out<hipJitOption>,
    _values: Out<Ptr>,
) -> Status {
    let read = || rosehip_rtc::read_input(OsStr::from_bytes(path.get()?.to_bytes())).map_err(|_| Error::FileNotFound);
    add(link, kind, read)
}

#[hip("6.4")]
fn hipLinkComplete(link: hipLinkState_t, image: Out<Ptr>, bytes: Out<usize>) -> Status {
    let link = link.get().recode(Error::InvalidHandle, Error::InvalidValue)?;
    let mut link = link.lock();
    valid(!image.is_null() && !bytes.is_null() && !link.inputs.is_empty())?;
    let linked = rosehip_rtc::link(
        &Prefix::new(rosehip_core::prefix()),
        &link.inputs,
        Runtime::get()?.target().architecture.name,
    )
    .map_err(|error| explain(Error::InvalidImage, format_args!("cannot link: {}", error.to_string().trim_end())))?;
    image.set(Ptr(linked.as_ptr() as usize)).and(bytes.set(linked.len()))?;
    link.images.push(linked);
    Ok(())
}

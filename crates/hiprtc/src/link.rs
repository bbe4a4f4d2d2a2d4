//! `hiprtcLinkState`. Its options tune other vendors' code generators, so they are checked and have no effect.

use std::ffi::{OsStr, c_int, c_uint};
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;

use rosehip_rtc::Error;

use crate::boundary::{Array, Failure, Out, Result, Text, guard};
use crate::handles::{Handle, Table};
use crate::{surroundings, terminated};

/// `hipJitInputLLVMBitcode` and `hipJitInputLLVMBundledBitcode`.
const BITCODE_KINDS: RangeInclusive<c_int> = 100..=101;

static LINKS: Table<State> = Table::new();

#[derive(Default)]
struct State {
    inputs: Vec<Vec<u8>>,
    /// C keeps a pointer to each until the link is destroyed.
    images: Vec<Vec<u8>>,
}

fn with(link: Handle, function: impl FnOnce(&mut State) -> Result<()>) -> c_int {
    guard(|| LINKS.with(link, function).ok_or(Failure::InvalidInput)?)
}

fn add(link: Handle, kind: c_int, read: impl FnOnce() -> Result<Vec<u8>>) -> c_int {
    with(link, |state| {
        let input = BITCODE_KINDS.contains(&kind).then(read).transpose()?.filter(|input| !input.is_empty());
        state.inputs.push(input.ok_or(Failure::InvalidInput)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkCreate(count: c_uint, options: Array<c_int>, values: Array<usize>, link: Out<Handle>) -> c_int {
    guard(|| {
        // SAFETY: the count is that of both arrays.
        unsafe { options.slice(count).and(values.slice(count)) }?;
        link.ok_or(Failure::InvalidInput)?.write(LINKS.insert(State::default()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkDestroy(link: Handle) -> c_int {
    guard(|| LINKS.remove(link).ok_or(Failure::InvalidInput))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddData(
    link: Handle,
    kind: c_int,
    data: Array<u8>,
    size: usize,
    _name: Text,
    _count: c_uint,
    _options: Array<c_int>,
    _values: Array<usize>,
) -> c_int {
    // SAFETY: the size is the data's.
    add(link, kind, || unsafe { data.slice(size) }.map(Vec::from))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddFile(
    link: Handle,
    kind: c_int,
    path: Text,
    _count: c_uint,
    _options: Array<c_int>,
    _values: Array<usize>,
) -> c_int {
    add(link, kind, || rosehip_rtc::read_input(OsStr::from_bytes(path.bytes()?)).map_err(|_| Failure::ProgramCreation))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkComplete(link: Handle, image_out: Out<*const u8>, size_out: Out<usize>) -> c_int {
    with(link, |state| {
        let (image_out, size_out) = image_out.zip(size_out).ok_or(Failure::InvalidInput)?;
        let linked = surroundings::prefix()
            .map_err(Error::from)
            .and_then(|prefix| rosehip_rtc::link(&prefix, &state.inputs, &surroundings::native_architecture()));
        let image = linked.map(terminated).map_err(|error| {
            // A link has no log to ask for.
            surroundings::explain(format_args!("hiprtcLinkComplete: {}", error.to_string().trim_end()));
            Failure::Linking
        })?;
        image_out.write(image.as_ptr());
        size_out.write(image.len());
        state.images.push(image);
        Ok(())
    })
}

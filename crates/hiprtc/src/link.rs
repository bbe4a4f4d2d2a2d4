//! `hiprtcLinkState`. Its options tune other vendors' code generators, so they are checked and have no effect.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;

use rosehip_declare::hip;
use rosehip_library::{Ptr, Status, explain};
use rosehip_rtc::Error;

use crate::handles::{Handle, Table};
use crate::types::*;
use crate::{surroundings, terminated};

/// `hipJitInputLLVMBitcode` and `hipJitInputLLVMBundledBitcode`.
const BITCODE_KINDS: RangeInclusive<i32> = 100..=101;

static LINKS: Table<State> = Table::new();

#[derive(Default)]
struct State {
    inputs: Vec<Vec<u8>>,
    /// C keeps a pointer to each until the link is destroyed.
    images: Vec<Vec<u8>>,
}

fn with(link: Handle, function: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
    LINKS.with(link, function).ok_or(HIPRTC_ERROR_INVALID_INPUT)?
}

fn add(link: Handle, kind: i32, read: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    with(link, |state| {
        valid(BITCODE_KINDS.contains(&kind))?;
        let input = read()?;
        valid(!input.is_empty())?;
        state.inputs.push(input);
        Ok(())
    })
}

#[hip]
fn hiprtcLinkCreate(count: u32, options: In<i32>, values: In<Ptr>, link: Out<Handle>) -> Status<hiprtcResult> {
    valid(count == 0 || !(options.is_null() || values.is_null()))?;
    link.set_with(|| Ok(LINKS.insert(State::default())))
}

#[hip]
fn hiprtcLinkDestroy(link: Handle) -> Status<hiprtcResult> {
    valid(LINKS.remove(link).is_some())
}

#[hip]
fn hiprtcLinkAddData(
    link: Handle,
    kind: i32,
    data: In<u8>,
    size: usize,
    _name: Text,
    _count: u32,
    _options: In<i32>,
    _values: In<Ptr>,
) -> Status<hiprtcResult> {
    add(link, kind, || data.slice(size).map(Vec::from))
}

#[hip]
fn hiprtcLinkAddFile(
    link: Handle,
    kind: i32,
    path: Text,
    _count: u32,
    _options: In<i32>,
    _values: In<Ptr>,
) -> Status<hiprtcResult> {
    add(link, kind, || {
        let path = OsStr::from_bytes(path.get()?.to_bytes());
        rosehip_rtc::read_input(path).map_err(|_| HIPRTC_ERROR_PROGRAM_CREATION_FAILURE)
    })
}

#[hip]
fn hiprtcLinkComplete(link: Handle, image_out: Out<Ptr>, size_out: Out<usize>) -> Status<hiprtcResult> {
    with(link, |state| {
        valid(!image_out.is_null() && !size_out.is_null())?;
        let linked = surroundings()
            .map_err(Error::from)
            .and_then(|(prefix, architecture)| rosehip_rtc::link(&prefix, &state.inputs, &architecture));
        let image = linked.map(terminated).map_err(|error| {
            // A link has no log to ask for.
            explain(format_args!("hiprtcLinkComplete: {}", error.to_string().trim_end()));
            HIPRTC_ERROR_LINKING
        })?;
        image_out.set(Ptr(image.as_ptr() as usize))?;
        size_out.set(image.len())?;
        state.images.push(image);
        Ok(())
    })
}

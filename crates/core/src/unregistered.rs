//! Device code that is loaded, but has not been announced.
//!
//! Clang registers a file's code after that file's own constructors. One of those may start the runtime, as
//! `const int lanes = wave_size();` does, and must find the architecture that the code was built for.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use object::{Object, ObjectSection, ReadCache, ReadRef};
use rosehip_abi::image::{HEADER_BYTES, Image};

/// The first image of each loaded file that has any, beginning with the program itself.
pub(crate) fn images() -> impl Iterator<Item = Image> {
    loaded_files().into_iter().filter_map(|path| first_image(File::open(path).ok()?))
}

fn first_image(file: File) -> Option<Image> {
    let file = &ReadCache::new(file);
    let elf = object::read::elf::ElfFile64::<object::Endianness, _>::parse(file).ok()?;
    let (start, section_bytes) = elf.section_by_name(".hip_fatbin")?.file_range()?;
    let bytes = Image::encoded_size(file.read_bytes_at(start, HEADER_BYTES as u64).ok()?).ok()? as u64;
    Image::decode(file.read_bytes_at(start, bytes.min(section_bytes)).ok()?).ok()
}

fn loaded_files() -> Vec<PathBuf> {
    /// # Safety
    /// Only the call of `dl_iterate_phdr` below may call it.
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, paths: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid description, whose name is empty for the program, and our own pointer.
        let (name, paths) = unsafe { (CStr::from_ptr((*object).dlpi_name), &mut *paths.cast::<Vec<PathBuf>>()) };
        paths.push(if name.is_empty() { "/proc/self/exe".into() } else { OsStr::from_bytes(name.to_bytes()).into() });
        0
    }
    let mut paths = Vec::<PathBuf>::new();
    // SAFETY: `visit` expects this type.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut paths).cast()) };
    paths
}

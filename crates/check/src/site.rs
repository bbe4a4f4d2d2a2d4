//! Where in the host's code something happened.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::report::{Instruction, Place};

const MAX_FRAMES: usize = 32;

/// The host's call stack at some moment: an address within each call, innermost first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSite(std::sync::Arc<[usize]>);

impl CallSite {
    /// It takes some microseconds.
    pub fn here() -> Self {
        let mut frames = [std::ptr::null_mut(); MAX_FRAMES];
        // SAFETY: there is room for that many.
        let count = unsafe { libc::backtrace(frames.as_mut_ptr(), MAX_FRAMES as c_int) };
        Self(frames[..count as usize].iter().map(|&after_call| (after_call as usize).wrapping_sub(1)).collect())
    }

    /// For a signal's handler: the stack from the instruction that was interrupted.
    pub(crate) fn of_fault(instruction: usize) -> Self {
        let all = Self::here();
        let callers = all.0.iter().copied().skip_while(|&address| address != instruction.wrapping_sub(1)).skip(1);
        Self([instruction].into_iter().chain(callers).collect())
    }
}

impl From<&CallSite> for Place {
    fn from(site: &CallSite) -> Self {
        let own = locate(locate as *const () as usize).map(|own| own.object);
        let found = site.0.iter().filter_map(|&address| locate(address));
        Self::Host(found.filter(|instruction| Some(&instruction.object) != own.as_ref()).collect())
    }
}

/// The description is the loader's.
pub(crate) fn holds(object: &libc::dl_phdr_info, address: usize) -> bool {
    // SAFETY: the loader's descriptions are valid.
    let segments = unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
    let address = (address as u64).wrapping_sub(object.dlpi_addr);
    segments.iter().any(|it| it.p_type == libc::PT_LOAD && address.wrapping_sub(it.p_vaddr) < it.p_memsz)
}

/// Unlike `dladdr`, this does not wait for a thread that is running a library's constructors.
fn locate(address: usize) -> Option<Instruction> {
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid description, and the pointer that `locate` gave it.
        let (object, (address, found)) = unsafe { (&*object, &mut *search.cast::<(u64, Option<Instruction>)>()) };
        if !holds(object, *address as usize) {
            return 0;
        }
        // SAFETY: as above.
        let (name, address) = (unsafe { CStr::from_ptr(object.dlpi_name) }, *address - object.dlpi_addr);
        let path =
            Path::new(if name.is_empty() { "/proc/self/exe".as_ref() } else { OsStr::from_bytes(name.to_bytes()) });
        *found = Some(Instruction { object: path.canonicalize().unwrap_or_else(|_| path.into()).into(), address });
        1
    }
    let mut search = (address as u64, None::<Instruction>);
    // SAFETY: `visit` expects this type.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.1
}

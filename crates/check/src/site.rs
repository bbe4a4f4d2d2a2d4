//! Where in the host's code something happened.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::{Arc, Mutex};

use rosehip_device::Unpoisoned;
use rosehip_device::process::PerProcess;
use rosehip_observe::call;
use rustc_hash::FxHashMap;

use crate::finding::library::Caller;
use crate::report::{Instruction, Place};

/// In an unoptimised build, half of them may be our own: a call can pass through two libraries.
const MAX_FRAMES: usize = 96;
const MAX_REMEMBERED_DEPTHS: usize = 4096;
const MAX_REMEMBERED_AT_A_DEPTH: usize = 64;

/// The host's call stack at some moment.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSite {
    /// An address within each call, innermost first.
    frames: Arc<[usize]>,
    /// The first is no call, but an instruction that faulted.
    is_fault: bool,
    /// The function that is called here, if it is a library's.
    library: Option<&'static str>,
}

/// The sites that have numbers, in order and by value.
type Numbered = (Vec<CallSite>, FxHashMap<CallSite, u32>);

static NUMBERED: PerProcess<Mutex<Numbered>> = PerProcess::new(Mutex::default);

/// Where a return address lies on the stack, and what it is.
type Slots = Vec<(usize, usize)>;

#[allow(improper_ctypes)]
unsafe extern "C" {
    fn _Unwind_Backtrace(visit: extern "C" fn(*mut c_void, &mut Slots) -> c_int, slots: &mut Slots) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    fn _Unwind_GetCFA(frame: *mut c_void) -> usize;
}

#[inline(never)]
fn unwind() -> Slots {
    extern "C" fn visit(frame: *mut c_void, slots: &mut Slots) -> c_int {
        // SAFETY: the unwinder passes a valid frame.
        let (stack, address) = unsafe { (_Unwind_GetCFA(frame), _Unwind_GetIP(frame)) };
        slots.extend((address != 0).then_some((stack - size_of::<usize>(), address)));
        c_int::from(slots.len() == MAX_FRAMES)
    }
    let mut slots = Slots::new();
    // SAFETY: `visit` expects this type.
    unsafe { _Unwind_Backtrace(visit, &mut slots) };
    slots
}

/// Whether these are this thread's present callers.
///
/// # Safety
/// They are innermost first, and were unwound from a frame at the address of the caller's.
unsafe fn are_on_stack(slots: &[(usize, usize)]) -> bool {
    // SAFETY: the first slot is the caller's own, and while they agree the next lies in a frame that exists.
    slots.iter().all(|&(slot, address)| unsafe { (slot as *const usize).read_volatile() } == address)
}

impl CallSite {
    /// Unwinding takes many microseconds, but seeing that the stack is one that has been unwound before does not.
    #[inline(never)]
    pub fn here() -> Self {
        type Remembered = FxHashMap<usize, Vec<(Slots, CallSite)>>;
        static REMEMBERED: PerProcess<Mutex<Remembered>> = PerProcess::new(Mutex::default);
        let local = 0_u8;
        let depth = std::hint::black_box(&raw const local) as usize;
        let lock = || REMEMBERED.get().lock().unpoisoned();
        // SAFETY: it is given only what this function has unwound at this depth.
        let is_present = |slots: &Slots| unsafe { are_on_stack(slots) };
        if let Some((_, site)) = lock().get(&depth).into_iter().flatten().find(|(slots, _)| is_present(slots)) {
            return Self { library: call::library(), ..site.clone() };
        }
        let mut slots = unwind();
        slots.retain(|&(slot, _)| slot > depth || !cfg!(target_arch = "x86_64"));
        let frames = slots.iter().map(|(_, after_call)| after_call - 1).collect();
        let site = Self { frames, is_fault: false, library: call::library() };
        if cfg!(target_arch = "x86_64") && is_present(&slots) {
            let mut remembered = lock();
            if remembered.len() >= MAX_REMEMBERED_DEPTHS {
                remembered.clear();
            }
            let alike = remembered.entry(depth).or_default();
            alike.truncate(MAX_REMEMBERED_AT_A_DEPTH - 1);
            alike.insert(0, (slots, site.clone()));
        }
        site
    }

    /// For a signal's handler: the stack from the instruction that was interrupted.
    pub(crate) fn of_fault(instruction: usize) -> Self {
        let callers = unwind().into_iter().map(|(_, address)| address).skip_while(|&address| address != instruction);
        let frames = [instruction].into_iter().chain(callers.skip(1).map(|after_call| after_call - 1)).collect();
        Self { frames, is_fault: true, library: None }
    }

    /// Equal sites have the same number, which is never zero.
    pub fn number(self) -> u32 {
        let (sites, numbers) = &mut *NUMBERED.get().lock().unpoisoned();
        *numbers.entry(self).or_insert_with_key(|site| {
            sites.push(site.clone());
            sites.len() as u32
        })
    }

    pub(crate) fn numbered(number: u32) -> Option<Self> {
        let index = number.checked_sub(1)?;
        NUMBERED.get().lock().unpoisoned().0.get(index as usize).cloned()
    }

    pub(crate) fn is_fault(&self) -> bool {
        self.is_fault
    }

    pub fn is_in_library(&self) -> bool {
        self.library.is_some()
    }

    pub(crate) fn library_caller(&self) -> Option<Caller<'_>> {
        self.library.map(|function| Caller { function, site: self })
    }
}

impl From<&CallSite> for Place {
    fn from(site: &CallSite) -> Self {
        let own = locate(locate as *const () as usize).map(|own| own.object);
        let found = site.frames.iter().filter_map(|&address| locate(address));
        // A program that has the runtime linked in keeps those frames too.
        let is_own =
            |found: &Instruction| own.as_ref().is_some_and(|own| is_part_of(found.object.as_ref(), own.as_ref()));
        let is_linked_in = std::env::current_exe().is_ok_and(|program| Some(program.into()) == own);
        Self::Host(found.filter(|found| is_linked_in || !is_own(found)).collect())
    }
}

/// Whether an object is the runtime, or one of the libraries that are installed beside it.
fn is_part_of(object: &Path, runtime: &Path) -> bool {
    let name = object.file_name().unwrap_or_default().as_bytes();
    let is_library = [&b"libhip"[..], b"libroc", b"librccl"].iter().any(|start| name.starts_with(start));
    object == runtime || (is_library && object.parent() == runtime.parent())
}

/// # Safety
/// The description is the loader's, of an object that stays loaded.
pub(crate) unsafe fn holds(object: &libc::dl_phdr_info, address: usize) -> bool {
    // SAFETY: as the caller promises.
    let segments = unsafe { std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) };
    let address = (address as u64).wrapping_sub(object.dlpi_addr);
    segments.iter().any(|it| it.p_type == libc::PT_LOAD && address.wrapping_sub(it.p_vaddr) < it.p_memsz)
}

/// Unlike `dladdr`, this does not wait for a thread that is running a library's constructors.
fn locate(address: usize) -> Option<Instruction> {
    /// # Safety
    /// Only the call of `dl_iterate_phdr` below may call it.
    unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid description, and the pointer that `locate` gave it.
        let (object, (address, found)) = unsafe { (&*object, &mut *search.cast::<(u64, Option<Instruction>)>()) };
        // SAFETY: the loader unloads nothing during the visit.
        if !unsafe { holds(object, *address as usize) } {
            return 0;
        }
        // SAFETY: the loader's name is a C string, which is empty for the program itself.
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

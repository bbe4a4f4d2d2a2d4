//! A handle's workspace.
//!
//! Our functions take their scratch memory from the stream, so a handle only remembers what it was told about its
//! workspace. A query of the size finds that they need none.

use std::cell::Cell;

use crate::handle::find;
use crate::prelude::*;

const DEFAULT_BYTES: usize = 32 << 20;
/// rocBLAS rounds every size up to a multiple of this.
const GRANULE: usize = 64;

thread_local! {
    /// The size for the next handle that this thread makes, or zero.
    static NEXT_BYTES: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: the kind is used only here.
static LOANS: Handles<Loan> = unsafe { Handles::new("blas workspace") };

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Manager {
    /// It grows as needed.
    #[default]
    Library,
    /// The program has fixed its size.
    UserSized,
    UserOwned,
}

#[derive(Clone, Copy, Default)]
pub struct Workspace {
    manager: Manager,
    bytes: usize,
    /// During a query, the most that a call has asked for.
    query: Option<usize>,
}

impl Workspace {
    pub fn of_new_handle() -> Self {
        let bytes = NEXT_BYTES.take();
        Self { bytes: if bytes == 0 { DEFAULT_BYTES } else { bytes }, ..Self::default() }
    }

    /// If so, calls do no work.
    pub fn is_queried(&self) -> bool {
        self.query.is_some()
    }
}

fn change<T>(handle: usize, change: impl FnOnce(&mut Workspace) -> T) -> Outcome<T> {
    Ok(find(handle)?.change(|settings| change(&mut settings.workspace)))
}

fn workspace_of(handle: rocblas_handle) -> Outcome<Workspace> {
    change(handle.0, |workspace| *workspace)
}

/// An empty workspace goes back to the library.
fn replace(handle: usize, manager: Manager, bytes: usize) -> Outcome {
    let manager = if bytes == 0 { Manager::Library } else { manager };
    change(handle, |workspace| *workspace = Workspace { manager, bytes, ..*workspace })
}

fn rounded(bytes: usize) -> Outcome<usize> {
    bytes.checked_next_multiple_of(GRANULE).ok_or(Failure::OutOfMemory)
}

#[hip]
fn rocblas_set_workspace(handle: rocblas_handle, address: Ptr, bytes: usize) -> Status<rocblas_status> {
    Ok(replace(handle.0, Manager::UserOwned, if address.is_null() { 0 } else { bytes })?)
}

#[hip]
fn hipblasSetWorkspace(handle: hipblasHandle_t, address: Ptr, bytes: usize) -> Status<hipblasStatus_t> {
    Ok(replace(handle.0, Manager::UserOwned, if address.is_null() { 0 } else { bytes })?)
}

#[hip]
fn rocblas_set_device_memory_size(handle: rocblas_handle, bytes: usize) -> Status<rocblas_status> {
    Ok(replace(handle.0, Manager::UserSized, rounded(bytes)?)?)
}

#[hip]
fn rocblas_get_device_memory_size(handle: rocblas_handle, bytes: Out<usize>) -> Status<rocblas_status> {
    Ok(bytes.set(workspace_of(handle)?.bytes)?)
}

#[hip]
fn rocblas_device_malloc_set_default_memory_size(bytes: usize) {
    NEXT_BYTES.set(bytes);
}

#[hip]
fn rocblas_is_managing_device_memory(handle: rocblas_handle) -> bool {
    workspace_of(handle).is_ok_and(|workspace| workspace.manager == Manager::Library)
}

#[hip]
fn rocblas_is_user_managing_device_memory(handle: rocblas_handle) -> bool {
    workspace_of(handle).is_ok_and(|workspace| workspace.manager == Manager::UserSized)
}

#[hip]
fn rocblas_is_device_memory_size_query(handle: rocblas_handle) -> bool {
    workspace_of(handle).is_ok_and(|workspace| workspace.is_queried())
}

#[hip]
fn rocblas_start_device_memory_size_query(handle: rocblas_handle) -> Status<rocblas_status> {
    if workspace_of(handle)?.is_queried() {
        return Err(rocblas_status_size_query_mismatch);
    }
    Ok(change(handle.0, |workspace| workspace.query = Some(0))?)
}

#[hip]
fn rocblas_stop_device_memory_size_query(handle: rocblas_handle, bytes: Out<usize>) -> Status<rocblas_status> {
    bytes.set(workspace_of(handle)?.query.ok_or(rocblas_status_size_query_mismatch)?)?;
    Ok(change(handle.0, |workspace| workspace.query = None)?)
}

/// Where each piece starts, and then the size of them all.
fn lay_out(sizes: &[usize]) -> Outcome<(Vec<usize>, usize)> {
    let mut starts = Vec::new();
    let mut end: usize = 0;
    for &bytes in sizes {
        starts.push(end);
        end = end.checked_add(rounded(bytes)?).ok_or(Failure::OutOfMemory)?;
    }
    Ok((starts, end))
}

#[hip(partly = "it takes at most 32 sizes")]
fn rocblas_set_optimal_device_memory_size_impl(
    handle: rocblas_handle,
    count: usize,
    sizes: Variadic,
) -> Status<rocblas_status> {
    let most = workspace_of(handle)?.query.ok_or(rocblas_status_size_query_mismatch)?;
    let (_, bytes) = lay_out(sizes.get(..count).ok_or(Failure::InvalidSize)?)?;
    change(handle.0, |workspace| workspace.query = Some(most.max(bytes)))?;
    Err(if bytes > most { rocblas_status_size_increased } else { rocblas_status_size_unchanged })
}

/// The words that follow the named arguments of a C function with `...`. Those that were not passed mean nothing.
type Variadic = [usize; 32];

/// Device memory that a library on top of rocBLAS has borrowed.
struct Loan {
    _memory: Scratch,
    /// An empty piece is null.
    pieces: Vec<Ptr>,
}

#[repr(transparent)]
#[derive(Clone, Copy)]
struct DeviceMalloc(usize);

#[hip(partly = "it takes at most 32 sizes")]
fn rocblas_device_malloc_alloc(
    handle: rocblas_handle,
    loan: Out<DeviceMalloc>,
    count: usize,
    sizes: Variadic,
) -> Status<rocblas_status> {
    let settings = find(handle.0)?.settings();
    require(!loan.is_null(), Failure::InvalidPointer)?;
    let sizes = sizes.get(..count).filter(|_| count > 0).ok_or(Failure::InvalidSize)?;
    loan.set(DeviceMalloc(0))?;
    let (starts, bytes) = lay_out(sizes)?;
    let Workspace { manager, bytes: room, .. } = settings.workspace;
    require(manager == Manager::Library || bytes <= room, Failure::OutOfMemory)?;
    let memory = Stream::find(settings.stream)?.scratch(bytes)?;
    let piece = |(start, &bytes)| if bytes == 0 { Ptr(0) } else { Ptr(memory.address() + start) };
    let pieces = starts.into_iter().zip(sizes).map(piece).collect();
    Ok(loan.set(DeviceMalloc(LOANS.add(Loan { _memory: memory, pieces })?))?)
}

#[hip]
fn rocblas_device_malloc_success(loan: DeviceMalloc) -> bool {
    LOANS.get(loan.0).is_some()
}

#[hip]
fn rocblas_device_malloc_get(loan: DeviceMalloc, index: usize, address: Out<Ptr>) -> Status<rocblas_status> {
    let piece = LOANS.get(loan.0).and_then(|loan| loan.pieces.get(index).copied());
    Ok(address.set(piece.ok_or(Failure::InvalidPointer)?)?)
}

/// For a loan of one piece.
#[hip]
fn rocblas_device_malloc_ptr(loan: DeviceMalloc, address: Out<Ptr>) -> Status<rocblas_status> {
    require(LOANS.get(loan.0).is_some_and(|loan| loan.pieces.len() == 1), Failure::InvalidPointer)?;
    rocblas_device_malloc_get(loan, 0, address)
}

#[hip]
fn rocblas_device_malloc_free(loan: DeviceMalloc) -> Status<rocblas_status> {
    Ok(require(loan.0 == 0 || LOANS.remove(loan.0), Failure::InvalidPointer)?)
}

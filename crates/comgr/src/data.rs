//! Data objects: named bytes of one kind, with a count of references.

use std::ffi::{CString, c_char};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use rosehip_declare::hip;
use rosehip_device::Unpoisoned;
use rosehip_library::{Handles, Status};

use crate::types::*;

// SAFETY: no other type has this kind.
static OBJECTS: Handles<Data> = unsafe { Handles::new("amd_comgr_data_t") };

struct Data {
    kind: amd_comgr_data_kind_t,
    /// Those of C and of the sets together. The handle is good while there is one.
    references: AtomicUsize,
    contents: Mutex<Contents>,
}

/// Each part is absent until it is set.
#[derive(Clone, Default)]
pub struct Contents {
    pub name: Option<CString>,
    pub bytes: Option<Arc<Vec<u8>>>,
}

/// One counted reference to a data object, which is released when this is dropped.
pub struct Reference {
    handle: amd_comgr_data_t,
    data: Arc<Data>,
}

impl Reference {
    pub fn to_new(kind: amd_comgr_data_kind_t, contents: Contents) -> Result<Self> {
        let data = Data { kind, references: AtomicUsize::new(1), contents: Mutex::new(contents) };
        let handle = amd_comgr_data_t(OBJECTS.add(data)?);
        Ok(Self { handle, data: find(handle)? })
    }

    pub fn to(handle: amd_comgr_data_t) -> Result<Self> {
        let data = find(handle)?;
        let one_more = |count: usize| (count > 0).then_some(count + 1);
        data.references.fetch_update(Ordering::AcqRel, Ordering::Acquire, one_more).map_err(|_| INVALID)?;
        Ok(Self { handle, data })
    }

    /// Gives C a reference of its own, for [`amd_comgr_release_data`].
    pub fn share(&self) -> amd_comgr_data_t {
        self.data.references.fetch_add(1, Ordering::AcqRel);
        self.handle
    }

    pub fn handle(&self) -> amd_comgr_data_t {
        self.handle
    }

    pub fn kind(&self) -> amd_comgr_data_kind_t {
        self.data.kind
    }

    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.data.contents.lock().unpoisoned()
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        // It fails only if C has released more references than it held.
        _ = amd_comgr_release_data(self.handle);
    }
}

fn find(handle: amd_comgr_data_t) -> Result<Arc<Data>> {
    OBJECTS.get(handle.0).ok_or(INVALID)
}

/// AMD's library also takes the numbers between its kinds.
pub fn check_kind(kind: amd_comgr_data_kind_t) -> Result<()> {
    valid(kind != AMD_COMGR_DATA_KIND_UNDEF && kind.0 <= AMD_COMGR_DATA_KIND_LAST.0)
}

#[hip("1.8")]
fn amd_comgr_create_data(kind: amd_comgr_data_kind_t, data: Out<amd_comgr_data_t>) -> Status<amd_comgr_status_t> {
    check_kind(kind)?;
    data.set_with(|| Ok(Reference::to_new(kind, Contents::default())?.share()))
}

#[hip("1.8")]
fn amd_comgr_release_data(data: amd_comgr_data_t) -> Status<amd_comgr_status_t> {
    let one_fewer = |count: usize| count.checked_sub(1);
    if find(data)?.references.fetch_update(Ordering::AcqRel, Ordering::Acquire, one_fewer).map_err(|_| INVALID)? == 1 {
        OBJECTS.remove(data.0);
    }
    Ok(())
}

#[hip("1.8")]
fn amd_comgr_get_data_kind(data: amd_comgr_data_t, kind: Out<amd_comgr_data_kind_t>) -> Status<amd_comgr_status_t> {
    kind.set(AMD_COMGR_DATA_KIND_UNDEF)?;
    kind.set(find(data)?.kind)
}

#[hip("1.8")]
fn amd_comgr_set_data(data: amd_comgr_data_t, size: usize, bytes: In<c_char>) -> Status<amd_comgr_status_t> {
    let data = Reference::to(data)?;
    valid(size > 0)?;
    let bytes = bytes.slice(size)?;
    let mut copy = Vec::new();
    copy.try_reserve_exact(size).map_err(|_| AMD_COMGR_STATUS_ERROR_OUT_OF_RESOURCES)?;
    copy.extend(bytes.iter().map(|&byte| byte as u8));
    data.contents().bytes = Some(Arc::new(copy));
    Ok(())
}

#[hip("1.8")]
fn amd_comgr_get_data(data: amd_comgr_data_t, size: Out<usize>, bytes: Out<c_char>) -> Status<amd_comgr_status_t> {
    read_out(Reference::to(data)?.contents().bytes.as_ref().ok_or(INVALID)?, size, bytes)
}

#[hip("1.8")]
fn amd_comgr_set_data_name(data: amd_comgr_data_t, name: Text) -> Status<amd_comgr_status_t> {
    Reference::to(data)?.contents().name = Some(text_or_empty(&name).into());
    Ok(())
}

#[hip("1.8")]
fn amd_comgr_get_data_name(data: amd_comgr_data_t, size: Out<usize>, name: Out<c_char>) -> Status<amd_comgr_status_t> {
    read_out(Reference::to(data)?.contents().name.as_deref().unwrap_or_default().to_bytes_with_nul(), size, name)
}

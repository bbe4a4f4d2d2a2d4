//! Data sets: the inputs and the results of actions.

use std::sync::{Arc, Mutex, MutexGuard};

use rosehip_declare::hip;
use rosehip_device::Unpoisoned;
use rosehip_library::{Handles, Status};

use crate::data::{Reference, check_kind};
use crate::types::*;

// SAFETY: no other type has this kind.
static SETS: Handles<DataSet> = unsafe { Handles::new("amd_comgr_data_set_t") };

/// Its members keep the order in which they were added.
#[derive(Default)]
pub struct DataSet(Mutex<Vec<Reference>>);

impl DataSet {
    pub fn find(handle: amd_comgr_data_set_t) -> Result<Arc<Self>> {
        SETS.get(handle.0).ok_or(INVALID)
    }

    pub fn members(&self) -> MutexGuard<'_, Vec<Reference>> {
        self.0.lock().unpoisoned()
    }

    /// Adding a member again changes nothing.
    pub fn add(&self, data: Reference) {
        let mut members = self.members();
        if members.iter().all(|member| member.handle() != data.handle()) {
            members.push(data);
        }
    }
}

#[hip("1.8")]
fn amd_comgr_create_data_set(set: Out<amd_comgr_data_set_t>) -> Status<amd_comgr_status_t> {
    set.set_with(|| Ok(amd_comgr_data_set_t(SETS.add(DataSet::default())?)))
}

#[hip("1.8")]
fn amd_comgr_destroy_data_set(set: amd_comgr_data_set_t) -> Status<amd_comgr_status_t> {
    // Releasing a member uses the table of handles, so the set must outlive its removal from there.
    let _kept = DataSet::find(set)?;
    valid(SETS.remove(set.0))
}

#[hip("1.8")]
fn amd_comgr_data_set_add(set: amd_comgr_data_set_t, data: amd_comgr_data_t) -> Status<amd_comgr_status_t> {
    let set = DataSet::find(set)?;
    let data = Reference::to(data)?;
    valid(data.contents().name.is_some())?;
    set.add(data);
    Ok(())
}

#[hip("1.8")]
fn amd_comgr_data_set_remove(set: amd_comgr_data_set_t, kind: amd_comgr_data_kind_t) -> Status<amd_comgr_status_t> {
    check_kind(kind)?;
    DataSet::find(set)?.members().retain(|member| member.kind() != kind);
    Ok(())
}

#[hip("1.8")]
fn amd_comgr_action_data_count(
    set: amd_comgr_data_set_t,
    kind: amd_comgr_data_kind_t,
    count: Out<usize>,
) -> Status<amd_comgr_status_t> {
    check_kind(kind)?;
    count.set(DataSet::find(set)?.members().iter().filter(|member| member.kind() == kind).count())
}

#[hip("1.8")]
fn amd_comgr_action_data_get_data(
    set: amd_comgr_data_set_t,
    kind: amd_comgr_data_kind_t,
    index: usize,
    data: Out<amd_comgr_data_t>,
) -> Status<amd_comgr_status_t> {
    let set = DataSet::find(set)?;
    let members = set.members();
    let member = members.iter().filter(|member| member.kind() == kind).nth(index).ok_or(INVALID)?;
    data.set_with(|| Ok(member.share()))
}

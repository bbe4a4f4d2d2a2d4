//! The hybrid format, whose memory the library owns: each row's first entries in ELL, and the rest in COO.
//!
//! Programs read rocSPARSE's structure through its handle, as AMD's own tests do. So this handle is the address of such
//! a structure, and only the library that made it accepts it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::prelude::*;

static MATRICES: Mutex<BTreeMap<HybId, Entry>> = Mutex::new(BTreeMap::new());

#[repr(transparent)]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HybId(usize);

/// Its indices have 32 bits, and the base of the matrix that it was made from.
pub struct Hyb {
    pub rows: i64,
    pub columns: i64,
    pub partition: Partition,
    /// Entry `k` of row `i` is at `k * rows + i`. Padding has the column -1, whatever the base, and the value 0.
    pub ell_width: i64,
    pub ell_columns: DeviceMemory,
    pub ell_values: DeviceMemory,
    /// These are sorted by row.
    pub coo_count: i64,
    pub coo_rows: DeviceMemory,
    pub coo_columns: DeviceMemory,
    pub coo_values: DeviceMemory,
}

struct Entry {
    visible: Box<Visible>,
    /// Nothing changes a matrix once it is made, so copies share it.
    matrix: Arc<Hyb>,
}

#[repr(C)]
struct Visible {
    rows: i32,
    columns: i32,
    partition: u32,
    ell_count: i32,
    ell_width: i32,
    ell_columns: usize,
    ell_values: usize,
    coo_count: i32,
    coo_rows: usize,
    coo_columns: usize,
    coo_values: usize,
}

impl Hyb {
    /// Its arrays are not set.
    pub fn new(
        [rows, columns]: [i64; 2],
        partition: Partition,
        ell_width: i64,
        coo_count: i64,
        element: Datatype,
    ) -> Outcome<Self> {
        Ok(Self {
            rows,
            columns,
            partition,
            ell_width,
            ell_columns: DeviceMemory::new(rows * ell_width, Datatype::I32)?,
            ell_values: DeviceMemory::new(rows * ell_width, element)?,
            coo_count,
            coo_rows: DeviceMemory::new(coo_count, Datatype::I32)?,
            coo_columns: DeviceMemory::new(coo_count, Datatype::I32)?,
            coo_values: DeviceMemory::new(coo_count, element)?,
        })
    }

    fn visible(&self) -> Visible {
        Visible {
            rows: self.rows as i32,
            columns: self.columns as i32,
            partition: self.partition as u32,
            ell_count: (self.rows * self.ell_width).try_into().unwrap_or(i32::MAX),
            ell_width: self.ell_width as i32,
            ell_columns: self.ell_columns.array().address,
            ell_values: self.ell_values.array().address,
            coo_count: self.coo_count as i32,
            coo_rows: self.coo_rows.array().address,
            coo_columns: self.coo_columns.array().address,
            coo_values: self.coo_values.array().address,
        }
    }
}

impl HybId {
    pub fn get(self) -> Outcome<Arc<Hyb>> {
        lock(&MATRICES).get(&self).map(|entry| entry.matrix.clone()).ok_or(Failure::InvalidPointer)
    }

    /// As in rocSPARSE, this goes by the structure that the program can see, and may have changed.
    pub fn has_entries(self) -> Outcome<bool> {
        let has_entries = |entry: &Entry| entry.visible.ell_count != 0 || entry.visible.coo_count != 0;
        lock(&MATRICES).get(&self).map(has_entries).ok_or(Failure::InvalidPointer)
    }

    pub fn set(self, matrix: impl Into<Arc<Hyb>>) -> Outcome {
        // To free the old matrix waits for the device, so that happens after the lock is released.
        let _old = self.get()?;
        let mut matrices = lock(&MATRICES);
        let entry = matrices.get_mut(&self).ok_or(Failure::InvalidPointer)?;
        entry.matrix = matrix.into();
        *entry.visible = entry.matrix.visible();
        Ok(())
    }
}

#[sparse(hip = "CreateHybMat", roc = "create_hyb_mat")]
fn create(hyb: Out<HybId>) -> Outcome {
    let matrix = Arc::new(Hyb::new([0, 0], Partition::Auto, 0, 0, Datatype::F32)?);
    let entry = Entry { visible: Box::new(matrix.visible()), matrix };
    let id = HybId(&raw const *entry.visible as usize);
    hyb.set(id)?;
    lock(&MATRICES).insert(id, entry);
    Ok(())
}

#[sparse(roc = "copy_hyb_mat")]
fn copy(destination: HybId, source: HybId) -> Outcome {
    require(destination != source, Failure::InvalidPointer)?;
    destination.set(source.get()?)
}

#[sparse(hip = "DestroyHybMat", roc = "destroy_hyb_mat")]
fn destroy(hyb: HybId) -> Outcome {
    let entry = lock(&MATRICES).remove(&hyb);
    require(entry.is_some(), Failure::InvalidPointer)
}

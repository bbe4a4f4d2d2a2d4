//! The properties of a matrix, which the older functions take beside its arrays.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatDescr {
    pub kind: MatrixType,
    pub fill: Fill,
    pub diagonal: Diagonal,
    pub base: Base,
    pub storage: Storage,
}

crate::object!(MatDescr);

impl MatDescr {
    pub fn require_general(&self) -> Outcome {
        require(self.kind == MatrixType::General, Failure::NotImplemented)
    }

    pub fn require_sorted(&self) -> Outcome {
        require(self.storage == Storage::Sorted, Failure::RequiresSortedStorage)
    }
}

#[sparse(hip = "CreateMatDescr", roc = "create_mat_descr")]
fn create(descr: Out<Id<MatDescr>>) -> Outcome {
    Id::create(descr, MatDescr::default())
}

#[sparse(hip = "CopyMatDescr", roc = "copy_mat_descr")]
fn copy(destination: Id<MatDescr>, source: Id<MatDescr>) -> Outcome {
    destination.copy_from(source)
}

#[sparse(hip = "DestroyMatDescr", roc = "destroy_mat_descr")]
fn destroy(descr: Id<MatDescr>) -> Outcome {
    descr.destroy_unless_null()
}

/// A null descriptor has the default properties.
fn property<E: Enumeration>(descr: usize, library: Library, choose: fn(MatDescr) -> E) -> u32 {
    choose(Id::new(descr).get().unwrap_or_default()).to_c(library).unwrap_or_default()
}

#[sparse(hip = "SetMatType", roc = "set_mat_type")]
fn set_kind(descr: Id<MatDescr>, kind: MatrixType) -> Outcome {
    descr.with(|descr| descr.kind = kind)
}

#[hip]
fn hipsparseGetMatType(descr: hipsparseMatDescr_t) -> hipsparseMatrixType_t {
    hipsparseMatrixType_t(property(descr.0, Library::Hip, |descr| descr.kind))
}

#[hip]
fn rocsparse_get_mat_type(descr: rocsparse_mat_descr) -> rocsparse_matrix_type {
    rocsparse_matrix_type(property(descr.0, Library::Roc, |descr| descr.kind))
}

#[sparse(hip = "SetMatFillMode", roc = "set_mat_fill_mode")]
fn set_fill(descr: Id<MatDescr>, fill: Fill) -> Outcome {
    descr.with(|descr| descr.fill = fill)
}

#[hip]
fn hipsparseGetMatFillMode(descr: hipsparseMatDescr_t) -> hipsparseFillMode_t {
    hipsparseFillMode_t(property(descr.0, Library::Hip, |descr| descr.fill))
}

#[hip]
fn rocsparse_get_mat_fill_mode(descr: rocsparse_mat_descr) -> rocsparse_fill_mode {
    rocsparse_fill_mode(property(descr.0, Library::Roc, |descr| descr.fill))
}

#[sparse(hip = "SetMatDiagType", roc = "set_mat_diag_type")]
fn set_diagonal(descr: Id<MatDescr>, diagonal: Diagonal) -> Outcome {
    descr.with(|descr| descr.diagonal = diagonal)
}

#[hip]
fn hipsparseGetMatDiagType(descr: hipsparseMatDescr_t) -> hipsparseDiagType_t {
    hipsparseDiagType_t(property(descr.0, Library::Hip, |descr| descr.diagonal))
}

#[hip]
fn rocsparse_get_mat_diag_type(descr: rocsparse_mat_descr) -> rocsparse_diag_type {
    rocsparse_diag_type(property(descr.0, Library::Roc, |descr| descr.diagonal))
}

#[sparse(hip = "SetMatIndexBase", roc = "set_mat_index_base")]
fn set_base(descr: Id<MatDescr>, base: Base) -> Outcome {
    descr.with(|descr| descr.base = base)
}

#[hip]
fn hipsparseGetMatIndexBase(descr: hipsparseMatDescr_t) -> hipsparseIndexBase_t {
    hipsparseIndexBase_t(property(descr.0, Library::Hip, |descr| descr.base))
}

#[hip]
fn rocsparse_get_mat_index_base(descr: rocsparse_mat_descr) -> rocsparse_index_base {
    rocsparse_index_base(property(descr.0, Library::Roc, |descr| descr.base))
}

#[sparse(roc = "set_mat_storage_mode")]
fn set_storage(descr: Id<MatDescr>, storage: Storage) -> Outcome {
    descr.with(|descr| descr.storage = storage)
}

#[hip]
fn rocsparse_get_mat_storage_mode(descr: rocsparse_mat_descr) -> rocsparse_storage_mode {
    rocsparse_storage_mode(property(descr.0, Library::Roc, |descr| descr.storage))
}

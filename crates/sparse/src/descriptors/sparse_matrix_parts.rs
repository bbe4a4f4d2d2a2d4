//! The functions that give back all that a sparse matrix's descriptor was made from.

use super::{index_type, require_none_null};
use crate::prelude::*;

fn answer(
    matrix: &SpMat,
    sizes: &[(Out<i64>, i64)],
    arrays: &[(Out<Ptr>, Array)],
    types: &[(Answer<IndexType>, Array)],
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    require_none_null(&[
        sizes.iter().any(|(place, _)| place.is_null()),
        arrays.iter().any(|(place, _)| place.is_null()),
        types.iter().any(|(place, _)| place.is_null()),
        base.is_null(),
        datatype.is_null(),
    ])?;
    for &(place, size) in sizes {
        place.set(size)?;
    }
    for &(place, array) in arrays {
        place.set(Ptr(array.address))?;
    }
    for &(place, array) in types {
        place.set(index_type(array))?;
    }
    base.set(matrix.base())?;
    datatype.set(matrix.values.element)
}

#[sparse(hip = "CooGet", const_hip = "ConstCooGet", roc = "coo_get", const_roc = "const_coo_get")]
fn get_coo(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    count: Out<i64>,
    outer: Out<Ptr>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes = [(rows, matrix.rows), (columns, matrix.columns), (count, matrix.count)];
    let arrays = [(outer, matrix.outer), (inner, matrix.inner), (values, matrix.values)];
    let types = [(inner_type, matrix.inner)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

#[sparse(hip = "CooAoSGet", roc = "coo_aos_get", const_roc = "const_coo_aos_get")]
fn get_coo_aos(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    count: Out<i64>,
    outer: Out<Ptr>,
    values: Out<Ptr>,
    outer_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes = [(rows, matrix.rows), (columns, matrix.columns), (count, matrix.count)];
    let arrays = [(outer, matrix.outer), (values, matrix.values)];
    let types = [(outer_type, matrix.outer)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

#[sparse(
    hip = "CsrGet",
    const_hip = "ConstCsrGet",
    hip = "CscGet",
    const_hip = "ConstCscGet",
    roc = "csr_get",
    const_roc = "const_csr_get",
    roc = "csc_get",
    const_roc = "const_csc_get"
)]
fn get_compressed(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    count: Out<i64>,
    outer: Out<Ptr>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    outer_type: Answer<IndexType>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes = [(rows, matrix.rows), (columns, matrix.columns), (count, matrix.count)];
    let arrays = [(outer, matrix.outer), (inner, matrix.inner), (values, matrix.values)];
    let types = [(outer_type, matrix.outer), (inner_type, matrix.inner)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

#[sparse(roc = "bsr_get", const_roc = "const_bsr_get")]
fn get_bsr(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    count: Out<i64>,
    direction: Answer<Direction>,
    block_size: Out<i64>,
    outer: Out<Ptr>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    outer_type: Answer<IndexType>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes =
        [(rows, matrix.rows), (columns, matrix.columns), (count, matrix.count), (block_size, matrix.block_size)];
    let arrays = [(outer, matrix.outer), (inner, matrix.inner), (values, matrix.values)];
    let types = [(outer_type, matrix.outer), (inner_type, matrix.inner)];
    require(!direction.is_null(), Failure::InvalidPointer)?;
    answer(&matrix, &sizes, &arrays, &types, base, datatype)?;
    direction.set(matrix.direction)
}

#[sparse(roc = "ell_get", const_roc = "const_ell_get")]
fn get_ell(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    width: Out<i64>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes = [(rows, matrix.rows), (columns, matrix.columns), (width, matrix.width)];
    let arrays = [(inner, matrix.inner), (values, matrix.values)];
    let types = [(inner_type, matrix.inner)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

#[sparse(roc = "bell_get", const_roc = "const_bell_get")]
fn get_directed_blocked_ell(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    direction: Answer<Direction>,
    block_size: Out<i64>,
    width: Out<i64>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes =
        [(rows, matrix.rows), (columns, matrix.columns), (block_size, matrix.block_size), (width, matrix.width)];
    let arrays = [(inner, matrix.inner), (values, matrix.values)];
    let types = [(inner_type, matrix.inner)];
    require(!direction.is_null(), Failure::InvalidPointer)?;
    answer(&matrix, &sizes, &arrays, &types, base, datatype)?;
    direction.set(matrix.direction)
}

#[sparse(hip = "BlockedEllGet", const_hip = "ConstBlockedEllGet")]
fn get_blocked_ell(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    block_size: Out<i64>,
    width: Out<i64>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes =
        [(rows, matrix.rows), (columns, matrix.columns), (block_size, matrix.block_size), (width, matrix.width)];
    let arrays = [(inner, matrix.inner), (values, matrix.values)];
    let types = [(inner_type, matrix.inner)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

#[sparse(roc = "sell_get", const_roc = "const_sell_get")]
fn get_sliced_ell(
    descr: Id<SpMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    count: Out<i64>,
    block_size: Out<i64>,
    width: Out<i64>,
    outer: Out<Ptr>,
    inner: Out<Ptr>,
    values: Out<Ptr>,
    outer_type: Answer<IndexType>,
    inner_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let matrix = descr.get()?;
    let sizes = [
        (rows, matrix.rows),
        (columns, matrix.columns),
        (count, matrix.count),
        (block_size, matrix.block_size),
        (width, matrix.width),
    ];
    let arrays = [(outer, matrix.outer), (inner, matrix.inner), (values, matrix.values)];
    let types = [(outer_type, matrix.outer), (inner_type, matrix.inner)];
    answer(&matrix, &sizes, &arrays, &types, base, datatype)
}

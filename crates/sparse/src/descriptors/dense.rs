//! The descriptors of dense vectors and matrices.

use super::require_none_null;
use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct DnVec {
    pub size: i64,
    pub values: Array,
}

crate::object!(DnVec);

#[derive(Clone, Copy, Debug)]
pub struct DnMat {
    pub rows: i64,
    pub columns: i64,
    pub leading_dimension: i64,
    pub values: Array,
    pub order: Order,
    pub batch_count: i64,
    pub batch_stride: i64,
}

crate::object!(DnMat);

impl DnMat {
    /// A matrix that is not a batch serves for every member.
    pub fn member(&self, member: i64) -> Self {
        let member = if self.batch_count == 1 { 0 } else { member };
        Self { values: self.values.offset(member.wrapping_mul(self.batch_stride)), ..*self }
    }

    /// That of the batch's first member.
    pub fn view(&self) -> Dense {
        Dense::new(self.values, self.rows, self.columns, self.leading_dimension, self.order)
    }
}

/// hipSPARSE gives both the type `void*`, and either function destroys either, which AMD's own tests rely on.
fn destroy_either(descr: usize) -> Outcome {
    Id::<DnVec>::new(descr).destroy().or_else(|_| Id::<DnMat>::new(descr).destroy())
}

#[sparse(
    hip = "CreateDnVec",
    const_hip = "CreateConstDnVec",
    roc = "create_dnvec_descr",
    const_roc = "create_const_dnvec_descr"
)]
fn create_vector(descr: Out<Id<DnVec>>, size: i64, values: Output<Void>, datatype: Datatype) -> Outcome {
    require_sizes(&[size])?;
    require_arrays(size, &[values])?;
    Id::create(descr, DnVec { size, values: values.of(datatype) })
}

#[sparse(hip = "DnVecGet", const_hip = "ConstDnVecGet", roc = "dnvec_get", const_roc = "const_dnvec_get")]
fn get_vector(descr: Id<DnVec>, size: Out<i64>, values: Out<Ptr>, datatype: Answer<Datatype>) -> Outcome {
    let vector = descr.get()?;
    require_none_null(&[size.is_null(), values.is_null(), datatype.is_null()])?;
    size.set(vector.size)?;
    values.set(Ptr(vector.values.address))?;
    datatype.set(vector.values.element)
}

#[sparse(
    hip = "DnVecGetValues",
    const_hip = "ConstDnVecGetValues",
    roc = "dnvec_get_values",
    const_roc = "const_dnvec_get_values"
)]
fn get_vector_values(descr: Id<DnVec>, values: Out<Ptr>) -> Outcome {
    let vector = descr.get()?;
    Ok(values.set(Ptr(vector.values.address))?)
}

#[sparse(hip = "DnVecSetValues", roc = "dnvec_set_values")]
fn set_vector_values(descr: Id<DnVec>, values: Output<Void>) -> Outcome {
    require_pointers(&[values])?;
    descr.with(|vector| vector.values.address = values.address)
}

#[sparse(hip = "DestroyDnVec", roc = "destroy_dnvec_descr")]
fn destroy_vector(descr: ConstId<DnVec>) -> Outcome {
    destroy_either(descr.0)
}

#[sparse(
    hip = "CreateDnMat",
    const_hip = "CreateConstDnMat",
    roc = "create_dnmat_descr",
    const_roc = "create_const_dnmat_descr"
)]
fn create_matrix(
    descr: Out<Id<DnMat>>,
    rows: i64,
    columns: i64,
    leading_dimension: i64,
    values: Output<Void>,
    datatype: Datatype,
    order: Order,
) -> Outcome {
    require_sizes(&[rows, columns])?;
    let line = if order == Order::Row { columns } else { rows };
    require(leading_dimension >= line.max(1), Failure::InvalidSize)?;
    require_arrays(rows.min(columns), &[values])?;
    let values = values.of(datatype);
    Id::create(descr, DnMat { rows, columns, leading_dimension, values, order, batch_count: 1, batch_stride: 0 })
}

#[sparse(hip = "DnMatGet", const_hip = "ConstDnMatGet", roc = "dnmat_get", const_roc = "const_dnmat_get")]
fn get_matrix(
    descr: Id<DnMat>,
    rows: Out<i64>,
    columns: Out<i64>,
    leading_dimension: Out<i64>,
    values: Out<Ptr>,
    datatype: Answer<Datatype>,
    order: Answer<Order>,
) -> Outcome {
    let matrix = descr.get()?;
    require_none_null(&[
        rows.is_null(),
        columns.is_null(),
        leading_dimension.is_null(),
        values.is_null(),
        datatype.is_null(),
        order.is_null(),
    ])?;
    rows.set(matrix.rows)?;
    columns.set(matrix.columns)?;
    leading_dimension.set(matrix.leading_dimension)?;
    values.set(Ptr(matrix.values.address))?;
    datatype.set(matrix.values.element)?;
    order.set(matrix.order)
}

#[sparse(
    hip = "DnMatGetValues",
    const_hip = "ConstDnMatGetValues",
    roc = "dnmat_get_values",
    const_roc = "const_dnmat_get_values"
)]
fn get_matrix_values(descr: Id<DnMat>, values: Out<Ptr>) -> Outcome {
    let matrix = descr.get()?;
    Ok(values.set(Ptr(matrix.values.address))?)
}

#[sparse(hip = "DnMatSetValues", roc = "dnmat_set_values")]
fn set_matrix_values(descr: Id<DnMat>, values: Output<Void>) -> Outcome {
    require_pointers(&[values])?;
    descr.with(|matrix| matrix.values.address = values.address)
}

#[sparse(hip = "DestroyDnMat", roc = "destroy_dnmat_descr")]
fn destroy_matrix(descr: ConstId<DnMat>) -> Outcome {
    destroy_either(descr.0)
}

#[sparse(hip = "DnMatGetStridedBatch", roc = "dnmat_get_strided_batch")]
fn get_batch(descr: ConstId<DnMat>, count: Out<i32>, stride: Out<i64>) -> Outcome {
    let matrix = descr.get()?;
    require_none_null(&[count.is_null(), stride.is_null()])?;
    count.set(matrix.batch_count as i32)?;
    Ok(stride.set(matrix.batch_stride)?)
}

#[sparse(hip = "DnMatSetStridedBatch", roc = "dnmat_set_strided_batch")]
fn set_batch(descr: Id<DnMat>, count: Int, stride: i64) -> Outcome {
    let matrix = descr.get()?;
    let lines = if matrix.order == Order::Row { matrix.rows } else { matrix.columns };
    let least_stride = if count > 1 { lines.saturating_mul(matrix.leading_dimension) } else { 0 };
    require(count > 0 && stride >= least_stride, Failure::InvalidValue)?;
    descr.with(|changed| *changed = DnMat { batch_count: count, batch_stride: stride, ..matrix })
}

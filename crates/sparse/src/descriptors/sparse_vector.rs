//! The descriptor of a sparse vector.

use super::{index_type, require_none_null};
use crate::prelude::*;

#[derive(Clone, Copy, Debug)]
pub struct SpVec {
    pub size: i64,
    pub count: i64,
    pub indices: Array,
    pub values: Array,
    pub base: Base,
}

crate::object!(SpVec);

#[sparse(
    hip = "CreateSpVec",
    const_hip = "CreateConstSpVec",
    roc = "create_spvec_descr",
    const_roc = "create_const_spvec_descr"
)]
fn create(
    descr: Out<Id<SpVec>>,
    size: i64,
    count: i64,
    indices: Output<Void>,
    values: Output<Void>,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require((0..=size).contains(&count), Failure::InvalidSize)?;
    require_arrays(count, &[indices, values])?;
    Id::create(descr, SpVec { size, count, indices: indices.of(index_type), values: values.of(datatype), base })
}

#[sparse(hip = "SpVecGet", const_hip = "ConstSpVecGet", roc = "spvec_get", const_roc = "const_spvec_get")]
fn get(
    descr: Id<SpVec>,
    size: Out<i64>,
    count: Out<i64>,
    indices: Out<Ptr>,
    values: Out<Ptr>,
    indices_type: Answer<IndexType>,
    base: Answer<Base>,
    datatype: Answer<Datatype>,
) -> Outcome {
    let vector = descr.get()?;
    require_none_null(&[
        size.is_null(),
        count.is_null(),
        indices.is_null(),
        values.is_null(),
        indices_type.is_null(),
        base.is_null(),
        datatype.is_null(),
    ])?;
    size.set(vector.size)?;
    count.set(vector.count)?;
    indices.set(Ptr(vector.indices.address))?;
    values.set(Ptr(vector.values.address))?;
    indices_type.set(index_type(vector.indices))?;
    base.set(vector.base)?;
    datatype.set(vector.values.element)
}

#[sparse(hip = "SpVecGetIndexBase", roc = "spvec_get_index_base")]
fn get_base(descr: ConstId<SpVec>, base: Answer<Base>) -> Outcome {
    let vector = descr.get()?;
    base.set(vector.base)
}

#[sparse(
    hip = "SpVecGetValues",
    const_hip = "ConstSpVecGetValues",
    roc = "spvec_get_values",
    const_roc = "const_spvec_get_values"
)]
fn get_values(descr: Id<SpVec>, values: Out<Ptr>) -> Outcome {
    let vector = descr.get()?;
    Ok(values.set(Ptr(vector.values.address))?)
}

#[sparse(hip = "SpVecSetValues", roc = "spvec_set_values")]
fn set_values(descr: Id<SpVec>, values: Output<Void>) -> Outcome {
    require_pointers(&[values])?;
    descr.with(|vector| vector.values.address = values.address)
}

#[sparse(hip = "DestroySpVec", roc = "destroy_spvec_descr")]
fn destroy(descr: ConstId<SpVec>) -> Outcome {
    descr.destroy()
}

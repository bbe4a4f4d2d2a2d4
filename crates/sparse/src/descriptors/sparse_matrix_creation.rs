//! The functions that make a sparse matrix's descriptor, one for each format.

use crate::prelude::*;

/// There are no more entries than places.
fn require_shape(rows: i64, columns: i64, count: i64) -> Outcome {
    require_sizes(&[rows, columns, count])?;
    require(count <= rows.saturating_mul(columns), Failure::InvalidSize)
}

/// hipSPARSE lets the offsets be null while there are no entries, as for a product's result.
fn compressed(library: Library, format: Format, sizes: [i64; 3], arrays: [Array; 3], base: Base) -> Outcome<SpMat> {
    let [rows, columns, count] = sizes;
    let [offsets, indices, values] = arrays;
    require_shape(rows, columns, count)?;
    let lines = if format == Format::Csc { columns } else { rows };
    require_arrays(if library == Library::Hip { count } else { lines }, &[offsets])?;
    require_arrays(count, &[indices, values])?;
    Ok(SpMat::new(format, sizes, arrays, base))
}

#[sparse(
    hip = "CreateCoo",
    const_hip = "CreateConstCoo",
    roc = "create_coo_descr",
    const_roc = "create_const_coo_descr"
)]
fn create_coo(
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    row_indices: Output<Void>,
    column_indices: Output<Void>,
    values: Output<Void>,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require_shape(rows, columns, count)?;
    let arrays = [row_indices.of(index_type), column_indices.of(index_type), values.of(datatype)];
    require_arrays(count, &arrays)?;
    Id::create(descr, SpMat::new(Format::Coo, [rows, columns, count], arrays, base))
}

#[sparse(hip = "CreateCooAoS", roc = "create_coo_aos_descr")]
fn create_coo_aos(
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    pairs: Output<Void>,
    values: Output<Void>,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require_shape(rows, columns, count)?;
    let arrays = [pairs.of(index_type), pairs.of(index_type), values.of(datatype)];
    require_arrays(count, &arrays)?;
    Id::create(descr, SpMat::new(Format::CooAos, [rows, columns, count], arrays, base))
}

#[sparse(
    hip = "CreateCsr",
    const_hip = "CreateConstCsr",
    roc = "create_csr_descr",
    const_roc = "create_const_csr_descr"
)]
fn create_csr(
    library: Library,
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    offsets: Output<Void>,
    indices: Output<Void>,
    values: Output<Void>,
    offset_type: IndexType,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    let arrays = [offsets.of(offset_type), indices.of(index_type), values.of(datatype)];
    Id::create(descr, compressed(library, Format::Csr, [rows, columns, count], arrays, base)?)
}

#[sparse(
    hip = "CreateCsc",
    const_hip = "CreateConstCsc",
    roc = "create_csc_descr",
    const_roc = "create_const_csc_descr"
)]
fn create_csc(
    library: Library,
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    offsets: Output<Void>,
    indices: Output<Void>,
    values: Output<Void>,
    offset_type: IndexType,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    let arrays = [offsets.of(offset_type), indices.of(index_type), values.of(datatype)];
    Id::create(descr, compressed(library, Format::Csc, [rows, columns, count], arrays, base)?)
}

#[sparse(roc = "create_bsr_descr")]
fn create_bsr(
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    direction: Direction,
    block_size: i64,
    offsets: Output<Void>,
    indices: Output<Void>,
    values: Output<Void>,
    offset_type: IndexType,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require(block_size > 0, Failure::InvalidSize)?;
    let arrays = [offsets.of(offset_type), indices.of(index_type), values.of(datatype)];
    let matrix = compressed(Library::Roc, Format::Bsr, [rows, columns, count], arrays, base)?;
    Id::create(descr, SpMat { direction, block_size, ..matrix })
}

#[sparse(roc = "create_ell_descr")]
fn create_ell(
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    indices: Output<Void>,
    values: Output<Void>,
    width: i64,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require_sizes(&[rows, columns, width])?;
    let count = rows.saturating_mul(width);
    require_arrays(count, &[indices, values])?;
    require(width <= columns, Failure::InvalidSize)?;
    let arrays = [Array::new(0, index_type.into()), indices.of(index_type), values.of(datatype)];
    Id::create(descr, SpMat { width, ..SpMat::new(Format::Ell, [rows, columns, count], arrays, base) })
}

#[sparse(
    hip = "CreateBlockedEll",
    const_hip = "CreateConstBlockedEll",
    roc = "create_bell_descr",
    const_roc = "create_const_bell_descr"
)]
fn create_blocked_ell(
    library: Library,
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    #[only_roc] direction: Direction,
    block_size: i64,
    width: i64,
    indices: Output<Void>,
    values: Output<Void>,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require_sizes(&[rows, columns])?;
    require(block_size > 0 && (0..=columns).contains(&width), Failure::InvalidSize)?;
    require_arrays(width, &[indices, values])?;
    let direction = if library == Library::Hip { Direction::Column } else { direction };
    let arrays = [Array::new(0, index_type.into()), indices.of(index_type), values.of(datatype)];
    let matrix = SpMat::new(Format::BlockedEll, [rows, columns, 0], arrays, base);
    Id::create(descr, SpMat { direction, block_size, width, ..matrix })
}

#[sparse(roc = "create_sell_descr", const_roc = "create_const_sell_descr")]
fn create_sliced_ell(
    descr: Out<Id<SpMat>>,
    rows: i64,
    columns: i64,
    count: i64,
    slice_size: i64,
    stored_count: i64,
    offsets: Output<Void>,
    indices: Output<Void>,
    values: Output<Void>,
    offset_type: IndexType,
    index_type: IndexType,
    base: Base,
    datatype: Datatype,
) -> Outcome {
    require(slice_size > 0 && stored_count >= count, Failure::InvalidSize)?;
    let arrays = [offsets.of(offset_type), indices.of(index_type), values.of(datatype)];
    let matrix = compressed(Library::Roc, Format::SlicedEll, [rows, columns, count], arrays, base)?;
    require_arrays(stored_count, &[indices, values])?;
    Id::create(descr, SpMat { block_size: slice_size, width: stored_count, ..matrix })
}

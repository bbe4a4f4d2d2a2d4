//! Between compressed rows and the ELL and hybrid formats.

use bytemuck::{Pod, Zeroable};

use super::checks::*;
use super::offsets::{count_rows, fetch_total, leave_empty, report_empty, report_total};
use super::{TOKEN_BYTES, Temporary, indices, wait_as_hipsparse_does};
use crate::prelude::*;

/// As in `kernels/conversion_hybrid.hip`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Hybrid {
    width: i64,
    padded_columns: Indices,
    padded_values: usize,
    /// It has the sizes of the whole matrix.
    overflow: Coo,
}

impl Hybrid {
    fn ell([rows, columns]: [i64; 2], width: i64, indices: Array, values: Array, base: Base) -> Self {
        let overflow = Coo::new([rows, columns, 0], ABSENT, ABSENT, ABSENT, base);
        Self { width, padded_columns: indices.indices(base), padded_values: values.address, overflow }
    }

    fn of(matrix: &Hyb, base: Base) -> Self {
        let Hyb { rows, columns, ell_width, coo_count, .. } = *matrix;
        let [row_indices, indices, values] =
            [&matrix.coo_rows, &matrix.coo_columns, &matrix.coo_values].map(DeviceMemory::array);
        let ell = Self::ell([rows, columns], ell_width, matrix.ell_columns.array(), matrix.ell_values.array(), base);
        Self { overflow: Coo::new([rows, columns, coo_count], row_indices, indices, values, base), ..ell }
    }

    fn count(&self, call: &Call, target: &Csr, total: Array) -> Outcome {
        count_rows(call, target, total, |lengths| launch(call, "count_hybrid", "indices", target, &[self, &lengths]))
    }
}

/// A thread has one of the matrix's rows.
fn launch(call: &Call, name: &str, variant: &str, matrix: &Csr, arguments: &[&dyn Argument]) -> Outcome {
    call.launch_each(Kernel { module: "sparse/conversion_hybrid", name, variant }, matrix.rows, arguments)
}

fn find_longest_row(call: &Call, matrix: &Csr, longest: Array) -> Outcome {
    call.zero(longest, 1)?;
    call.launch_each(indices::kernel("longest_row"), matrix.rows, &[matrix, &longest.address])
}

#[sparse(roc = "csr2ell_width")]
fn csr2ell_width(
    call: &Call,
    m: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    ell_descr: Id<MatDescr>,
    ell_width: Output<Int>,
) -> Outcome {
    require_sizes(&[m])?;
    let source = Csr::new([m, 0, UNCOUNTED], csr_row_ptr, ABSENT, ABSENT, general_base(csr_descr)?);
    require_offsets(&source)?;
    general_base(ell_descr)?;
    report_total(call, ell_width, |longest| find_longest_row(call, &source, longest))
}

#[sparse(roc = "?csr2ell")]
fn csr2ell(
    call: &Call,
    m: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_val: Output<T>,
    ell_col_ind: Output<Int>,
) -> Outcome {
    require_sizes(&[m, ell_width])?;
    if m == 0 || ell_width == 0 {
        return Ok(());
    }
    let source = Csr::new([m, 0, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, general_base(csr_descr)?);
    let target = Hybrid::ell([m, 0], ell_width, ell_col_ind, ell_val, general_base(ell_descr)?);
    require_pointers(&[csr_val, csr_row_ptr, csr_col_ind, ell_val, ell_col_ind])?;
    launch(call, "to_hybrid", csr_val.element.name(), &source, &[&source, &target, &Indices::default()])
}

#[sparse(roc = "ell2csr_nnz")]
fn ell2csr_nnz(
    call: &Call,
    m: Int,
    n: Int,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_col_ind: Input<Int>,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Output<Int>,
    csr_nnz: Output<Int>,
) -> Outcome {
    require_sizes(&[m, n])?;
    let source = Hybrid::ell([m, n], ell_width, ell_col_ind, ABSENT, general_base(ell_descr)?);
    require_sizes(&[ell_width])?;
    let target = Csr::new([m, n, UNCOUNTED], csr_row_ptr, ABSENT, ABSENT, general_base(csr_descr)?);
    require_arrays(m * ell_width, &[ell_col_ind])?;
    require_offsets(&target)?;
    if m == 0 || n == 0 || ell_width == 0 {
        return report_empty(call, m, target.offsets, csr_nnz);
    }
    report_total(call, csr_nnz, |total| source.count(call, &target, total))
}

#[sparse(roc = "?ell2csr")]
fn ell2csr(
    call: &Call,
    m: Int,
    n: Int,
    ell_descr: Id<MatDescr>,
    ell_width: Int,
    ell_val: Input<T>,
    ell_col_ind: Input<Int>,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome {
    require_sizes(&[m, n])?;
    let source = Hybrid::ell([m, n], ell_width, ell_col_ind, ell_val, general_base(ell_descr)?);
    require_sizes(&[ell_width])?;
    let target = Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, general_base(csr_descr)?);
    if m == 0 || n == 0 || ell_width == 0 {
        return Ok(());
    }
    require_pointers(&[ell_val, ell_col_ind, csr_val, csr_row_ptr, csr_col_ind])?;
    launch(call, "from_hybrid", ell_val.element.name(), &target, &[&source, &target])
}

#[sparse(hip = "?csr2hyb", roc = "?csr2hyb")]
fn csr2hyb(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    hyb: HybId,
    user_ell_width: Int,
    partition_type: Partition,
) -> Outcome {
    require_sizes(&[m, n])?;
    let base = general_base(descr)?;
    hyb.get()?;
    let element = csr_val.element;
    if m == 0 || n == 0 {
        return hyb.set(Hyb::new([m, n], partition_type, 0, 0, element)?);
    }
    require_pointers(&[csr_val, csr_col_ind, csr_row_ptr])?;
    let source = counted(call, &Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, base))?;
    let width = match partition_type {
        Partition::Auto => (source.count - 1) / m + 1,
        Partition::User => user_ell_width,
        Partition::Max => fetch_total(call, Datatype::I32, |longest| find_longest_row(call, &source, longest))?,
    };
    // rocSPARSE refuses a width that would make more than about half of the ELL part padding.
    require((0..=2 * (source.count - 1) / m + 1).contains(&width), Failure::InvalidValue)?;

    let overflow_offsets = Temporary::new(call, m + 1, Datatype::I32)?;
    let overflow = Csr::new([m, n, UNCOUNTED], overflow_offsets.array, ABSENT, ABSENT, Base::Zero);
    let count_overflow = |lengths| launch(call, "count_overflow", "indices", &source, &[&source, &width, &lengths]);
    let overflow_count = fetch_total(call, Datatype::I32, |total| count_rows(call, &overflow, total, count_overflow))?;

    let matrix = Hyb::new([m, n], partition_type, width, overflow_count, element)?;
    launch(call, "to_hybrid", element.name(), &source, &[&source, &Hybrid::of(&matrix, base), &overflow.offsets])?;
    hyb.set(matrix)
}

#[sparse(roc = "hyb2csr_buffer_size")]
fn hyb2csr_buffer_size(
    _call: &Call,
    descr: Id<MatDescr>,
    hyb: HybId,
    csr_row_ptr: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    general_base(descr)?;
    require_arrays(hyb.has_entries()?.into(), &[csr_row_ptr])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?hyb2csr", roc = "?hyb2csr")]
fn hyb2csr(
    call: &Call,
    descr: Id<MatDescr>,
    hyb: HybId,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
    #[only_roc] temp_buffer: Output<Void>,
) -> Outcome {
    let base = general_base(descr)?;
    let matrix = hyb.get()?;
    let target = Csr::new([matrix.rows, matrix.columns, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, base);
    if !hyb.has_entries()? {
        return leave_empty(call, target.rows, target.offsets);
    }
    require_pointers(&[csr_val, csr_row_ptr, csr_col_ind])?;
    require_arrays((call.library == Library::Roc).into(), &[temp_buffer])?;
    require(matrix.ell_values.array().element == csr_val.element, Failure::TypeMismatch)?;
    let source = Hybrid::of(&matrix, base);
    source.count(call, &target, ABSENT)?;
    launch(call, "from_hybrid", csr_val.element.name(), &target, &[&source, &target])?;
    wait_as_hipsparse_does(call)
}

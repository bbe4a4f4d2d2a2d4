//! Gives a product to the kernels, each of which describes its method.

use bytemuck::{Pod, Zeroable};

use super::pattern::{Factor, Padding, Stored, lanes_log};
use super::product::Product;
use crate::prelude::*;

pub fn run(call: &Call, product: &Product) -> Outcome {
    let Product { a, b, c, element, .. } = product;
    if a.is_transposed || a.pattern.is_coordinates() {
        return by_entries(call, product);
    }
    let is_plain = a.pattern.is_compressed() && !a.has_blocks() && a.mask.is_none() && !a.is_conjugated;
    let has_vectors = c.columns == 1 && c.row_stride == 1 && b.view.row_stride == 1 && !b.is_conjugated;
    let is_uniform = [a.values.element, b.element] == [*element; 2];
    if is_plain && has_vectors && is_uniform && a.pattern.columns <= i32::MAX.into() {
        return by_tiles(call, product);
    }
    by_rows(call, product)
}

fn by_rows(call: &Call, Product { a, b, c, element, alpha, beta }: &Product) -> Outcome {
    /// As in `kernels/product_rows.hip`.
    const COLUMNS: i64 = 4;
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable)]
    struct Plan {
        rows: i64,
        column_groups: i64,
        mask: Indices,
        lanes_log: i32,
        is_conjugated: i32,
        goes_along_rows: i64,
    }

    let (mask, listed_rows) = a.mask.unwrap_or((Indices::default(), a.pattern.rows));
    let column_groups = (c.columns - 1) / COLUMNS + 1;
    let goes_along_rows = column_groups > 1 && b.view.column_stride == 1;
    // Lanes share a row only where that makes them read neighbouring entries, and no padding can end it.
    let may_end_early = a.pattern.padding == Padding::OutsideColumns;
    let shares_rows = a.pattern.slice == 1 && !may_end_early && !(goes_along_rows && column_groups >= 8);
    let plan = Plan {
        rows: listed_rows * a.block.rows,
        column_groups,
        mask,
        lanes_log: if shares_rows { lanes_log(a.pattern.count / a.pattern.rows.max(1)) } else { 0 },
        is_conjugated: a.is_conjugated.into(),
        goes_along_rows: goes_along_rows.into(),
    };
    let items = plan.rows.saturating_mul(column_groups).saturating_mul(1 << plan.lanes_log);
    let kernel = Kernel { module: "sparse/product_rows", name: "by_rows", variant: element.name() };
    let values = Stored::from(a.values);
    call.launch_each(kernel, items, &[&plan, &a.pattern, &a.block, &values, &b.for_kernel(), c, alpha, beta])
}

fn by_entries(call: &Call, Product { a, b, c, element, alpha, beta }: &Product) -> Outcome {
    /// As in `kernels/product_entries.hip`.
    const SUM_BYTES: i64 = 24;
    /// Columns are taken in panels, whose sums fit in this much if one column's do.
    const PANEL_BYTES: i64 = 64 << 20;
    #[repr(C)]
    #[derive(Clone, Copy, Pod, Zeroable)]
    struct Plan {
        sums: usize,
        columns: i64,
        bits: i32,
        is_transposed: i32,
        is_conjugated: i32,
        skips_diagonal: i32,
    }

    let column_bytes = c.rows.saturating_mul(if element.is_complex() { 2 * SUM_BYTES } else { SUM_BYTES });
    let panel = (PANEL_BYTES / column_bytes).clamp(1, c.columns);
    let sums = call.stream.scratch((panel * column_bytes) as usize)?;
    let kernel = |name| Kernel { module: "sparse/product_entries", name, variant: element.name() };
    let places = if a.pattern.padding == Padding::OutsideColumns { a.pattern.rows } else { a.pattern.count };
    for first in (0..c.columns).step_by(panel as usize) {
        let plan = Plan {
            sums: sums.address(),
            columns: panel.min(c.columns - first),
            // A limb has room for a term from every entry.
            bits: (62 - a.pattern.count.ilog2() as i32).min(52),
            is_transposed: a.is_transposed.into(),
            is_conjugated: a.is_conjugated.into(),
            skips_diagonal: a.skips_diagonal.into(),
        };
        let from_first = |view: &Dense, element| Dense {
            values: Array::new(view.values, element).offset(first.wrapping_mul(view.column_stride)).address,
            ..*view
        };
        let factor = Factor { view: from_first(&b.view, b.element), ..*b }.for_kernel();
        call.zero(Array::new(plan.sums, Datatype::U8), plan.columns * column_bytes)?;
        for is_measuring in [1, 0] {
            let arguments: [&dyn Argument; 6] =
                [&plan, &a.pattern, &Stored::from(a.values), &factor, alpha, &is_measuring];
            call.launch_each(
                kernel("spread"),
                a.pattern.with_offsets(places.saturating_mul(plan.columns)),
                &arguments,
            )?;
        }
        call.launch_each(kernel("finish"), c.rows * plan.columns, &[&plan, &from_first(c, *element), alpha, beta])?;
    }
    Ok(())
}

fn by_tiles(call: &Call, Product { a, b, c, element, alpha, beta }: &Product) -> Outcome {
    /// This and the size of a block are as in `kernels/product_tiles.hip`.
    const TILE: i64 = 2048;
    const CARRY_LANES: i64 = 8;
    /// A multiprocessor gets through this many blocks, divided by the bytes of an element, in about two rounds. So few
    /// lose less by each finding its own rows than another launch would take.
    const RESIDENT_TILES: i64 = 64;

    let pattern = &a.pattern;
    let matrix = Csr {
        rows: pattern.rows,
        columns: pattern.columns,
        count: pattern.count,
        offsets: pattern.starts,
        indices: pattern.indices,
        values: a.values.address,
    };
    let tiles = (matrix.rows.saturating_add(matrix.count) - 1) / TILE + 1;
    let grid = i32::try_from(tiles).or(Err(Failure::InvalidSize))? as u32;

    let carries_bytes = (tiles as usize * element.bytes()).next_multiple_of(size_of::<i64>());
    let scratch =
        (tiles > 1).then(|| call.stream.scratch(carries_bytes + (grid as usize + 1) * size_of::<i64>())).transpose()?;
    let carries = scratch.as_ref().map_or(0, Scratch::address);
    let first_rows = scratch.as_ref().map_or(0, |scratch| scratch.address() + carries_bytes);

    let kernel = |name, variant| Kernel { module: "sparse/product_tiles", name, variant };
    let has_first_rows = tiles * element.bytes() as i64 > RESIDENT_TILES * i64::from(call.stream.multiprocessors());
    if has_first_rows {
        call.launch_each(kernel("find", "tiles"), tiles + 1, &[&matrix, &tiles, &first_rows])?;
    }
    let types = Name::of([element.name(), "_", matrix.indices.array().element.name()]);
    let arguments: [&dyn Argument; 8] =
        [&matrix, &b.view.values, &c.values, &first_rows, &carries, &i32::from(has_first_rows), alpha, beta];
    let threads = if element.bytes() == 4 { 128 } else { 256 };
    call.stream.launch(kernel("tiles", &types), [grid, 1, 1], [threads, 1, 1], &arguments)?;
    if tiles == 1 {
        return Ok(());
    }
    let arguments: [&dyn Argument; 6] = [&matrix, &c.values, &first_rows, &carries, &tiles, alpha];
    call.launch_each(kernel("add_carries", element.name()), tiles * CARRY_LANES, &arguments)
}

//! Runs every set of microkernels that this processor has. The HIP programs reach only the fastest.

use num_complex::Complex32;

use crate::microkernels::Microkernels;
use crate::number::Number;
use crate::product::TypedPlan;
use crate::storage::Storage;
use crate::*;

const ALPHA: Complex64 = Complex64::new(2.0, -1.0);
const BETA: Complex64 = Complex64::new(-3.0, 2.0);

/// They are small integers, so that every sum is exact.
fn numbers<T: Number>(count: usize, seed: u32) -> Vec<T> {
    let mut state = seed;
    let mut next = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(state >> 30) - 1.0
    };
    (0..count).map(|_| T::from_scalar(Complex64::new(next(), next()))).collect()
}

fn general<T>(values: &[T], rows: usize, columns: usize, is_transposed: bool) -> Factor {
    let [row_stride, column_stride] = if is_transposed { [columns, 1] } else { [1, rows] };
    let address = values.as_ptr() as usize;
    let structure = Structure::General;
    Factor { address, row_stride, column_stride, is_conjugated: is_transposed, structure, stored: Part::All }
}

fn product([rows, columns, depth]: [usize; 3], a: Factor, b: Factor, d: [usize; 2], part: Part) -> Product {
    Product {
        rows,
        columns,
        depth,
        alpha: ALPHA,
        a,
        b,
        beta: BETA,
        c: d,
        d,
        is_in_place: true,
        part,
        has_real_diagonal: false,
    }
}

fn plain_sum<T: Number>(a: &Factor, b: &Factor, row: usize, column: usize, depth: usize) -> T {
    // SAFETY: the tests' factors are alive, and large enough.
    let at = |of: &Factor, row, column| unsafe { of.element::<T>(row, column) }.conjugate_if(of.is_conjugated);
    (0..depth).fold(T::zero(), |sum, index| sum + at(a, row, index) * at(b, index, column))
}

fn check_product<T: Number>(kernels: Microkernels<T>, size: [usize; 3], a: Factor, b: Factor, part: Part) {
    let [rows, columns, depth] = size;
    let before = numbers::<T>(rows * columns, 3);
    let mut after = before.clone();
    let d = [after.as_mut_ptr() as usize, rows];
    let product = product(size, a, b, d, part);
    let plan = TypedPlan::new(&product, kernels, [Storage::NATIVE; 2], 1, 5);
    let mut partials = vec![T::zero(); plan.partial_bytes() / size_of::<T>()];
    let partials = partials.as_mut_ptr() as usize;
    // SAFETY: all of the memory is alive, and large enough.
    Workspace::with(plan.workspace_bytes(), &mut |workspace| unsafe {
        for piece in 0..plan.pieces() {
            plan.run(&product, piece, partials, workspace);
        }
        if plan.partial_bytes() > 0 {
            plan.add_up(&product, partials);
        }
    });
    for (index, (before, after)) in before.into_iter().zip(after).enumerate() {
        let [row, column] = [index % rows, index / rows];
        let sum = T::from_scalar(ALPHA) * plain_sum(&a, &b, row, column, depth) + T::from_scalar(BETA) * before;
        let expected = if part.rows(column, &(0..rows)).contains(&row) { sum } else { before };
        assert!(after == expected, "({row}, {column}) with {} lanes of {product:?}", kernels.lanes);
    }
}

fn check_products<T: Number>(kernels: Microkernels<T>) {
    for size @ [rows, columns, depth] in [[1, 1, 1], [37, 50, 9], [139, 53, 530], [300, 5, 140], [7, 7, 20_000]] {
        let left = numbers::<T>(rows * depth, 1);
        let right = numbers::<T>(depth * columns, 2);
        for [a_is_transposed, b_is_transposed] in [[false, false], [true, false], [false, true]] {
            let a = general(&left, rows, depth, a_is_transposed);
            let b = general(&right, depth, columns, b_is_transposed);
            check_product(kernels, size, a, b, Part::All);
            check_product(kernels, [columns.min(rows), columns.min(rows), depth], a, b, Part::Lower);
        }
    }
    let (order, other) = (530, 7);
    let values = numbers::<T>(order * order, 4);
    for structure in [Structure::Hermitian, Structure::UnitTriangular] {
        for stored in [Part::Upper, Part::Lower] {
            let plain = general(&values, order, order, false);
            let square = Factor { structure, stored, ..plain };
            check_product(kernels, [order, other, order], square, plain, Part::All);
            check_product(kernels, [other, order, order], plain, square, Part::All);
        }
    }
}

fn check_solves<T: Number>(kernels: Microkernels<T>) {
    let (unknowns, sides) = (23, 70);
    let values = numbers::<T>(unknowns * unknowns, 5);
    let solution = numbers::<T>(unknowns * sides, 6);
    for (stored, is_transposed) in [(Part::Upper, false), (Part::Lower, false), (Part::Lower, true)] {
        let a = general(&values, unknowns, unknowns, is_transposed);
        let a = Factor { structure: Structure::UnitTriangular, stored, ..a };
        let x = Factor { is_conjugated: false, ..general(&solution, unknowns, sides, is_transposed) };
        let mut b = solution.clone();
        for (row, column) in (0..unknowns).flat_map(|row| (0..sides).map(move |column| (row, column))) {
            b[row * x.row_stride + column * x.column_stride] = plain_sum(&a, &x, row, column, unknowns);
        }
        let layout = [b.as_mut_ptr() as usize, x.row_stride, x.column_stride];
        let alpha = Complex64::ONE;
        let solve = Solve { precision: Precision::F32, unknowns, right_hand_sides: sides, alpha, a, b: layout };
        Workspace::with(solve.workspace_bytes(), &mut |workspace| {
            for piece in 0..sides.div_ceil(kernels.rows) {
                // SAFETY: the matrices are alive, and large enough.
                unsafe { solve.run_with(&kernels, piece, workspace) };
            }
        });
        assert!(b == solution, "{} lanes of {solve:?}", kernels.lanes);
    }
}

fn check<T: Number>() {
    for kernels in Microkernels::<T>::available() {
        check_products(kernels);
        check_solves(kernels);
    }
}

#[test]
fn every_set_of_microkernels_gives_exact_results() {
    check::<f32>();
    check::<f64>();
    check::<Complex32>();
    check::<Complex64>();
}

#[test]
fn every_plan_fits_the_workspace_and_occupies_many_threads() {
    let sizes = [1, 5, 16, 100, 1000, 4096, 100_000];
    for precision in [Precision::F32, Precision::F16, Precision::I8ToI32, Precision::C64] {
        for index in 0..sizes.len().pow(3) * 2 {
            let [rows, columns, depth] = [2, 14, 98].map(|period| sizes[index / period % sizes.len()]);
            let a = general::<u8>(&[], rows, depth, index % 2 == 1);
            let b = general::<u8>(&[], depth, columns, false);
            let product = product([rows, columns, depth], a, b, [0, rows], Part::All);
            let plan = product.plan(precision, 1, 64);
            Workspace::with(usize::MAX, &mut |workspace| _ = workspace.divide::<u8, 1>([plan.workspace_bytes()]));
            assert!(rows * columns * depth < 1_000_000_000 || plan.pieces() >= 32, "{precision:?} {product:?}");
        }
    }
}

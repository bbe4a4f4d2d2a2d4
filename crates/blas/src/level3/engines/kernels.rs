//! The library's own kernels, which run on any device. `kernels/level3.h` has their side of these arguments.

use bytemuck::NoUninit;

use crate::level3::coefficient::Coefficient;
use crate::level3::matrix::{Batch, Factor};
use crate::level3::precision::Precision;
use crate::level3::product::Product;
use crate::level3::solve::Solve;
use crate::prelude::*;

/// What one block of `kernels/trsm.hip` solves.
pub const MAX_UNKNOWNS: Int = 32;
const SIDES_PER_BLOCK: Int = 8;

const BLOCK_THREADS: u32 = 256;
/// Kernels loop over the rest.
const MAX_BLOCKS: Int = 1 << 22;
const SMALL_TILE: Int = 32;
/// These are `SQUARE` and `ROUNDS` in `kernels/matrices.hip`.
const SQUARE_PASS_SIDE: u32 = 32;
const PASS_ROUNDS: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct BatchArgument {
    layout: Layout,
    leading_dimension: Int,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
pub struct FactorArgument {
    batch: BatchArgument,
    is_transposed: u32,
    is_conjugated: u32,
    structure: u32,
    stored: u32,
}

#[repr(C)]
#[derive(Clone, Copy, NoUninit)]
struct ProductArgument {
    sizes: [Int; 4],
    alpha: Coefficient,
    beta: Coefficient,
    a: FactorArgument,
    transposed_b: FactorArgument,
    c: BatchArgument,
    d: BatchArgument,
    part: u32,
    has_real_diagonal: u32,
}

impl From<Batch> for BatchArgument {
    fn from(batch: Batch) -> Self {
        Self { layout: batch.layout(), leading_dimension: batch.leading_dimension }
    }
}

impl From<Factor> for FactorArgument {
    fn from(factor: Factor) -> Self {
        Self {
            batch: factor.batch.into(),
            is_transposed: factor.is_transposed.into(),
            is_conjugated: factor.is_conjugated.into(),
            structure: factor.structure as u32,
            stored: factor.stored as u32,
        }
    }
}

/// How many tiles of this size cover a batch of matrices.
fn tiles([m, n]: [Int; 2], [tile_rows, tile_columns]: [Int; 2], count: BatchCount) -> Int {
    ((m - 1) / tile_rows + 1).saturating_mul((n - 1) / tile_columns + 1).saturating_mul(count)
}

/// Every level 3 kernel has a block for each tile.
fn launch(stream: &Stream, kernel: Kernel, tiles: Int, width: u32, arguments: &[&dyn Argument]) -> Outcome {
    Ok(stream.launch(kernel, [tiles.min(MAX_BLOCKS) as u32, 1, 1], [width, BLOCK_THREADS / width, 1], arguments)?)
}

/// One pass of a kernel in `kernels/matrices.hip` over a batch.
pub struct Pass {
    pub name: &'static str,
    pub variant: &'static str,
    pub size: [Int; 2],
    pub count: BatchCount,
    pub transposes: bool,
}

impl Pass {
    /// Tall tiles suit the memory. Square ones suit a transposition, and short columns.
    pub fn launch(&self, stream: &Stream, arguments: &[&dyn Argument]) -> Outcome {
        let Self { name, variant, size, count, transposes } = *self;
        let width = if transposes || size[0] < Int::from(BLOCK_THREADS) { SQUARE_PASS_SIDE } else { BLOCK_THREADS };
        let tile = [width, BLOCK_THREADS / width * PASS_ROUNDS].map(Int::from);
        launch(stream, Kernel { module: "blas/matrices", name, variant }, tiles(size, tile, count), width, arguments)
    }
}

/// The module of a precision's products, how their names end, and the side of their large tiles.
fn product_kernels(precision: Precision) -> (&'static str, &'static str, Int) {
    match precision {
        Precision::F32 => ("blas/gemm_f32", "f32", 128),
        Precision::F64 => ("blas/gemm_f64", "f64", 64),
        Precision::C32 => ("blas/gemm_complex", "c32", 64),
        Precision::C64 => ("blas/gemm_complex", "c64", 64),
        Precision::F16 => ("blas/gemm_f16", "f16", 128),
        Precision::F16ToF32 => ("blas/gemm_f16", "f16_to_f32", 128),
        Precision::Bf16 => ("blas/gemm_bf16", "bf16", 128),
        Precision::Bf16ToF32 => ("blas/gemm_bf16", "bf16_to_f32", 128),
        Precision::I8ToI32 => ("blas/gemm_widening", "i8_to_i32", 128),
        Precision::F32ToF64 => ("blas/gemm_widening", "f32_to_f64", 64),
        Precision::F32ViaF64 => ("blas/gemm_widening", "f32_via_f64", 64),
    }
}

pub fn multiply(stream: &Stream, product: &Product) -> Outcome {
    launch_product(stream, product, product_kernels(product.precision))
}

/// Large tiles are quicker, if the matrices fill them and there are enough to keep the device busy.
pub fn launch_product(stream: &Stream, product: &Product, (module, variant, large): (&str, &str, Int)) -> Outcome {
    let Product { m, n, k, count, alpha, beta, .. } = *product;
    let large_tiles = tiles([m, n], [large; 2], count);
    let is_large = m.min(n) > large / 2 && large_tiles >= Int::from(stream.multiprocessors()) / 3;
    let (name, tiles) =
        if is_large { ("gemm_large", large_tiles) } else { ("gemm_small", tiles([m, n], [SMALL_TILE; 2], count)) };
    let argument = ProductArgument {
        sizes: [m, n, k, count],
        alpha,
        beta,
        a: product.a.into(),
        transposed_b: product.b.transposed().into(),
        c: product.c.into(),
        d: product.d.into(),
        part: product.part as u32,
        has_real_diagonal: product.has_real_diagonal.into(),
    };
    launch(stream, Kernel { module, name, variant }, tiles, BLOCK_THREADS, &[&argument])
}

pub fn solve(stream: &Stream, solve: &Solve) -> Outcome {
    let size = [solve.unknowns(), solve.right_hand_sides()];
    let a = FactorArgument::from(solve.triangle_on_left());
    let b = FactorArgument::from(Factor { is_transposed: !solve.is_left, ..solve.b.into() });
    let kernel = Kernel { module: "blas/trsm", name: "trsm", variant: product_kernels(solve.precision).1 };
    let tiles = tiles(size, [MAX_UNKNOWNS, SIDES_PER_BLOCK], solve.count);
    launch(stream, kernel, tiles, BLOCK_THREADS, &[&size[0], &size[1], &solve.count, &solve.alpha, &a, &b])
}

//! A product, and the plan that cuts it into pieces.

use std::sync::Arc;

use num_complex::Complex32;

use crate::blocks::{Summer, Tile, room_needed};
use crate::microkernels::{Microkernels, Target};
use crate::number::Number;
use crate::result::store;
use crate::small::SmallPlan;
use crate::storage::Storage;
use crate::tiling::{Tiling, Workload};
use crate::{Complex64, Factor, Part, Precision, Workspace};

/// `D = alpha A B + beta C`, on a part of `D`. It reads no `A` or `B` if `alpha` is zero, and no `C` if `beta` is.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    /// Neither is zero.
    pub rows: usize,
    pub columns: usize,
    pub depth: usize,
    pub alpha: Complex64,
    pub a: Factor,
    pub b: Factor,
    pub beta: Complex64,
    /// Their addresses and leading dimensions.
    pub c: [usize; 2],
    pub d: [usize; 2],
    /// Whether `C` is known to be `D`.
    pub is_in_place: bool,
    pub part: Part,
    /// Whether the imaginary parts on the diagonal are taken to be zero, and set to zero.
    pub has_real_diagonal: bool,
}

/// It serves a batch of products that differ only in their scalars and addresses.
pub trait Plan: Send + Sync {
    /// How many each product has.
    fn pieces(&self) -> usize;

    fn workspace_bytes(&self) -> usize;

    /// If this is not zero, each product needs so many bytes for partial sums, and [`Plan::add_up`] after its pieces.
    fn partial_bytes(&self) -> usize {
        0
    }

    /// # Safety
    /// The product has the shape that was planned. Its matrices are valid, as far as its scalars call for them, and so
    /// is the address of its partial sums.
    unsafe fn run(&self, product: &Product, piece: usize, partials: usize, workspace: &mut Workspace);

    /// # Safety
    /// As for [`Plan::run`].
    unsafe fn add_up(&self, _product: &Product, _partials: usize) {}
}

impl Product {
    /// The product's scalars and addresses do not count here.
    pub fn plan(&self, precision: Precision, batch: usize, threads: usize) -> Arc<dyn Plan> {
        fn typed<T: Number>(shape: (&Product, usize, usize), input: Storage<T>, output: Storage<T>) -> Arc<dyn Plan> {
            let (product, batch, threads) = shape;
            if input.is_native && SmallPlan::<T>::suits(product) {
                return Arc::new(SmallPlan::<T>::new(product));
            }
            Arc::new(TypedPlan::new(product, Microkernels::best(), [input, output], batch, threads))
        }
        let shape = (self, batch, threads);
        match precision {
            Precision::F32 => typed::<f32>(shape, Storage::NATIVE, Storage::NATIVE),
            Precision::F64 => typed::<f64>(shape, Storage::NATIVE, Storage::NATIVE),
            Precision::C32 => typed::<Complex32>(shape, Storage::NATIVE, Storage::NATIVE),
            Precision::C64 => typed::<Complex64>(shape, Storage::NATIVE, Storage::NATIVE),
            Precision::F16 => typed(shape, Storage::F16, Storage::F16),
            Precision::F16ToF32 => typed(shape, Storage::F16, Storage::NATIVE),
            Precision::Bf16 => typed(shape, Storage::BF16, Storage::BF16),
            Precision::Bf16ToF32 => typed(shape, Storage::BF16, Storage::NATIVE),
            Precision::I8ToI32 => typed(shape, Storage::I8, Storage::I32),
            Precision::F32ToF64 => typed(shape, Storage::F32, Storage::NATIVE),
            Precision::F32ViaF64 => typed(shape, Storage::F32, Storage::F32),
        }
    }

    /// The whole result, for kernels to add to.
    pub(crate) fn target<T: Number>(&self) -> Target<T> {
        let [start, column_stride] = self.d;
        Target {
            start: start as *mut T,
            column_stride,
            alpha: T::from_scalar(self.alpha),
            beta: T::from_scalar(self.beta),
        }
    }

    pub(crate) fn has_terms(&self) -> bool {
        self.depth > 0 && self.alpha != Complex64::ZERO
    }

    pub(crate) fn changes_nothing(&self) -> bool {
        !self.has_terms() && self.beta == Complex64::ONE && self.is_in_place
    }
}

pub(crate) struct TypedPlan<T: Number> {
    kernels: Microkernels<T>,
    input: Storage<T>,
    output: Storage<T>,
    tiling: Tiling,
    row_tiles: usize,
    column_tiles: usize,
    slices: usize,
    partial_length: usize,
    /// Whether kernels may add to the result itself, where a tile is all within its part.
    is_direct: bool,
    /// What [`Summer`] needs, and then a tile's sums.
    room: [usize; 4],
}

impl<T: Number> TypedPlan<T> {
    pub fn new(
        product: &Product,
        kernels: Microkernels<T>,
        [input, output]: [Storage<T>; 2],
        batch: usize,
        threads: usize,
    ) -> Self {
        let is_direct = output.is_native && product.is_in_place;
        let is_buffered = !is_direct || product.part != Part::All;
        let tiling = Workload { product, kernels: &kernels, input: &input, is_buffered, batch, threads }.tiling();
        let slices = product.depth.div_ceil(tiling.slice_depth).max(1);
        let [a_room, b_room, stage] = room_needed(&kernels, &tiling);
        Self {
            kernels,
            input,
            output,
            tiling,
            row_tiles: product.rows.div_ceil(tiling.rows),
            column_tiles: product.columns.div_ceil(tiling.columns),
            slices,
            partial_length: if slices > 1 { product.rows * product.columns } else { 0 },
            is_direct,
            room: [a_room, b_room, stage, if is_buffered { tiling.rows * tiling.columns } else { 0 }],
        }
    }

    /// Returns its slice too. Neighbouring pieces share their rows of the left factor, which is the one that threads
    /// wait for.
    fn tile(&self, product: &Product, piece: usize) -> (Tile, usize) {
        let nth = |index: usize, size: usize, total: usize| index * size..total.min((index + 1) * size);
        let strip = piece / self.column_tiles;
        let slice = strip / self.row_tiles;
        let tile = Tile {
            rows: nth(strip % self.row_tiles, self.tiling.rows, product.rows),
            columns: nth(piece % self.column_tiles, self.tiling.columns, product.columns),
            depth: nth(slice, self.tiling.slice_depth, product.depth),
        };
        (tile, slice)
    }
}

impl<T: Number> Plan for TypedPlan<T> {
    fn pieces(&self) -> usize {
        self.row_tiles.saturating_mul(self.column_tiles).saturating_mul(self.slices)
    }

    fn workspace_bytes(&self) -> usize {
        Workspace::bytes_for::<T>(&self.room)
    }

    fn partial_bytes(&self) -> usize {
        self.slices * self.partial_length * size_of::<T>()
    }

    unsafe fn run(&self, product: &Product, piece: usize, partials: usize, workspace: &mut Workspace) {
        let (tile, slice) = self.tile(product, piece);
        let Tile { rows, columns, .. } = tile.clone();
        let part = product.part;
        if product.changes_nothing() || !part.touches(&rows, &columns) {
            return;
        }
        if !product.has_terms() {
            if self.slices == 1 {
                // SAFETY: as the caller promises.
                unsafe { store(product, &self.output, [rows, columns], std::iter::empty(), 0) };
            }
            return;
        }
        let [a_room, b_room, stage, sums] = workspace.divide(self.room);
        let Self { kernels, input, tiling, .. } = self;
        let summer =
            Summer { kernels, input, tiling, a: &product.a, b: &product.b.transposed(), part, a_room, b_room, stage };
        let alpha = T::from_scalar(product.alpha);
        let fresh = |start, column_stride| Target { start, column_stride, alpha, beta: T::zero() };
        let crosses_diagonal = part != Part::All && part.transposed().touches(&rows, &columns);
        // SAFETY: as the caller promises, and the workspace has the room that was planned.
        unsafe {
            if self.slices > 1 {
                let partial = (partials as *mut T).add(slice * self.partial_length);
                summer.sum(&tile, fresh(partial, product.rows).at(rows.start, columns.start));
            } else if self.is_direct && !crosses_diagonal {
                summer.sum(&tile, product.target().at(rows.start, columns.start));
            } else {
                let stride = rows.len();
                summer.sum(&tile, fresh(sums, stride));
                store(product, &self.output, [rows, columns], std::iter::once(sums.cast_const()), stride);
            }
        }
    }

    unsafe fn add_up(&self, product: &Product, partials: usize) {
        if product.changes_nothing() {
            return;
        }
        let slices = if product.has_terms() { self.slices } else { 0 };
        let layers = (0..slices).map(|slice| (partials as *const T).wrapping_add(slice * self.partial_length));
        // SAFETY: as the caller promises.
        unsafe { store(product, &self.output, [0..product.rows, 0..product.columns], layers, product.rows) };
    }
}

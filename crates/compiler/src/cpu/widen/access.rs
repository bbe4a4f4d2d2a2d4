//! Loads and stores: one scalar, a vector for each row, or a gather, as the address's shape allows.

use super::Widener;
use crate::analysis::Shape;
use crate::cpu::context::{Context, is_block_local};
use crate::llvm::{Ordering, Place, Type, Value};

/// A row whose lanes are at most this many elements apart is reached as one span.
const MAX_SPACING: i64 = 4;

/// Where a row's lanes lie in a span of elements.
#[derive(Clone, Copy)]
struct Span {
    /// In elements. Negative if the lanes run downwards.
    spacing: i64,
    lanes: u32,
}

impl Span {
    fn length(self) -> u32 {
        (self.lanes - 1) * self.spacing.unsigned_abs() as u32 + 1
    }

    /// The element that a lane touches.
    fn place(self, lane: u32) -> u32 {
        (if self.spacing < 0 { self.lanes - 1 - lane } else { lane }) * self.spacing.unsigned_abs() as u32
    }

    /// For each element, up to a whole vector, the lane that touches it, else the first lane past the end.
    fn owners(self) -> impl Iterator<Item = u32> {
        (0..self.length().next_power_of_two())
            .map(move |e| (0..self.lanes).find(|&l| self.place(l) == e).unwrap_or(self.lanes))
    }
}

impl Widener<'_> {
    /// The bytes from one lane's address to the next along a row.
    fn address_stride(&self, address: Value) -> Option<i64> {
        let shape = self.shape(address);
        let may_wrap =
            matches!(shape, Shape::Wrapping { .. }) && self.geometry.huge_allocations && !is_block_local(address);
        shape.stride().filter(|_| !may_wrap)
    }

    /// The size of a type that vectors hold just as arrays do.
    fn element_bytes(&self, ty: Type) -> Option<i64> {
        Some(self.layout.size(ty) as i64).filter(|&bytes| bytes <= 8 && self.layout.bits(ty) as i64 == bytes * 8)
    }

    fn span(&self, address: Value, bytes: i64) -> Option<Span> {
        let stride = self.address_stride(address).filter(|stride| stride % bytes == 0)?;
        let spacing = Some(stride / bytes).filter(|spacing| (1..=MAX_SPACING).contains(&spacing.saturating_abs()))?;
        Some(Span { spacing, lanes: self.lanes.row_length })
    }

    fn row_mask(&self, row: u32) -> Option<Value> {
        self.mask.map(|mask| self.row(mask, row))
    }

    /// The address of a row's first lane, as its active lanes see it.
    fn row_address(&mut self, address: Value, row: u32) -> Value {
        let shape = self.shape(address);
        if shape.is_exact() {
            return self.base(address, row);
        }
        let active = self.builder.urem(self.first_lane(self.row_mask(row)), Value::i32(self.lanes.row_length));
        let there = self.in_lane(address, row, active);
        self.advance(self.freeze(there), active, shape.stride().unwrap_or(0).wrapping_neg())
    }

    fn span_address(&mut self, address: Value, row: u32, span: Span, bytes: i64) -> Value {
        let first = self.row_address(address, row);
        self.advance(first, Value::i32(span.place(0)), -bytes)
    }

    fn span_mask(&self, row: u32, span: Span) -> Value {
        let mask = self.row(self.mask_vector(self.mask), row);
        self.builder.shuffle(mask, mask.ty().zero(), span.owners())
    }

    /// Masked intrinsics cannot be volatile, so this keeps LLVM from moving or merging them.
    fn keep_in_place(&self, access: Value) {
        if access.is_volatile() {
            self.builder.fence(Ordering::LLVMAtomicOrderingSequentiallyConsistent, "singlethread");
        }
    }

    pub(super) fn load(&mut self, load: Value) -> Value {
        let (builder, address, ty) = (self.builder, load.operand(0), load.ty());
        if self.shape(address).is_flat() {
            let row_value = |this: &mut Self, row| this.load_for_row(load, row);
            if self.shape(load).is_exact() {
                return self.hold_rows(load, row_value);
            }
            let rows: Vec<Value> = (0..self.lanes.rows()).map(|row| row_value(self, row)).collect();
            return self.spread_rows(&rows);
        }
        let Some(bytes) = self.element_bytes(ty).filter(|_| !load.is_atomic()) else { return self.replicate(load) };
        self.keep_in_place(load);
        if self.address_stride(address) == Some(0) {
            let rows: Vec<Value> = (0..self.lanes.rows()).map(|row| self.load_for_row(load, row)).collect();
            self.spread_rows(&rows)
        } else if let Some(span) = self.span(address, bytes).filter(|_| self.mask.is_none() || self.masks_well(bytes)) {
            let rows = (0..self.lanes.rows()).map(|row| self.load_span(load, row, span, bytes)).collect();
            self.concatenate(rows)
        } else if let Some(stride) = self.address_stride(address).filter(|_| self.mask.is_none()) {
            let firsts: Vec<Value> = (0..self.lanes.rows()).map(|row| self.row_address(address, row)).collect();
            let lanes = firsts.iter().flat_map(|&first| (0..self.lanes.row_length).map(move |lane| (first, lane)));
            let values = lanes.map(|(first, lane)| self.copy(load, &[self.advance(first, Value::i32(lane), stride)]));
            builder.compose(ty.vector(self.lanes.width), &values.collect::<Vec<_>>())
        } else if self.mask.is_none() || (self.processor.has_gather && bytes >= 4) {
            let (addresses, ty) = (self.vector(address), ty.vector(self.lanes.width));
            builder.intrinsic(
                "llvm.masked.gather",
                &[ty, addresses.ty()],
                &[addresses, self.mask_vector(self.mask), ty.poison()],
            )
        } else {
            self.replicate(load)
        }
    }

    /// Whether the processor has masked loads and stores of elements of this size.
    fn masks_well(&self, bytes: i64) -> bool {
        self.processor.has_scatter || (self.processor.has_gather && bytes >= 4)
    }

    /// One value for a whole row. A row with no active lane reads the launch, which is always there.
    fn load_for_row(&mut self, load: Value, row: u32) -> Value {
        let mut address = self.row_address(load.operand(0), row);
        if let Some(mask) =
            self.row_mask(row).filter(|_| self.lanes.rows() > 1 && !self.shape(load.operand(0)).is_uniform())
        {
            address = self.builder.select(self.any(mask), address, Context::Launch.parameter(self.function));
        }
        let copy = self.copy(load, &[address]);
        if load.is_atomic() { copy } else { copy.set_alignment(1) }
    }

    fn load_span(&mut self, load: Value, row: u32, span: Span, bytes: i64) -> Value {
        let (builder, start) = (self.builder, self.span_address(load.operand(0), row, span, bytes));
        if self.mask.is_some() {
            let mask = self.span_mask(row, span);
            let ty = load.ty().vector(mask.ty().member_count());
            let loaded = builder.intrinsic("llvm.masked.load", &[ty, start.ty()], &[start, mask, ty.poison()]);
            return builder.pick(loaded, (0..span.lanes).map(|lane| span.place(lane)));
        }
        // Gaps lie between elements that may be read, so they may be read too. Two halves that overlap cover the span
        // without reading past its end.
        let read = |length: u32, from: u32| {
            let loaded = builder.load(load.ty().vector(length), self.advance(start, Value::i32(from), bytes));
            loaded.set_alignment(1).copy_metadata("invariant.load", load)
        };
        if span.length().is_power_of_two() {
            return builder.pick(read(span.length(), 0), (0..span.lanes).map(|lane| span.place(lane)));
        }
        let half = span.length().next_power_of_two() / 2;
        let overlap = 2 * half - span.length();
        let places = (0..span.lanes)
            .map(|lane| span.place(lane))
            .map(|place| if place < half { place } else { place + overlap });
        builder.shuffle(read(half, 0), read(half, half - overlap), places)
    }

    pub(super) fn store(&mut self, store: Value) {
        let (builder, value, address) = (self.builder, store.operand(0), store.operand(1));
        if self.shape(address).is_uniform() {
            let value = if self.shape(value).is_uniform() {
                self.held(value)
            } else {
                builder.extract_lane(self.vector(value), self.last_lane())
            };
            let address = self.held(address);
            let copy = self.copy(store, &[value, address]);
            if !store.is_atomic() {
                copy.set_alignment(1);
            }
            return;
        }
        let Some(bytes) = self.element_bytes(value.ty()).filter(|_| !store.is_atomic()) else {
            self.replicate(store);
            return;
        };
        self.keep_in_place(store);
        let values = self.vector(value);
        let is_dense = |span: &Span| span.spacing.abs() == 1;
        let span = self.span(address, bytes).filter(|span| match self.mask {
            None => is_dense(span) || self.processor.has_scatter,
            Some(_) => self.masks_well(bytes) && (is_dense(span) || self.processor.has_scatter),
        });
        if let Some(span) = span {
            for row in 0..self.lanes.rows() {
                let (start, row_values) = (self.span_address(address, row, span, bytes), self.row(values, row));
                let spread = builder.pick(row_values, span.owners());
                if self.mask.is_none() && is_dense(&span) {
                    builder.store(spread, start).set_alignment(1);
                } else {
                    let stored = builder.intrinsic(
                        "llvm.masked.store",
                        &[spread.ty(), start.ty()],
                        &[spread, start, self.span_mask(row, span)],
                    );
                    stored.add_number_attribute(Place::Parameter(1), "align", 1);
                }
            }
        } else if let Some(stride) = self.address_stride(address).filter(|_| self.mask.is_none()) {
            for row in 0..self.lanes.rows() {
                let first = self.row_address(address, row);
                for lane in 0..self.lanes.row_length {
                    let value = builder.extract(values, row * self.lanes.row_length + lane);
                    self.copy(store, &[value, self.advance(first, Value::i32(lane), stride)]).set_alignment(1);
                }
            }
        } else if self.processor.has_scatter && bytes >= 4 {
            let addresses = self.vector(address);
            builder.intrinsic(
                "llvm.masked.scatter",
                &[values.ty(), addresses.ty()],
                &[values, addresses, self.mask_vector(self.mask)],
            );
        } else {
            self.replicate(store);
        }
        self.keep_in_place(store);
    }

    fn last_lane(&self) -> Value {
        let last = Value::i32(self.lanes.width - 1);
        let Some(bits) = self.mask.map(|mask| self.bits(mask)) else { return last };
        let above = self.builder.intrinsic("llvm.ctlz", &[bits.ty()], &[bits, Value::bool(true)]);
        self.builder.sub(last, self.builder.resize(above, Type::int(32)))
    }
}

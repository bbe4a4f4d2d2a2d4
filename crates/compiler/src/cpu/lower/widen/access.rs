//! Loads and stores: one scalar, a vector for each row, or a gather, as the address's shape allows.

use super::Widener;

use crate::analysis::{Shape, origins};
use crate::cpu::context::{Context, is_block_local};
use crate::cpu::tune::streaming::STREAMS;
use crate::llvm::{Opcode, Ordering, Type, Value};

/// A row whose lanes are at most this many elements apart is reached as one span.
pub const MAX_SPACING: i64 = 4;
const LINE_BYTES: usize = 64;

/// How the lanes of one row reach memory, given the address of its first lane.
#[derive(Clone, Copy)]
enum Pattern {
    /// All read the same value.
    Broadcast,
    Span(Span),
    /// One by one, this many bytes apart. Every lane is active.
    Spaced(i64),
}

/// Where a row's lanes lie in a span of elements.
#[derive(Clone, Copy)]
struct Span {
    /// In elements. Negative if the lanes run downwards.
    spacing: i64,
    element_bytes: i64,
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

    fn places(self) -> impl Iterator<Item = u32> {
        (0..self.lanes).map(move |lane| self.place(lane))
    }

    /// For each element, up to a whole vector, the lane that touches it, else the first lane past the end.
    fn owners(self) -> impl Iterator<Item = u32> {
        let owner =
            move |element| self.places().position(|place| place == element).map_or(self.lanes, |lane| lane as u32);
        (0..self.length().next_power_of_two()).map(owner)
    }
}

impl Widener<'_> {
    /// The bytes from one lane's address to the next along a row, where [`Self::test_rows`] holds.
    pub(super) fn address_stride(&self, address: Value) -> Option<i64> {
        self.shape(address).stride()
    }

    /// The size of a type that vectors hold just as arrays do.
    pub(super) fn element_bytes(&self, ty: Type) -> Option<i64> {
        Some(self.layout.size(ty) as i64).filter(|&bytes| bytes <= 8 && self.layout.bits(ty) as i64 == bytes * 8)
    }

    fn row_mask(&self, row: u32) -> Option<Value> {
        self.mask.map(|mask| self.row(mask, row))
    }

    /// A lane of the row that is active, if any is.
    pub(super) fn pivot(&self, row: u32) -> Value {
        self.builder.urem(self.first_lane(self.row_mask(row)), Value::i32(self.lanes.row_length))
    }

    /// The address of a row's first lane, as its active lanes see it.
    pub(super) fn row_address(&mut self, address: Value, row: u32) -> Value {
        let shape = self.shape(address);
        if shape.is_exact() {
            return self.base(address, row);
        }
        let pivot = self.pivot(row);
        let there = self.in_lane(address, row, pivot);
        self.advance(self.freeze(there), pivot, shape.stride().unwrap_or(0).wrapping_neg())
    }

    fn row_addresses(&mut self, address: Value) -> Vec<Value> {
        (0..self.lanes.rows()).map(|row| self.row_address(address, row)).collect()
    }

    fn pattern(&self, access: Value, stride: i64) -> Option<Pattern> {
        let is_load = access.is(Opcode::LLVMLoad);
        if stride == 0 && is_load {
            return Some(Pattern::Broadcast);
        }
        let element_bytes = self.element_bytes(access.accessed_type()).filter(|_| !access.is_atomic())?;
        let spacing = if stride % element_bytes == 0 { (stride / element_bytes).saturating_abs() } else { 0 };
        let has_masked_form = self.processor.has_scatter || (self.processor.has_gather && element_bytes >= 4);
        // A store with gaps is masked too, which is slow without mask registers.
        let blends = self.blends(access);
        let may_have_gaps = is_load || self.processor.has_scatter || blends;
        let fits = spacing == 1 || ((2..=MAX_SPACING).contains(&spacing) && may_have_gaps);
        if fits && (self.mask.is_none() || has_masked_form || blends) {
            return Some(Pattern::Span(Span {
                spacing: stride / element_bytes,
                element_bytes,
                lanes: self.lanes.row_length,
            }));
        }
        self.mask.is_none().then_some(Pattern::Spaced(stride))
    }

    /// Whether an access reads its whole span and, if a store, writes it back. Without mask registers that is far
    /// quicker, and a block's own memory allows it: only this host thread uses it, and it has margins.
    fn blends(&self, access: Value) -> bool {
        let is_on_stack = |origin: &Value| origin.is(Opcode::LLVMAlloca) && !self.has_frame;
        let has_margins = |address: Value| is_block_local(address) && !origins(address).iter().any(is_on_stack);
        !self.processor.has_scatter && access.address().is_some_and(has_margins)
    }

    /// Where a row may be read whatever its lanes do: a row with no active lane may have any address.
    fn readable(&self, start: Value, row: u32, spare: Context) -> Value {
        let Some(mask) = self.row_mask(row).filter(|_| self.lanes.rows() > 1) else { return start };
        self.builder.select(self.any(mask), start, spare.parameter(self.function))
    }

    /// A load or a store. Returns what is loaded.
    pub(super) fn access(&mut self, access: Value) -> Value {
        let is_load = access.is(Opcode::LLVMLoad);
        let address = access.operand((!is_load).into());
        if is_load && self.shape(access).is_exact() && !self.shape(address).is_flat() {
            return self.load_bases(access);
        }
        if is_load && self.shape(access).is_exact() {
            return self.hold_rows(access, |this, row| {
                let first = this.base(address, row);
                this.load_for_row(access, row, first)
            });
        }
        if !is_load && self.shape(address).is_uniform() {
            return self.store_once(access);
        }
        self.keep_in_place(access);
        let known = self.address_stride(address).and_then(|stride| self.pattern(access, stride));
        let result = if let Some(pattern) = known {
            let holds = self.test_rows(address);
            let loaded = self.unless_wrapped(holds, (&[access], 0), None, &|this| {
                let firsts = this.row_addresses(address);
                let result = this.by_rows(access, pattern, &firsts);
                Vec::from_iter(is_load.then_some(result))
            });
            loaded.first().copied().unwrap_or(access)
        } else {
            let quicker = self.within_pages(access, address).or_else(|| self.guessed(access, address));
            quicker.unwrap_or_else(|| self.scattered(access, address))
        };
        self.keep_in_place(access);
        result
    }

    /// Loads a value that is known to have a stride from a slot, in which only the active lanes are sure to have it.
    fn load_bases(&mut self, load: Value) -> Value {
        let shape = self.shape(load);
        self.hold_rows(load, |this, row| {
            // The rows of a slot follow each other, so a lane of any row can be reached from the first.
            let lane = if shape.is_uniform() { this.first_lane(this.mask) } else { this.pivot(row) };
            let address = this.in_lane(load.operand(0), row, lane);
            let there = this.scalar_access(load, &[address]);
            if shape.is_flat() { there } else { this.advance(there, lane, shape.stride().unwrap_or(0).wrapping_neg()) }
        })
    }

    /// Masked intrinsics cannot be volatile, so this keeps LLVM from moving or merging them.
    fn keep_in_place(&self, access: Value) {
        if access.is_volatile() {
            self.builder.fence(Ordering::LLVMAtomicOrderingSequentiallyConsistent, "singlethread");
        }
    }

    fn guessed(&mut self, access: Value, address: Value) -> Option<Value> {
        let stride = self.likely_stride(address).filter(|_| self.shape(address) == Shape::Varying)?;
        let pattern = self.pattern(access, stride).filter(|pattern| !matches!(pattern, Pattern::Spaced(_)))?;
        let (holds, firsts) = self.test_stride(address, stride, access);
        Some(self.or_scattered(access, holds, &|this| this.by_rows(access, pattern, &firsts)))
    }

    /// Narrow elements have no masked load. But a row that lies in one page with an active lane can be read whole.
    fn within_pages(&mut self, load: Value, address: Value) -> Option<Value> {
        const SMALLEST_PAGE_BYTES: u64 = 4096;
        let (builder, length) = (self.builder, self.lanes.row_length);
        let is_plain = load.is(Opcode::LLVMLoad) && !load.is_atomic() && !load.is_volatile();
        let bytes =
            self.address_stride(address).filter(|&stride| is_plain && self.element_bytes(load.ty()) == Some(stride))?;
        let firsts: Vec<Value> = (0..)
            .zip(self.row_addresses(address))
            .map(|(row, first)| self.readable(first, row, Context::Launch))
            .collect();
        let fits = firsts.iter().fold(self.test_rows(address), |all, &first| {
            let offset =
                builder.urem(builder.cast(Opcode::LLVMPtrToInt, first, Type::int(64)), Value::i64(SMALLEST_PAGE_BYTES));
            builder
                .and(all, builder.below(offset, Value::i64(SMALLEST_PAGE_BYTES + 1 - bytes as u64 * u64::from(length))))
        });
        let read = |&first: &Value| builder.load(load.ty().vector(length), first).set_alignment(1);
        Some(self.or_scattered(load, fits, &|this| this.concatenate(firsts.iter().map(read).collect())))
    }

    /// Makes an access in a quicker way where a condition holds.
    fn or_scattered(&mut self, access: Value, holds: Value, quicker: &dyn Fn(&mut Self) -> Value) -> Value {
        let (builder, address) = (self.builder, access.operand(access.is(Opcode::LLVMStore).into()));
        let [strided, irregular, after] = ["strided", "irregular", ""].map(|name| builder.new_block(name));
        builder.branch(holds, strided, irregular);
        let mut side = |block, emit: &dyn Fn(&mut Self) -> Value| {
            builder.move_to_end(block);
            let result = self.aside(emit);
            builder.jump(after);
            (result, builder.block())
        };
        let results = [side(strided, quicker), side(irregular, &|this| this.scattered(access, address))];
        builder.move_to_end(after);
        if access.is_used() { builder.phi(results[0].0.ty(), &results) } else { access }
    }

    fn by_rows(&mut self, access: Value, pattern: Pattern, firsts: &[Value]) -> Value {
        if access.is(Opcode::LLVMLoad) {
            return self.concatenate(
                (0..).zip(firsts).map(|(row, &first)| self.load_row(access, pattern, row, first)).collect(),
            );
        }
        let values = self.vector(access.operand(0));
        (0..).zip(firsts).for_each(|(row, &first)| self.store_row(access, pattern, row, first, self.row(values, row)));
        access
    }

    fn scattered(&mut self, access: Value, address: Value) -> Value {
        let (builder, ty) = (self.builder, access.accessed_type());
        let bytes = self.element_bytes(ty).filter(|_| !access.is_atomic()).unwrap_or(0);
        let (ty, mask) = (ty.vector(self.lanes.width), self.mask_vector(self.mask));
        if self.processor.gathers_slowly && self.is_unrolled(access) {
            self.replicate(access)
        } else if access.is(Opcode::LLVMLoad) && self.processor.has_gather && bytes >= 4 {
            let addresses = self.addresses(address, access);
            builder.intrinsic("llvm.masked.gather", &[ty, addresses.ty()], &[addresses, mask, ty.poison()])
        } else if access.is(Opcode::LLVMStore) && self.processor.has_scatter && bytes >= 4 {
            let (values, addresses) = (self.vector(access.operand(0)), self.addresses(address, access));
            builder.intrinsic("llvm.masked.scatter", &[ty, addresses.ty()], &[values, addresses, mask])
        } else {
            self.replicate(access)
        }
    }

    /// The same access with other operands. An atomic one keeps its alignment, which makes it atomic.
    pub(super) fn scalar_access(&self, access: Value, operands: &[Value]) -> Value {
        let copy = self.copy(access, operands);
        if access.is_atomic() { copy } else { copy.set_alignment(1) }
    }

    /// One value for a whole row. A row with no active lane reads the launch, which is always there.
    fn load_for_row(&self, load: Value, row: u32, mut address: Value) -> Value {
        if let Some(mask) =
            self.row_mask(row).filter(|_| self.lanes.rows() > 1 && !self.shape(load.operand(0)).is_uniform())
        {
            address = self.builder.select(self.any(mask), address, Context::Launch.parameter(self.function));
        }
        self.scalar_access(load, &[address])
    }

    fn span_start(&self, span: Span, first: Value) -> Value {
        self.advance(first, Value::i32(span.place(0)), -span.element_bytes)
    }

    fn span_mask(&self, span: Span, row: u32) -> Value {
        let mask = self.row(self.mask_vector(self.mask), row);
        self.builder.shuffle(mask, mask.ty().zero(), span.owners())
    }

    fn load_row(&self, load: Value, pattern: Pattern, row: u32, first: Value) -> Value {
        let (builder, length) = (self.builder, self.lanes.row_length);
        let span = match pattern {
            Pattern::Span(span) => span,
            Pattern::Broadcast => return builder.splat(self.load_for_row(load, row, first), length),
            Pattern::Spaced(stride) => {
                let lanes =
                    (0..length).map(|lane| self.scalar_access(load, &[self.advance(first, Value::i32(lane), stride)]));
                return builder.compose(load.ty().vector(length), &lanes.collect::<Vec<_>>());
            }
        };
        let mut start = self.span_start(span, first);
        if self.blends(load) {
            start = self.readable(start, row, Context::Shared);
        } else if self.mask.is_some() {
            let mask = self.span_mask(span, row);
            let ty = load.ty().vector(mask.ty().member_count());
            return builder.pick(
                builder.intrinsic("llvm.masked.load", &[ty, start.ty()], &[start, mask, ty.poison()]),
                span.places(),
            );
        }
        let read = |length: u32, from: u32| {
            let loaded =
                builder.load(load.ty().vector(length), self.advance(start, Value::i32(from), span.element_bytes));
            loaded.set_alignment(1).copy_metadata("invariant.load", load)
        };
        if span.length().is_power_of_two() {
            return builder.pick(read(span.length(), 0), span.places());
        }
        // Gaps lie between elements that may be read, so they may be read too. Two halves that overlap cover the span
        // without reading past its end.
        let half = span.length().next_power_of_two() / 2;
        let overlap = 2 * half - span.length();
        let places = span.places().map(|place| if place < half { place } else { place + overlap });
        builder.shuffle(read(half, 0), read(half, half - overlap), places)
    }

    fn store_row(&self, store: Value, pattern: Pattern, row: u32, first: Value, values: Value) {
        let builder = self.builder;
        let Pattern::Span(span) = pattern else {
            let stride = if let Pattern::Spaced(stride) = pattern { stride } else { 0 };
            for lane in 0..self.lanes.row_length {
                self.scalar_access(
                    store,
                    &[builder.extract(values, lane), self.advance(first, Value::i32(lane), stride)],
                );
            }
            return;
        };
        let (start, spread) = (self.span_start(span, first), builder.pick(values, span.owners()));
        if self.mask.is_none() && span.spacing.abs() == 1 {
            self.store_whole(store, spread, start);
        } else if self.blends(store) {
            let start = self.readable(start, row, Context::Shared);
            // Unless it is frozen, LLVM makes a masked store of this again.
            let old = builder.freeze(builder.load(spread.ty(), start).set_alignment(1));
            builder.store(builder.select(self.span_mask(span, row), spread, old), start).set_alignment(1);
        } else {
            builder.intrinsic(
                "llvm.masked.store",
                &[spread.ty(), start.ty()],
                &[spread, start, self.span_mask(span, row)],
            );
        }
    }

    /// Writes all of a vector for a store; past the caches if that is wanted and it fills their lines.
    pub(super) fn store_whole(&self, store: Value, values: Value, start: Value) {
        let builder = self.builder;
        let plain = || _ = builder.store(values, start).set_alignment(1);
        let fills_lines = (self.layout.bits(values.ty()) / 8).is_multiple_of(LINE_BYTES as u64);
        let Some(wanted) = self.streaming.filter(|_| fills_lines && store.has_metadata(STREAMS)) else {
            return plain();
        };
        let offset =
            builder.urem(builder.cast(Opcode::LLVMPtrToInt, start, Type::int(64)), Value::i64(LINE_BYTES as u64));
        let [streamed, cached, after] = ["streamed", "cached", ""].map(|name| builder.new_block(name));
        builder.branch(builder.and(wanted, builder.not(builder.non_zero(offset))), streamed, cached);
        builder.move_to_end(streamed);
        builder.store(values, start).set_alignment(LINE_BYTES as u32).add_marker("nontemporal");
        builder.jump(after);
        builder.move_to_end(cached);
        plain();
        builder.jump(after);
        builder.move_to_end(after);
    }

    /// Each row's cache lines. Its last is left to the row that follows in memory.
    pub(super) fn prefetch(&mut self, call: Value) -> Value {
        let (builder, address) = (self.builder, call.operand(0));
        let Some(stride) = self.shape(address).stride() else { return call };
        for row in 0..self.lanes.rows() {
            let first = self.in_lane(address, row, Value::i32(0));
            for offset in (0..stride * i64::from(self.lanes.row_length)).step_by(LINE_BYTES) {
                let [read, keep, data] = [0, 2, 1].map(Value::i32);
                builder.intrinsic(
                    "llvm.prefetch",
                    &[first.ty()],
                    &[builder.offset(first, Value::i64(offset as u64)), read, keep, data],
                );
            }
        }
        call
    }

    /// Of lanes that store to one address, the last wins.
    fn store_once(&mut self, store: Value) -> Value {
        let (value, address) = (store.operand(0), self.held(store.operand(1)));
        let value = if self.shape(value).is_uniform() {
            self.held(value)
        } else {
            self.builder.extract_lane(self.vector(value), self.last_lane())
        };
        self.scalar_access(store, &[value, address])
    }

    fn last_lane(&self) -> Value {
        let last = Value::i32(self.lanes.width - 1);
        let Some(bits) = self.mask.map(|mask| self.bits(mask)) else { return last };
        let above = self.builder.intrinsic("llvm.ctlz", &[bits.ty()], &[bits, Value::bool(true)]);
        self.builder.sub(last, self.builder.resize(above, Type::int(32)))
    }
}

//! Operations that see other lanes. The vector holds a whole wave here, or a whole block that is smaller than one.

use super::Widener;
use crate::llvm::{Type, Value};

impl Widener<'_> {
    pub(super) fn ballot(&mut self, call: Value) -> Value {
        let votes = self.vector(call.operand(0));
        let votes = self.builder.and(self.freeze(votes), self.mask_vector(self.mask));
        self.builder.resize(self.bits(votes), call.ty())
    }

    pub(super) fn read_first_lane(&mut self, call: Value) -> Value {
        let values = self.vector(call.operand(0));
        self.builder.extract_lane(self.freeze(values), self.first_lane(self.mask))
    }

    pub(super) fn read_lane(&mut self, call: Value) -> Value {
        let (builder, source) = (self.builder, call.operand(1));
        let lane = if self.shape(source).is_uniform() {
            self.held(source)
        } else {
            builder.extract_lane(self.vector(source), self.first_lane(self.mask))
        };
        builder.extract_lane(self.offered(call.operand(0)), self.wrap_lane(lane))
    }

    pub(super) fn shuffle(&mut self, call: Value) -> Value {
        if self.shape(call.operand(1)).is_uniform() {
            let value = self.read_lane(call);
            return self.splat(value);
        }
        let offered = self.offered(call.operand(0));
        self.permute(offered, call.operand(1))
    }

    pub(super) fn fetch(&mut self, call: Value) -> Value {
        let offered = self.offered_by(call.operand(0), None);
        self.permute(offered, call.operand(1))
    }

    fn permute(&mut self, offered: Value, source: Value) -> Value {
        let (builder, width) = (self.builder, self.lanes.width);
        let sources = self.vector(source);
        let sources = self.wrap_lane(sources);
        let known = |lane| Some(sources.member(lane)?.as_unsigned()? as u32);
        if let Some(pattern) =
            sources.is_constant().then(|| (0..width).map(known).collect::<Option<Vec<u32>>>()).flatten()
        {
            return builder.pick(offered, pattern);
        }
        let table = builder.local(offered.ty()).set_alignment(64);
        builder.store(offered, table).set_alignment(64);
        let (addresses, ty) = (builder.gep(Type::int(32), table, &[sources]), sources.ty());
        builder.intrinsic(
            "llvm.masked.gather",
            &[ty, addresses.ty()],
            &[addresses, self.mask_vector(None), ty.poison()],
        )
    }

    /// A value in each of the wave's lanes, and zero in those that are inactive or do not exist.
    fn offered(&mut self, value: Value) -> Value {
        self.offered_by(value, self.mask)
    }

    fn offered_by(&mut self, value: Value, mask: Option<Value>) -> Value {
        let (builder, values) = (self.builder, self.vector(value));
        let (values, zero) = (self.freeze(values), values.ty().zero());
        let active = mask.map_or(values, |mask| builder.select(mask, values, zero));
        builder.shuffle(active, zero, (0..self.geometry.wave_size).map(|lane| lane.min(self.lanes.width)))
    }

    fn wrap_lane(&self, lane: Value) -> Value {
        self.builder.and(self.freeze(lane), lane.ty().constant((self.geometry.wave_size - 1).into()))
    }
}

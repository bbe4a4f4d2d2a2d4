//! The entry's record of where each of several waves has stopped.

use super::widen::Wave;
use crate::llvm::{Builder, Type, Value};

pub struct ResumePoints<'a> {
    builder: &'a Builder,
    points: Value,
    agreed: Value,
}

impl<'a> ResumePoints<'a> {
    pub fn new(builder: &'a Builder, count: u32) -> Self {
        Self { builder, points: builder.local(Type::int(32).array(count.into())), agreed: builder.local(Type::int(32)) }
    }

    pub fn address(&self, index: Value) -> Value {
        self.builder.gep(Type::int(32), self.points, &[index])
    }

    pub fn get(&self, index: Value) -> Value {
        self.builder.load(Type::int(32), self.address(index))
    }

    /// The point also counts towards [`Self::agreed`].
    pub fn set(&self, index: Value, point: Value) {
        self.builder.store(point, self.address(index));
        self.agree_with(point);
    }

    /// The bits that all the points have since [`Self::forget_agreement`]: the lowest if no wave can run, and every one
    /// if all are done.
    pub fn agreed(&self) -> Value {
        self.builder.load(Type::int(32), self.agreed)
    }

    pub fn agree_with(&self, point: Value) {
        self.builder.store(self.builder.and(self.agreed(), point), self.agreed);
    }

    pub fn forget_agreement(&self) {
        self.builder.store(Value::i32(Wave::DONE), self.agreed);
    }

    /// Whether a wave that has stopped there is neither done nor at a barrier.
    pub fn can_run(&self, point: Value) -> Value {
        self.builder.not(self.builder.resize(point, Type::int(1)))
    }

    pub fn is_live(&self, point: Value) -> Value {
        self.builder.not(self.builder.equal(point, Value::i32(Wave::DONE)))
    }
}

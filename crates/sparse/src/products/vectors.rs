//! The operations on a sparse vector `x` and a dense one `y`, and their generic functions.

use bytemuck::{Pod, Zeroable};

use super::BUFFER_BYTES;
use super::pattern::Stored;
use super::product::{is_uniform, is_widened, scalars};
use crate::prelude::*;

/// As in `kernels/vectors.hip`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Places {
    pub count: i64,
    /// That of `y`.
    pub size: i64,
    pub indices: Indices,
}

pub struct Pair {
    pub places: Places,
    pub x: Array,
    pub y: Array,
}

fn kernel(name: &'static str, element: Datatype) -> Kernel<'static> {
    Kernel { module: "sparse/vectors", name, variant: element.name() }
}

impl Pair {
    fn of(x: Id<SpVec>, y: Id<DnVec>) -> Outcome<Self> {
        let x = x.get()?;
        let y = y.get()?;
        require(x.values.element == y.values.element && x.indices.element != Datatype::U16, Failure::NotImplemented)?;
        // rocSPARSE looks at neither size, so either may be the true one.
        let places = Places { count: x.count, size: x.size.max(y.size), indices: x.indices.indices(x.base) };
        require_arrays(x.count, &[y.values])?;
        Ok(Self { places, x: x.values, y: y.values })
    }

    /// A type that has the elements' size and alignment.
    fn bits(&self) -> Datatype {
        match self.x.element {
            Datatype::U8 => Datatype::I8,
            Datatype::Bf16 => Datatype::F16,
            Datatype::I32 | Datatype::U32 => Datatype::F32,
            other => other,
        }
    }

    pub fn gather(&self, call: &Call, clears: bool) -> Outcome {
        let arguments: [&dyn Argument; 4] = [&self.places, &self.x.address, &self.y.address, &i32::from(clears)];
        call.launch_each(kernel("gather", self.bits()), self.places.count, &arguments)
    }

    pub fn scatter(&self, call: &Call) -> Outcome {
        call.launch_each(
            kernel("scatter", self.bits()),
            self.places.count,
            &[&self.places, &self.x.address, &self.y.address],
        )
    }

    pub fn add(&self, call: &Call, alpha: Array) -> Outcome {
        let arguments: [&dyn Argument; 4] =
            [&self.places, &Stored::from(self.x), &Stored::from(self.y), &call.scalar(alpha)?];
        call.launch_each(kernel("axpy", alpha.element), self.places.count, &arguments)
    }

    pub fn rotate(&self, call: &Call, cosine: Array, sine: Array) -> Outcome {
        let element = self.x.element;
        require(element.is_precision(), Failure::NotImplemented)?;
        let [cosine, sine] = scalars(call, cosine.of(element), sine.of(element))?;
        let arguments: [&dyn Argument; 5] = [&self.places, &self.x.address, &self.y.address, &cosine, &sine];
        call.launch_each(kernel("rotate", element), self.places.count, &arguments)
    }

    /// The order of the sum depends only on the number of entries.
    pub fn dot(&self, call: &Call, is_conjugated: bool, result: Array) -> Outcome {
        const BLOCK_ENTRIES: i64 = 16 * BLOCK_THREADS;
        const MAX_BLOCKS: i64 = 1024;

        require_pointers(&[result])?;
        let blocks = ((self.places.count - 1) / BLOCK_ENTRIES + 1).min(MAX_BLOCKS);
        let room = call.stream.scratch(result.bytes(blocks + 1))?;
        let total = if call.has_device_pointers { result.address } else { room.address() };
        let parts = if blocks == 1 { total } else { room.address() + result.bytes(1) };
        let arguments: [&dyn Argument; 5] =
            [&self.places, &Stored::from(self.x), &Stored::from(self.y), &i32::from(is_conjugated), &parts];
        call.launch_each(kernel("dot", result.element), blocks * BLOCK_THREADS, &arguments)?;
        if blocks > 1 {
            call.launch_each(kernel("total", result.element), BLOCK_THREADS, &[&blocks, &parts, &total])?;
        }
        if call.has_device_pointers { Ok(()) } else { call.deliver(result, total) }
    }
}

#[sparse(hip = "Gather", roc = "gather")]
fn gather(call: &Call, y: ConstId<DnVec>, x: Id<SpVec>) -> Outcome {
    Pair::of(x, y)?.gather(call, false)
}

#[sparse(hip = "Scatter", roc = "scatter")]
fn scatter(call: &Call, x: ConstId<SpVec>, y: Id<DnVec>) -> Outcome {
    Pair::of(x, y)?.scatter(call)
}

#[sparse(hip = "Rot", roc = "rot")]
fn rot(call: &Call, cosine: Scalar<Void>, sine: Scalar<Void>, x: Id<SpVec>, y: Id<DnVec>) -> Outcome {
    require_pointers(&[cosine, sine])?;
    Pair::of(x, y)?.rotate(call, cosine, sine)
}

/// The scalars of halves are floats.
#[sparse(hip = "Axpby", roc = "axpby")]
fn axpby(call: &Call, alpha: Scalar<Void>, x: ConstId<SpVec>, beta: Scalar<Void>, y: Id<DnVec>) -> Outcome {
    require_pointers(&[alpha, beta])?;
    let pair = Pair::of(x, y)?;
    let compute = if matches!(pair.y.element, Datatype::F16 | Datatype::Bf16) { Datatype::F32 } else { pair.y.element };
    require(compute.is_precision(), Failure::NotImplemented)?;
    let size = y.get()?.size;
    let beta = call.scalar(beta.of(compute))?;
    if !beta.is_one(compute) {
        call.launch_each(kernel("scale", compute), size, &[&size, &Stored::from(pair.y), &beta])?;
    }
    pair.add(call, alpha.of(compute))
}

/// With no buffer, it only gives the buffer's size.
#[sparse(roc = "spvv")]
fn spvv(
    call: &Call,
    operation: Operation,
    x: ConstId<SpVec>,
    y: ConstId<DnVec>,
    result: Output<Void>,
    compute: Datatype,
    bytes: Out<usize>,
    buffer: Output<Void>,
) -> Outcome {
    require_pointers(&[result])?;
    let pair = Pair::of(x, y)?;
    let factors = [pair.x.element; 2];
    require(is_uniform(factors, compute) || is_widened(factors, compute), Failure::NotImplemented)?;
    if buffer.is_null() {
        return Ok(bytes.set(BUFFER_BYTES)?);
    }
    pair.dot(call, operation == Operation::ConjugateTranspose, result.of(compute))
}

#[sparse(hip = "SpVV_bufferSize")]
fn hip_spvv_buffer_size(
    call: &Call,
    operation: Operation,
    x: ConstId<SpVec>,
    y: ConstId<DnVec>,
    result: Output<Void>,
    compute: Datatype,
    bytes: Out<usize>,
) -> Outcome {
    spvv(call, operation, x, y, result, compute, bytes, Array::default())
}

#[sparse(hip = "SpVV")]
fn hip_spvv(
    call: &Call,
    operation: Operation,
    x: ConstId<SpVec>,
    y: ConstId<DnVec>,
    result: Output<Void>,
    compute: Datatype,
    buffer: Output<Void>,
) -> Outcome {
    spvv(call, operation, x, y, result, compute, Out::NULL, buffer)
}

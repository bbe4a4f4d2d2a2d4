//! The program's arrays and scalars, as the solvers' native tasks see them.

use std::ops::Range;

use bytemuck::Pod;
use rosehip_elimination::{self as elimination, Fault};

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct HostArray {
    operand: Operand,
    length: usize,
    element: Datatype,
}

#[derive(Clone, Copy)]
pub enum HostScalar {
    Known(Value),
    OnDevice(HostArray),
}

/// Says how a task uses an operand, as [`Operand::updated`] does.
pub type Use = fn(Operand) -> Operand;
pub const READ: Use = |operand| operand;

pub fn require_aligned(array: Array) -> Outcome {
    require(array.address.is_multiple_of(array.element.real().bytes()), Failure::InvalidPointer)
}

impl HostArray {
    pub fn declare(staging: &mut Staging, array: Array, length: i64, used: Use) -> Outcome<Self> {
        require(isize::try_from(array.bytes(length)).is_ok(), Failure::InvalidSize)?;
        if length > 0 {
            require_aligned(array)?;
        }
        let operand = staging.declare(used(array.operand(length)))?;
        Ok(Self { operand, length: length as usize, element: array.element })
    }

    /// # Safety
    /// The caller is a task of the staging that declared it, and the elements are of this type.
    pub unsafe fn get<E>(&self) -> &[E] {
        // SAFETY: the program vouches for its arrays, and `declare` has checked their alignment.
        unsafe { std::slice::from_raw_parts(self.operand.start(0), self.length) }
    }

    /// # Safety
    /// As for [`Self::get`]. It was declared as written, and nothing else uses it meanwhile.
    #[expect(clippy::mut_from_ref, reason = "it only names the program's memory")]
    pub unsafe fn get_mut<E>(&self) -> &mut [E] {
        // SAFETY: as in `get`.
        unsafe { std::slice::from_raw_parts_mut(self.operand.start(0), self.length) }
    }

    /// # Safety
    /// The caller is a task of the staging that declared it, and the elements are `i32` or `i64`.
    pub unsafe fn indices(&self) -> elimination::Indices<'_> {
        // SAFETY: as the caller promises.
        unsafe {
            match self.element {
                Datatype::I64 => elimination::Indices::Wide(self.get()),
                _ => elimination::Indices::Narrow(self.get()),
            }
        }
    }
}

impl HostScalar {
    /// The scalar lies where the pointer mode says.
    pub fn declare(call: &Call, staging: &mut Staging, scalar: Array) -> Outcome<Self> {
        let value = call.scalar(scalar)?;
        if !call.has_device_pointers {
            return Ok(Self::Known(value));
        }
        Ok(Self::OnDevice(HostArray::declare(staging, scalar, 1, READ)?))
    }

    /// # Safety
    /// As for [`HostArray::get`].
    pub unsafe fn get<E: Pod>(&self) -> E {
        match self {
            Self::Known(value) => value.get().unwrap_or_else(E::zeroed),
            // SAFETY: as the caller promises.
            Self::OnDevice(array) => unsafe { array.get()[0] },
        }
    }
}

/// Runs the only task of a staging. A fault fails the stream, as it would on an AMD GPU, and the user is told why.
pub fn run<F>(mut staging: Staging, name: &'static str, units: usize, task: F) -> Outcome
where
    F: Fn(Range<usize>) -> elimination::Result<()> + Send + Sync + 'static,
{
    staging.run(name, units, move |units| task(units).inspect_err(|&fault| report(name, fault)).is_ok())?;
    Ok(staging.finish()?)
}

fn report(name: &str, fault: Fault) {
    match fault {
        Fault::BadIndex => {
            explain(format_args!("{name} met an index outside its matrix, or rows that are out of order"))
        }
        Fault::OutOfMemory => explain(format_args!("{name} ran out of the host's memory")),
    }
}

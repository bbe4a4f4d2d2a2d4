//! The combinations of types that products have.

pub use rosehip_matmul::Precision;

use crate::prelude::*;

/// Each with the type of its factors, of its result and of its sums, in the order of [`Precision`].
const COMBINATIONS: [(Precision, Types); 11] = {
    use Datatype::*;
    const fn types(input: Datatype, output: Datatype, sum: Datatype) -> Types {
        Types { input, output, sum }
    }
    [
        (Precision::F32, types(F32, F32, F32)),
        (Precision::F64, types(F64, F64, F64)),
        (Precision::C32, types(C32, C32, C32)),
        (Precision::C64, types(C64, C64, C64)),
        (Precision::F16, types(F16, F16, F32)),
        (Precision::F16ToF32, types(F16, F32, F32)),
        (Precision::Bf16, types(Bf16, Bf16, F32)),
        (Precision::Bf16ToF32, types(Bf16, F32, F32)),
        (Precision::I8ToI32, types(I8, I32, I32)),
        (Precision::F32ToF64, types(F32, F64, F64)),
        (Precision::F32ViaF64, types(F32, F32, F64)),
    ]
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Types {
    pub input: Datatype,
    pub output: Datatype,
    pub sum: Datatype,
}

impl Types {
    pub fn of(precision: Precision) -> Self {
        COMBINATIONS[precision as usize].1
    }

    /// Halves are summed as floats, even where the program would be content with halves.
    pub fn precision(self) -> Outcome<Precision> {
        let sum = if self.sum == Datatype::F16 && self.output == Datatype::F16 && self.input == Datatype::F16 {
            Datatype::F32
        } else {
            self.sum
        };
        let found = COMBINATIONS.iter().find(|(_, types)| *types == Self { sum, ..self });
        found.map(|(precision, _)| *precision).ok_or(Failure::NotImplemented)
    }
}

/// The element of a function whose name has a letter for it.
pub trait Typed: Element {
    const DATATYPE: Datatype;
    const PRECISION: Precision;
}

macro_rules! typed {
    ($($element:ty: $name:ident),*) => {$(
        impl Typed for $element {
            const DATATYPE: Datatype = Datatype::$name;
            const PRECISION: Precision = Precision::$name;
        }
    )*};
}

typed!(f32: F32, f64: F64, Complex32: C32, Complex64: C64, f16: F16);

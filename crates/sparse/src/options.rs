//! The enumerations that become Rust ones at the boundary.

use std::marker::PhantomData;

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Hip,
    Roc,
}

pub trait Enumeration: Copy + PartialEq + 'static {
    /// Each member, with its number in hipSPARSE and in rocSPARSE, where it has one.
    const MEMBERS: &[(Self, [Option<u32>; 2])];

    fn from_c(number: u32, library: Library) -> Outcome<Self> {
        let found = Self::MEMBERS.iter().find(|(_, numbers)| numbers[library as usize] == Some(number));
        found.map(|&(member, _)| member).ok_or(Failure::InvalidValue)
    }

    fn to_c(self, library: Library) -> Outcome<u32> {
        let found = Self::MEMBERS.iter().find(|&&(member, _)| member == self);
        found.and_then(|(_, numbers)| numbers[library as usize]).ok_or(Failure::InvalidValue)
    }
}

/// Each member has its number in hipSPARSE and then in rocSPARSE, or `_` for none. The first is the default.
macro_rules! shared_enumerations {
    (@number _) => { None };
    (@number $number:literal) => { Some($number) };
    ($($(#[$doc:meta])* $name:ident { $($member:ident = $hip:tt | $roc:tt),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($member,)*
        }

        impl Enumeration for $name {
            const MEMBERS: &[(Self, [Option<u32>; 2])] =
                &[$((Self::$member, [shared_enumerations!(@number $hip), shared_enumerations!(@number $roc)]),)*];
        }

        impl Default for $name {
            fn default() -> Self {
                Self::MEMBERS[0].0
            }
        }
    )*};
}

shared_enumerations! {
    Action { Symbolic = 0 | 0, Numeric = 1 | 1 }
    /// The number by which the program knows the first row. `base as i64` is that number.
    Base { Zero = 0 | 0, One = 1 | 1 }
    Diagonal { NonUnit = 0 | 0, Unit = 1 | 1 }
    /// How the elements of a block are stored.
    Direction { Row = 0 | 0, Column = 1 | 1 }
    Fill { Lower = 0 | 0, Upper = 1 | 1 }
    Format {
        Csr = 1 | 2, Csc = 2 | 3, Coo = 3 | 0, CooAos = 4 | 1, BlockedEll = 5 | 5,
        Ell = _ | 4, Bsr = _ | 6, SlicedEll = _ | 7,
    }
    IndexType { I32 = 2 | 2, I64 = 3 | 3, U16 = 1 | 1 }
    MatrixType { General = 0 | 0, Symmetric = 1 | 1, Hermitian = 2 | 2, Triangular = 3 | 3 }
    Operation { None = 0 | 111, Transpose = 1 | 112, ConjugateTranspose = 2 | 113 }
    Order { Column = 1 | 1, Row = 2 | 0 }
    Partition { Auto = 0 | 0, User = 1 | 1, Max = 2 | 2 }
    PointerMode { Host = 0 | 0, Device = 1 | 1 }
    Storage { Sorted = _ | 0, Unsorted = _ | 1 }
    /// The type of an array's elements. The last two are only for indices.
    Datatype {
        F32 = 0 | 151, F64 = 1 | 152, C32 = 4 | 154, C64 = 5 | 155, F16 = 2 | 150, Bf16 = 14 | 168,
        I8 = 3 | 160, U8 = 8 | 161, I32 = 10 | 162, U32 = 12 | 163, U16 = _ | _, I64 = _ | _,
    }
}

impl Datatype {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::F16 | Self::Bf16 | Self::U16 => 2,
            Self::F32 | Self::I32 | Self::U32 => 4,
            Self::F64 | Self::C32 | Self::I64 => 8,
            Self::C64 => 16,
        }
    }

    /// How the names of its kernels end.
    pub fn name(self) -> &'static str {
        match self {
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::C32 => "c32",
            Self::C64 => "c64",
            Self::F16 => "f16",
            Self::Bf16 => "bf16",
            Self::I8 => "i8",
            Self::U8 => "u8",
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::U16 => "u16",
            Self::I64 => "i64",
        }
    }

    /// The type of its parts, or itself.
    pub fn real(self) -> Self {
        match self {
            Self::C32 => Self::F32,
            Self::C64 => Self::F64,
            other => other,
        }
    }

    pub fn is_complex(self) -> bool {
        self.real() != self
    }

    /// Whether it is one of `s`, `d`, `c` and `z`.
    pub fn is_precision(self) -> bool {
        matches!(self.real(), Self::F32 | Self::F64)
    }
}

impl From<IndexType> for Datatype {
    fn from(index: IndexType) -> Self {
        match index {
            IndexType::U16 => Self::U16,
            IndexType::I32 => Self::I32,
            IndexType::I64 => Self::I64,
        }
    }
}

/// Evaluates an [`Outcome`] in which the name stands for the Rust type of a precision. Other types are not implemented.
#[macro_export]
macro_rules! with_precision {
    ($datatype:expr, $name:ident => $body:expr) => {
        $crate::with_precision!(@each $datatype, $name, $body, F32 f32, F64 f64, C32 Complex32, C64 Complex64)
    };
    (@each $datatype:expr, $name:ident, $body:expr, $($member:ident $element:ty),*) => {
        match $datatype {
            $(Datatype::$member => {
                type $name = $element;
                $body
            })*
            _ => Err(Failure::NotImplemented),
        }
    };
}

/// Where the program wants a member of an enumeration.
#[derive(Clone, Copy)]
pub struct Answer<E> {
    address: usize,
    library: Library,
    enumeration: PhantomData<E>,
}

impl<E: Enumeration> Answer<E> {
    pub fn new(address: usize, library: Library) -> Self {
        Self { address, library, enumeration: PhantomData }
    }

    pub fn is_null(self) -> bool {
        self.address == 0
    }

    pub fn set(self, member: E) -> Outcome {
        Array::new(self.address, Datatype::U32).set_on_host(member.to_c(self.library)?)
    }
}

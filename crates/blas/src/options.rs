//! The enumerations that both libraries have.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Hip,
    Roc,
}

pub trait Enumeration: Sized {
    fn from_c(number: u32, library: Library) -> Outcome<Self>;
}

/// Each member has its number in hipBLAS, and then in rocBLAS. What follows `=>` is rocBLAS's answer to any other.
macro_rules! shared_enumerations {
    ($($(#[$doc:meta])* $name:ident { $($member:ident = $hip:literal | $roc:literal,)* } $(=> $unknown:path;)?)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($member,)*
        }

        impl Enumeration for $name {
            fn from_c(number: u32, library: Library) -> Outcome<Self> {
                match (library, number) {
                    $((Library::Hip, $hip) | (Library::Roc, $roc) => Ok(Self::$member),)*
                    $((Library::Roc, _) => Err($unknown),)?
                    _ => Err(Failure::InvalidEnumeration),
                }
            }
        }
    )*};
}

shared_enumerations! {
    Operation {
        None = 111 | 111,
        Transpose = 112 | 112,
        ConjugateTranspose = 113 | 113,
    }
    /// Few operations take `Full`.
    Fill {
        Upper = 121 | 121,
        Lower = 122 | 122,
        Full = 123 | 123,
    }
    Diagonal {
        NonUnit = 131 | 131,
        Unit = 132 | 132,
    }
    /// No operation takes `Both`.
    Side {
        Left = 141 | 141,
        Right = 142 | 142,
        Both = 143 | 143,
    }
    /// The type of a `void*`.
    Datatype {
        F32 = 0 | 151,
        F64 = 1 | 152,
        F16 = 2 | 150,
        I8 = 3 | 160,
        C32 = 4 | 154,
        C64 = 5 | 155,
        ComplexF16 = 6 | 153,
        ComplexI8 = 7 | 164,
        U8 = 8 | 161,
        ComplexU8 = 9 | 165,
        I32 = 10 | 162,
        ComplexI32 = 11 | 166,
        U32 = 12 | 163,
        ComplexU32 = 13 | 167,
        Bf16 = 14 | 168,
        ComplexBf16 = 15 | 169,
    } => Failure::NotImplemented;
}

impl Datatype {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::F16 | Self::Bf16 | Self::ComplexI8 | Self::ComplexU8 => 2,
            Self::F32 | Self::I32 | Self::U32 | Self::ComplexF16 | Self::ComplexBf16 => 4,
            Self::F64 | Self::C32 | Self::ComplexI32 | Self::ComplexU32 => 8,
            Self::C64 => 16,
        }
    }
}

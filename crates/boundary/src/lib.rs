//! What the C side of every library is made of: pointers that came from C, enumerations and handles.

mod pointer;

pub use pointer::{ConstPtr, In, Out, Ptr, Refusal, Text};

/// C lets an enumeration hold any value, so each is a number with named constants.
#[macro_export]
macro_rules! enumerations {
    ($($name:ident { $($member:ident = $value:literal,)* })*) => {$(
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name(pub u32);
        $(pub const $member: $name = $name($value);)*
    )*};
}

/// In C each is a pointer to the named structure. Here it is a number, which is never read through.
#[macro_export]
macro_rules! handles {
    ($($name:ident = $tag:ident,)*) => {$(
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name(pub usize);
    )*};
}

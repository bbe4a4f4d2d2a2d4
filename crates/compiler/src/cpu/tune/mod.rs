//! The passes that only make a kernel faster. The cheap tier leaves them all out, and gives the same results.

pub mod axes;
pub mod locality;
pub mod prefetch;
pub mod read_ahead;
pub mod streaming;
pub mod unroll;
pub mod walks;
pub mod width;

//! What a back end implements.
//!
//! A back end trusts its input and knows none of HIP's rules: the runtime checks every argument, turns the null stream
//! and blocking streams into explicit waits, and chooses error codes. A back end reports only what its caller could not
//! foresee.

mod backend;

pub use backend::*;

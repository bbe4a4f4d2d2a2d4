//! HIP's rules, stated once for every kind of device.

mod error;

pub use error::*;

//! Watches kernels as they run.

mod footprint;
mod record;

pub use self::footprint::{Footprint, Touch, Use};
pub use self::record::LaunchRecord;

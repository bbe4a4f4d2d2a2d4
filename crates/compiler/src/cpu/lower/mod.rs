//! The passes that give a kernel its meaning on a CPU. Every kernel goes through all of them.

pub mod addresses;
pub mod bind;
pub mod bulk;
pub mod calls;
pub mod debugging;
pub mod driver;
pub mod extract;
pub mod flatten;
pub mod flushing;
pub mod lanes;
pub mod legalize;
pub mod normalize;
pub mod points;
pub mod polling;
pub mod private;
pub mod resume_points;
pub mod rounding;
pub mod slice;
pub mod suspend;
pub mod widen;

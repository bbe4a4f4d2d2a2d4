//! Watches kernels as they run: the other side of [`rosehip_abi::check`].
//!
//! A [`Kernel`] lasts as long as its code, a [`Launch`] until its last block ends, and a [`Watcher`] for one run of
//! blocks on one thread. Races within a launch are judged in shadow memory that belongs to that launch alone.

mod access;
mod barriers;
mod cell;
mod cells;
mod cursor;
mod express;
mod footprint;
mod hooks;
mod launch;
mod log;
mod order;
mod quick;
mod races;
mod record;
mod shared;
mod sparse;
mod unset;
mod walk;
mod watcher;

pub use self::footprint::{Footprint, Touch, Use};
pub use self::launch::{Kernel, Launch};
pub use self::record::LaunchRecord;
pub use self::watcher::Watcher;

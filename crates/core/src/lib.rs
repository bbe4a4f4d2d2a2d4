//! HIP's rules, stated once for every kind of device.
//!
//! This crate checks arguments, turns the null stream and blocking streams into explicit waits, decides when the host
//! waits, and chooses error codes. Pools, graphs and copies of odd shapes are built here, above the small traits of
//! [`rosehip_device`]. C's types and raw pointers stay in the layer above.
//!
//! Nothing starts until a call needs a device, nothing is torn down at exit, and a forked child starts afresh.
//!
//! This crate is internal, and any release may change it. Its safe functions run kernels and take addresses on the
//! program's word, as HIP's do. Rust programs use `rosehip-runtime`, whose safe functions are sound.

pub mod client;
mod cooperative;
mod device;
mod error;
mod event;
mod exchange;
pub mod graph;
mod launch;
pub mod library;
pub mod log;
pub mod memory;
mod module;
pub mod observe;
mod origin;
mod platform;
pub mod registry;
mod selection;
mod settings;
mod shared_event;
mod stream;
pub mod sync;
pub mod table;
mod target;
pub mod texture;
mod unregistered;
mod visibility;

pub use rosehip_device::{Access, Address, Limit, MemoryKind, Pattern, Properties};

pub use self::cooperative::{Meeting, launch_on_devices};
pub use self::device::{Device, Preferences};
pub use self::error::{Error, Result, require, valid};
pub use self::event::Event;
pub use self::exchange::Exchange;
pub use self::launch::{Launch, MAX_BLOCK_THREADS};
pub use self::module::{Function, Hints, Module, explain_image_error};
pub use self::origin::Origin;
pub use self::platform::{Runtime, prefix, set_prefix};
pub use self::settings::{DeviceRequest, Level, Serialization, Settings};
pub use self::stream::{
    GREATEST_PRIORITY, HostFunction, LEAST_PRIORITY, Options as StreamOptions, Stream, forbid_device_wait_in_callback,
};
pub use self::target::Target;
pub use self::visibility::Visibility;
pub use rosehip_device::{own_file, process};

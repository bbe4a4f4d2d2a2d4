//! Devices.

use std::fmt;
use std::sync::LazyLock;

use rosehip_core::Runtime;

use crate::error::explained;
use crate::{Error, ErrorKind, Result, installation};

/// A CPU or an NVIDIA GPU. By default the devices are the GPUs if there are any, else one CPU device.
///
/// ```
/// for device in rosehip_runtime::Device::all()? {
///     println!("{}: {} MiB", device.name(), device.memory_bytes() >> 20);
/// }
/// # Ok::<(), rosehip_runtime::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Device(pub(crate) &'static rosehip_core::Device);

impl Eq for Device {}

/// The core explains a failure to start only once, so it is kept here.
pub(crate) fn runtime() -> Result<&'static Runtime> {
    static STARTED: LazyLock<Result<&'static Runtime>> = LazyLock::new(|| {
        // Much works with no compiler, so its absence is left to the calls that need it.
        if let Ok(prefix) = installation::prefix() {
            rosehip_core::set_prefix(prefix.root());
        }
        explained(Runtime::get)
    });
    STARTED.clone()
}

impl Device {
    /// Every device, in HIP's order. There is at least one.
    pub fn all() -> Result<Vec<Self>> {
        Ok(runtime()?.devices().map(Self).collect())
    }

    /// The device at this place in [`Device::all`].
    pub fn get(index: usize) -> Result<Self> {
        let all = Self::all()?;
        let absent = || format!("there is no device {index}; the last is {}", all.len() - 1);
        all.get(index).copied().ok_or_else(|| Error::new(ErrorKind::NoDevice, absent()))
    }

    /// The name of the processor or the GPU.
    pub fn name(self) -> &'static str {
        &self.0.properties().name
    }

    /// The AMD architecture that the device presents itself as, such as `gfx1030`.
    pub fn architecture(self) -> &'static str {
        self.0.architecture().name
    }

    /// How many multiprocessors run blocks. A CPU states as many as its architecture's GPUs have.
    pub fn multiprocessors(self) -> u32 {
        self.0.properties().multiprocessors
    }

    /// The size of the device's memory.
    pub fn memory_bytes(self) -> usize {
        self.0.properties().memory_bytes
    }

    /// Waits for the work of all the device's streams.
    pub fn synchronize(self) -> Result<()> {
        explained(|| self.0.synchronize())
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Device").field(&self.0.ordinal()).field(&self.name()).finish()
    }
}

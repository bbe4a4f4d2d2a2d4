//! Devices.

use std::fmt;
use std::sync::LazyLock;

use rosehip_abi::interface::List;
use rosehip_abi::interface::client::DeviceDescription;

use crate::connection::runtime;
use crate::error::explained;
use crate::{Error, ErrorKind, Result};

/// A CPU or an NVIDIA GPU. By default the devices are the GPUs if there are any, else one CPU device.
///
/// ```
/// for device in rosehip_runtime::Device::all()? {
///     println!("{}: {} MiB", device.name(), device.memory_bytes() >> 20);
/// }
/// # Ok::<(), rosehip_runtime::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Device(pub(crate) &'static DeviceDescription);

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}

impl Eq for Device {}

impl Device {
    /// Every device, in HIP's order. There is at least one.
    pub fn all() -> Result<Vec<Self>> {
        // The runtime explains a failure to start only once, so it is kept here.
        static STARTED: LazyLock<Result<List<DeviceDescription>>> = LazyLock::new(|| explained((runtime().devices)()));
        Ok(STARTED.as_ref().map_err(Error::clone)?.get().iter().map(Self).collect())
    }

    /// The device at this place in [`Device::all`].
    pub fn get(index: usize) -> Result<Self> {
        let all = Self::all()?;
        let absent = || format!("there is no device {index}; the last is {}", all.len() - 1);
        all.get(index).copied().ok_or_else(|| Error::new(ErrorKind::NoDevice, absent()))
    }

    /// Its place in [`Device::all`], which is also its number for `hipSetDevice`.
    pub fn index(self) -> usize {
        self.0.index
    }

    /// The name of the processor or the GPU.
    pub fn name(self) -> &'static str {
        self.0.name.get()
    }

    /// The AMD architecture that the device presents itself as, such as `gfx1030`.
    pub fn architecture(self) -> &'static str {
        self.0.architecture.get()
    }

    /// How many multiprocessors run blocks. A CPU states as many as its architecture's GPUs have.
    pub fn multiprocessors(self) -> u32 {
        self.0.multiprocessors
    }

    /// The size of the device's memory.
    pub fn memory_bytes(self) -> usize {
        self.0.memory_bytes
    }

    /// Waits for the work of all the device's streams.
    pub fn synchronize(self) -> Result<()> {
        explained((runtime().synchronize_device)(self.index()))
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Device").field(&self.index()).field(&self.name()).finish()
    }
}

//! What a device says about itself.

#[derive(Clone, Debug)]
pub struct Properties {
    pub name: String,
    pub uuid: [u8; 16],
    /// Domain, bus and device.
    pub pci: [u32; 3],
    /// Whether the host can address this device's memory, and the device all of the host's.
    pub shares_host_memory: bool,
    pub memory_bytes: usize,
    pub cache_bytes: usize,
    pub multiprocessors: u32,
    /// The host's threads that do the multiprocessors' work, on a CPU device.
    pub workers: Option<usize>,
    pub threads_per_multiprocessor: u32,
    pub blocks_per_multiprocessor: u32,
    pub registers_per_block: u32,
    pub registers_per_multiprocessor: u32,
    pub shared_bytes_per_block: usize,
    pub shared_bytes_per_multiprocessor: usize,
    pub max_grid: [u32; 3],
    /// A block's threads along z, if the device allows fewer than HIP does.
    pub max_block_z: Option<u32>,
    /// The rate of `clock64`.
    pub clock_khz: u32,
    /// The rate of `wall_clock64`.
    pub wall_clock_khz: u32,
    pub memory_clock_khz: u32,
    pub memory_bus_bits: u32,
    pub abilities: Abilities,
}

/// What a GPU may lack or restrict, depending on the card, the operating system and its administrator.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    pub has_managed_memory: bool,
    /// Without this, the host must not touch managed memory while any kernel runs.
    pub has_concurrent_managed_access: bool,
    pub can_map_host_memory: bool,
    pub can_register_host_memory: bool,
    pub can_register_read_only: bool,
    pub can_use_host_pointer_when_registered: bool,
    pub has_virtual_memory: bool,
    pub has_cooperative_launch: bool,
    pub has_concurrent_kernels: bool,
    pub has_preemption: bool,
    pub has_error_correction: bool,
    /// It is a GPU that uses the host's memory chips.
    pub is_integrated: bool,
    /// A display's watchdog ends long kernels.
    pub has_kernel_timeout: bool,
    /// Who may use it, as a `hipComputeMode`.
    pub compute_mode: u32,
    pub copy_engines: u32,
    /// How many times faster `float` is than `double`.
    pub double_slowdown: u32,
}

impl Properties {
    /// The identifier as its vendor's tools write it, and as variables such as `HIP_VISIBLE_DEVICES` take it.
    pub fn uuid_text(&self) -> String {
        // AMD's sixteen bytes are already hexadecimal digits.
        if self.uuid.iter().all(u8::is_ascii_hexdigit) {
            return format!("GPU-{}", String::from_utf8_lossy(&self.uuid));
        }
        let digits = format!("{:032x}", u128::from_be_bytes(self.uuid));
        format!("GPU-{}-{}-{}-{}-{}", &digits[..8], &digits[8..12], &digits[12..16], &digits[16..20], &digits[20..])
    }
}

//! Reads an `ncclConfig_t`. All but `blocking` tunes AMD's kernels and networks, and is only checked.

use crate::prelude::*;

const MAGIC: u32 = 0xcafe_beef;
const UNDEFINED: i32 = i32::MIN;

/// Returns whether the communicator blocks. `otherwise` is for a null pointer.
pub fn is_blocking(config: Out<ncclConfig_t>, otherwise: bool) -> Result<bool> {
    let chosen = if config.is_null() { otherwise } else { check(read(config)?)?.blocking != 0 };
    Ok(match std::env::var("NCCL_COMM_BLOCKING").as_deref() {
        Ok("0") => false,
        Ok("1") => true,
        _ => chosen,
    })
}

/// The numbers that an older structure lacks are undefined.
fn read(given: Out<ncclConfig_t>) -> Result<ncclConfig_t> {
    // SAFETY: every version starts with its own size in bytes.
    let (size, bytes) = unsafe { (given.cast::<usize>().get()?, given.cast::<u8>().input()) };
    let size = size.min(size_of::<ncclConfig_t>());
    let mut config: ncclConfig_t = bytemuck::cast([UNDEFINED; size_of::<ncclConfig_t>() / size_of::<i32>()]);
    bytemuck::bytes_of_mut(&mut config)[..size].copy_from_slice(bytes.slice(size)?);
    Ok(config)
}

fn check(config: ncclConfig_t) -> Result<ncclConfig_t> {
    require(config.magic == MAGIC, "the configuration did not start as NCCL_CONFIG_INITIALIZER")?;
    let ranges = [
        ("blocking", config.blocking, 0..=1),
        ("cgaClusterSize", config.cgaClusterSize, 0..=i32::MAX),
        ("minCTAs", config.minCTAs, 1..=config.maxCTAs),
        ("maxCTAs", config.maxCTAs, 1..=i32::MAX),
        ("splitShare", config.splitShare, 0..=1),
    ];
    for (name, value, range) in ranges {
        require(value == UNDEFINED || range.contains(&value), format_args!("{name} cannot be {value}"))?;
    }
    Ok(config)
}

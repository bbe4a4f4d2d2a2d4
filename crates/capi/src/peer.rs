//! Devices that use each other's memory.

use crate::prelude::*;

#[hip("4.2")]
fn hipDeviceCanAccessPeer(can_access: Out<i32>, device: i32, peer: i32) -> Status {
    can_access.set_with(|| Ok(Device::get(device)?.can_access(Device::get(peer)?).into()))
}

#[hip("4.2")]
pub fn hipDeviceEnablePeerAccess(peer: i32, flags: u32) -> Status {
    valid(flags == 0)?;
    Device::current()?.set_peer_access(Device::get(peer)?, true)
}

#[hip("4.2")]
pub fn hipDeviceDisablePeerAccess(peer: i32) -> Status {
    Device::current()?.set_peer_access(Device::get(peer)?, false)
}

#[hip("4.2")]
fn hipDeviceGetP2PAttribute(value: Out<i32>, attribute: hipDeviceP2PAttr, device: i32, peer: i32) -> Status {
    value.set_with(|| {
        let (device, peer) = (Device::get(device)?, Device::get(peer)?);
        require(device != peer, Error::InvalidDevice)?;
        let can_access = device.can_access(peer);
        match attribute {
            hipDevP2PAttrPerformanceRank => Ok(0),
            hipDevP2PAttrAccessSupported | hipDevP2PAttrHipArrayAccessSupported => Ok(can_access.into()),
            hipDevP2PAttrNativeAtomicSupported => Ok((can_access && device.properties().shares_host_memory).into()),
            _ => Err(Error::InvalidValue),
        }
    })
}

#[hip("4.2", partly = "every pair is reported as one hop of PCI Express")]
fn hipExtGetLinkTypeAndHopCount(device: i32, peer: i32, link: Out<u32>, hops: Out<u32>) -> Status {
    const PCI_EXPRESS: u32 = 2;
    valid(device >= 0 && peer >= 0 && device != peer && !link.is_null() && !hops.is_null())?;
    Device::get(device).and(Device::get(peer))?;
    link.set(PCI_EXPRESS).and(hops.set(1))
}

//! Allocations that other processes use too.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use rosehip_device::{Ticket, cannot_share, is_memory_file, memory_file_with};

use super::mapped::address_space;
use super::{Allocation, Kind, Owner, Pool, PoolOptions, claim, find, track};
use crate::process::PerProcess;
use crate::sync::{Mutex, rank};
use crate::{Address, Device, Error, Result, Runtime, forbid_device_wait_in_callback, require, valid};

/// What each ticket was opened as, and how many times.
static OPENED: PerProcess<Mutex<BTreeMap<Ticket, (Address, usize)>, { rank::RANGES }>> =
    PerProcess::new(Mutex::default);

/// For the whole of the device allocation that holds this address.
pub fn export(address: Address) -> Result<Ticket> {
    ticket(&*find(address).filter(|found| found.kind == Kind::Device).ok_or(Error::InvalidValue)?)
}

fn ticket(allocation: &Allocation) -> Result<Ticket> {
    let space = address_space(allocation.owner_device()?)?;
    Ok(space.export_allocation(allocation.address, allocation.bytes, allocation.id as u64)?)
}

/// Opening a ticket again gives the same address, to be closed as often.
pub fn open(device: &'static Device, ticket: &Ticket) -> Result<Address> {
    require(!address_space(device)?.is_own(ticket), Error::InvalidContext)?;
    let mut opened = OPENED.get().lock();
    if let Some((address, count)) = opened.get_mut(ticket) {
        *count += 1;
        return Ok(*address);
    }
    let address = attach(device, ticket, Kind::Borrowed)?;
    opened.insert(*ticket, (address, 1));
    Ok(address)
}

fn attach(device: &'static Device, ticket: &Ticket, kind: Kind) -> Result<Address> {
    let (memory, bytes) = address_space(device)?.open_allocation(ticket)?.ok_or(Error::InvalidValue)?;
    let allocation = Allocation::new(memory.address(), bytes, kind, device.ordinal());
    Ok(track(Allocation { owner: Owner::Itself(memory), is_used_by_other_devices: true.into(), ..allocation }))
}

pub fn close(address: Address) -> Result<()> {
    forbid_device_wait_in_callback()?;
    let mut opened = OPENED.get().lock();
    let (&ticket, (_, count)) = opened.iter_mut().find(|(_, (at, _))| *at == address).ok_or(Error::InvalidValue)?;
    *count -= 1;
    if *count > 0 {
        return Ok(());
    }
    opened.remove(&ticket);
    drop(opened);
    let allocation = find(address).ok_or(Error::InvalidValue)?;
    let waited = allocation.wait_until_unused();
    claim(&allocation).and(waited)
}

/// Resetting a device closes what was opened on it.
pub(super) fn forget_closed() {
    OPENED.get().lock().retain(|_, (address, _)| find(*address).is_some());
}

impl Pool {
    /// Each allocation's ticket is enough to reach it, so the file holds only the access flags, a byte for each device.
    pub fn export(&self) -> Result<OwnedFd> {
        valid(self.is_exportable())?;
        address_space(self.device())?;
        let access = self.with_options(|options| options.access.clone());
        let flags = |device: &Device| access.get(&device.ordinal()).map_or(0, |&flags| flags as u8);
        let bytes: Vec<_> = Runtime::get()?.devices().map(flags).collect();
        Ok(memory_file_with(&bytes).map_err(cannot_share)?.into())
    }

    pub fn import(device: &'static Device, file: BorrowedFd) -> Result<Arc<Self>> {
        valid(is_memory_file(file))?;
        let mut bytes = vec![0; Runtime::get()?.devices().len()];
        file.try_clone_to_owned().and_then(|file| File::from(file).read_at(&mut bytes, 0)).map_err(cannot_share)?;
        let access = bytes.into_iter().map(u32::from).enumerate().collect();
        Ok(Self::new(device, PoolOptions { access, ..PoolOptions::default() }))
    }

    fn is_exportable(&self) -> bool {
        self.with_options(|options| options.handle_types != 0)
    }

    pub fn export_allocation(address: Address) -> Result<Ticket> {
        let is_exportable = |found: &Arc<Allocation>| found.pool().is_some_and(|pool| pool.is_exportable());
        ticket(&*find(address).filter(is_exportable).ok_or(Error::InvalidValue)?)
    }

    /// The result is freed like any allocation from a pool.
    pub fn import_allocation(&self, ticket: &Ticket) -> Result<Address> {
        attach(self.device(), ticket, Kind::Pooled)
    }
}

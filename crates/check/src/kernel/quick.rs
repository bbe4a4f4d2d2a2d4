//! Short ways for accesses in which nothing is wrong, which is nearly all of them.
//!
//! Once the general hook has dealt with a site, one of these takes its place. Each knows one kind of memory, access and
//! form, and leaves whatever it cannot settle at a glance, with the lanes after that, to the general hook.

use std::ptr;

use rosehip_abi::check::{Class, Exchange, Form, Hook};
use rosehip_device::Address;

use super::Watcher;
use super::cells::{PAGE_BYTES, Span};
use super::cursor::Target;
use super::hooks::general;
use super::shared::are_clean;
use crate::memory::Kind;

/// Global memory that the launch never writes, other global memory, and shared memory.
const CONSTANT: u8 = 0;
const GLOBAL: u8 = 1;
const SHARED: u8 = 2;

const READ: u8 = 0;
const WRITE: u8 = 1;
/// An atomic update whose result nobody looks at.
const UPDATE: u8 = 2;

/// Each row's lanes lie side by side, or share one address, or each lane goes by itself.
const DENSE: u8 = 0;
const BROADCAST: u8 = 1;
const SCATTERED: u8 = 2;

impl Watcher<'_> {
    /// The hook for a site whose next access is like this one.
    pub(super) fn quick_hook(&self, site: u32, form: Form) -> Option<Hook> {
        #[cfg(target_arch = "x86_64")]
        if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")) {
            return None;
        }
        let (kernel, cursor) = (&self.reporter.launch.kernel, &self.cursors[site as usize]);
        let access = Some(&kernel.accesses[site as usize]).filter(|_| !form.has_taints)?;
        let memory = match &cursor.target {
            Target::Global(region, Some(_)) if region.pages.is_none() => CONSTANT,
            Target::Global(region, Some(_)) if region.record.kind != Kind::Lent => GLOBAL,
            Target::Shared(_) => SHARED,
            _ => return None,
        };
        let action = match access.class {
            Class::Read if !access.is_admitted => READ,
            Class::Write => WRITE,
            Class::Update if !kernel.acquires && access.fence.is_none() => UPDATE,
            _ => return None,
        };
        let layout = match form.stride as usize {
            _ if form.row_length == 1 => SCATTERED,
            0 if action == WRITE => DENSE,
            0 => BROADCAST,
            stride if stride == cursor.access_bytes && action != UPDATE => DENSE,
            _ => SCATTERED,
        };
        macro_rules! choose {
            ($(($memory:ident, $action:ident, $($layout:ident)+))+) => {
                match (memory, action, layout) {
                    $($(($memory, $action, $layout) => Some(hook::<$memory, $action, $layout> as Hook),)+)+
                    _ => None,
                }
            };
        }
        choose! {
            (CONSTANT, READ, DENSE BROADCAST SCATTERED)
            (GLOBAL, READ, DENSE BROADCAST SCATTERED)
            (GLOBAL, WRITE, DENSE SCATTERED)
            (GLOBAL, UPDATE, BROADCAST SCATTERED)
            (SHARED, READ, DENSE BROADCAST SCATTERED)
            (SHARED, WRITE, DENSE SCATTERED)
            (SHARED, UPDATE, BROADCAST SCATTERED)
        }
    }
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2"))]
unsafe extern "C" fn hook<const MEMORY: u8, const ACTION: u8, const LAYOUT: u8>(
    exchange: *mut Exchange,
    site: u32,
    lanes: u64,
    first: u64,
    base: Address,
    form: Form,
) {
    // SAFETY: a kernel passes its watcher's exchange, filled in as the contract says.
    unsafe {
        let left = settle::<MEMORY, ACTION, LAYOUT>(&mut *exchange.cast(), site, lanes, first, base, form);
        if left != 0 {
            general(exchange, site, left, first, base, form);
        }
    }
}

/// Gives the lanes that are left.
///
/// # Safety
/// The exchange is filled in for this call.
#[inline(always)]
unsafe fn settle<const MEMORY: u8, const ACTION: u8, const LAYOUT: u8>(
    watcher: &mut Watcher,
    site: u32,
    mut lanes: u64,
    first: u64,
    base: Address,
    form: Form,
) -> u64 {
    let Watcher { exchange, cursors, shared, clock, taints, .. } = watcher;
    let cursor = &mut cursors[site as usize];
    let has_bases = LAYOUT == SCATTERED && form.has_bases;
    let is_usual = cursor.form == Some(form) && !clock.is_acquiring() && (ACTION == WRITE || !taints.are_loaded);
    if !is_usual || !(has_bases || cursor.bases.contains(&base)) {
        return lanes;
    }
    let (bases, start, size, bytes) = (cursor.bases.clone(), cursor.start, cursor.bytes, cursor.access_bytes);
    let (distance, class) = (cursor.distance, [Class::Read, Class::Write, Class::Update][ACTION as usize]);
    let (mut variable, mut global) = match &mut cursor.target {
        Target::Shared(index) if MEMORY == SHARED => (Some(&mut shared[*index]), None),
        Target::Global(region, Some(touched)) if MEMORY != SHARED => (None, Some((&**region, touched))),
        _ => return lanes,
    };
    let set = global.as_ref().and_then(|&(region, _)| region.record.set_bytes());
    let (cell, view) = (clock.cell(first, site), clock.view(first));
    let (row_length, stride) = (usize::from(form.row_length), form.stride as usize);
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize % 64;
        let (row, within) = (lane >> (row_length.trailing_zeros() % 8), lane & row_length.wrapping_sub(1));
        let threads =
            if LAYOUT == SCATTERED { 1 } else { ((lanes >> lane).trailing_ones() as usize).min(row_length - within) };
        let address = exchange.addresses[row].wrapping_add(within.wrapping_mul(stride));
        let (offset, length) = (address.wrapping_sub(start), if LAYOUT == DENSE { threads * bytes } else { bytes });
        // One lane's store to a uniform address is dense too, but those of several lanes are not.
        let is_crowded = LAYOUT == DENSE && ACTION == WRITE && stride == 0 && threads > 1;
        if offset >= size
            || length > size - offset
            || is_crowded
            || (has_bases && !bases.contains(&exchange.bases[lane]))
        {
            break;
        }
        let span = |offset: usize| Span::new(offset, bytes, threads, LAYOUT == BROADCAST, cell + lane as u64);
        let slot = if LAYOUT == BROADCAST { lane - within } else { lane };
        let (data, open) = (exchange.values.as_mut_ptr().wrapping_add(slot * bytes), address.wrapping_add(distance));
        // SAFETY: the bytes lie within the cursor's memory, and the data within the exchange.
        let transfer = || unsafe {
            match ACTION {
                READ => copy(open as _, data, length),
                WRITE => copy(data, open as _, length),
                _ => {}
            }
        };
        if let Some(variable) = &mut variable {
            let is_set = variable.is_all_set || ACTION == WRITE || are_clean(&variable.taints[offset..offset + length]);
            if !is_set || !variable.try_access(span(offset), class, view) {
                break;
            }
            if ACTION == WRITE && !variable.is_all_set {
                variable.taints[offset..offset + length].fill(0);
            }
            transfer();
        } else if let Some((region, touched)) = &mut global {
            if ACTION != WRITE && set.is_some_and(|set| set.first(offset..offset + length, false).is_some()) {
                break;
            }
            if MEMORY == GLOBAL {
                let Some(page) = region.page(offset).filter(|_| offset % PAGE_BYTES + length <= PAGE_BYTES) else {
                    break;
                };
                let mut cells = page.lock();
                if !cells.try_access(span(offset % PAGE_BYTES), class, view) {
                    break;
                }
                transfer();
            } else {
                transfer();
            }
            touched.insert(offset, length);
            set.filter(|_| ACTION == WRITE).into_iter().for_each(|set| set.insert(offset..offset + length));
        }
        if ACTION == UPDATE {
            exchange.details[lane..lane + threads].fill(distance as u64);
        }
        lanes &= if LAYOUT == SCATTERED { lanes - 1 } else { !(u64::MAX >> (64 - threads) << lane) };
    }
    lanes
}

/// A single number moves in one piece, as other threads expect, and no short length costs a call.
///
/// # Safety
/// Both ranges are valid, and apart.
#[inline(always)]
pub unsafe fn copy(from: *const u8, to: *mut u8, length: usize) {
    // SAFETY: as the caller promises. The two ends overlap in the middle.
    unsafe {
        let ends = |part: usize| {
            ptr::copy_nonoverlapping(from, to, part);
            ptr::copy_nonoverlapping(from.add(length - part), to.add(length - part), part);
        };
        if length == 4 {
            ptr::copy_nonoverlapping(from, to, 4);
        } else if length > 32 {
            match length {
                ..=64 => ends(32),
                65..=128 => ends(64),
                _ => ptr::copy_nonoverlapping(from, to, length),
            }
        } else {
            match length {
                16.. => ends(16),
                8.. => ends(8),
                4.. => ends(4),
                2.. => ends(2),
                _ => ptr::copy_nonoverlapping(from, to, 1),
            }
        }
    }
}

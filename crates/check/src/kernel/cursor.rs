//! Finds the memory that an access is meant for, and remembers it for the site's next access.

use std::ops::Range;
use std::sync::Arc;

use rosehip_abi::check::{Form, Hook};
use rosehip_device::Address;

use super::Watcher;
use super::footprint::Touched;
use super::launch::Region;
use super::walk::Walk;
use crate::finding::kernel::Object;
use crate::memory::{self, Kind, Record};

/// Nothing is ever mapped this close to a null pointer.
const NULL_BYTES: usize = 64 << 10;
/// An address this close to shared memory is meant for it. The workspace has more slack than that.
const SHARED_REACH: usize = 64 << 10;

#[derive(Default)]
pub enum Target {
    /// Not the checker's business: private memory, or the host's ordinary memory.
    #[default]
    Foreign,
    /// By its index.
    Shared(usize),
    Global(Arc<Region>, Option<Touched>),
}

#[derive(Default)]
pub struct Cursor {
    site: u32,
    /// Those of one thread's access.
    pub access_bytes: usize,
    /// That for which the site's hook was chosen. No call has the default.
    pub form: Form,
    /// The bases that lead here.
    pub bases: Range<Address>,
    pub start: Address,
    pub bytes: usize,
    /// To the open view.
    pub distance: usize,
    pub target: Target,
    /// Takes what a walk or an express hook leaves.
    pub other_hook: Option<Hook>,
    pub walk: Walk,
    /// The last addresses of even and of odd rows, from which the next are guessed.
    pub last_rows: [Address; 2],
    /// Threads have raced here to store the same value.
    pub has_agreed: bool,
}

impl Cursor {
    #[inline(always)]
    pub fn admits(&self, base: Address, address: Address, bytes: usize) -> bool {
        let offset = address.wrapping_sub(self.start);
        self.bases.contains(&base) & (offset < self.bytes) & (bytes <= self.bytes.wrapping_sub(offset))
    }

    pub fn is_on(&self, record: &Arc<Record>) -> bool {
        matches!(&self.target, Target::Global(region, _) if Arc::ptr_eq(&region.record, record))
    }
}

impl Drop for Cursor {
    fn drop(&mut self) {
        self.end_walk();
        if let Target::Global(region, Some(touched)) = std::mem::take(&mut self.target) {
            region.return_touched(self.site, touched);
        }
    }
}

/// What lies at an address, or just beside it.
enum Home {
    Shared(usize),
    Record(Arc<Record>),
    Foreign,
    Nothing,
}

impl Watcher<'_> {
    fn home(&self, address: Address) -> (Home, Range<Address>) {
        let range = |index: usize| {
            let start = self.shared_base + self.shared[index].offset;
            start..start + self.shared[index].taints.len()
        };
        let near_shared = self.shared_base - SHARED_REACH..range(self.shared.len() - 1).end + SHARED_REACH;
        if near_shared.contains(&address) {
            let index = (0..self.shared.len()).rfind(|&index| range(index).start <= address).unwrap_or(0);
            return (Home::Shared(index), range(index));
        }
        if let Some(record) = memory::find(address) {
            let range = record.range();
            return (Home::Record(record), range);
        }
        match memory::unrecorded_around(address).filter(|_| address >= NULL_BYTES) {
            Some(free) if address < near_shared.start => {
                (Home::Foreign, free.start.max(NULL_BYTES)..free.end.min(near_shared.start))
            }
            Some(free) => (Home::Foreign, free.start.max(near_shared.end)..free.end),
            None => (Home::Nothing, 0..0),
        }
    }

    /// Moves a site's cursor to where this access is in order. Otherwise it gives what the access was meant for, and the
    /// address at which that starts.
    #[inline(never)]
    pub(super) fn seek(
        &mut self,
        site: u32,
        base: Address,
        address: Address,
        bytes: usize,
    ) -> Result<(), (Object, Address)> {
        let launch = self.reporter.launch;
        let access = &launch.kernel.accesses[site as usize];
        let is_live = |home: &Home| !matches!(home, Home::Record(record) if !record.is_live_for(launch.record.stamp));
        let fits = |(home, range): &(Home, Range<Address>)| {
            range.contains(&address) && bytes <= range.end - address && is_live(home)
        };
        let mut meant = self.home(base);
        let mut bases = if meant.1.contains(&base) { meant.1.clone() } else { base..base.saturating_add(1) };
        if !fits(&meant) {
            let mut found = self.home(address);
            let is_lent = |home: &Home| matches!(home, Home::Record(record) if record.kind == Kind::Lent);
            let goes_by_address = match meant.0 {
                Home::Foreign | Home::Nothing => true,
                // Neighbouring mappings form one range.
                _ if is_lent(&meant.0) => is_lent(&found.0) && is_lent(&self.home(address.wrapping_add(bytes - 1)).0),
                _ if access.names_variable || matches!(found.0, Home::Foreign) || !fits(&found) => false,
                // The base is the end of the neighbour, or has been moved out of its allocation beforehand.
                _ => found.1.end == base || !(meant.1.start..=meant.1.end).contains(&base) || !is_live(&meant.0),
            };
            if goes_by_address && is_lent(&meant.0) && !fits(&found) {
                found = (Home::Foreign, address..address + bytes);
            }
            if goes_by_address {
                (meant, bases) = (found, base..base.saturating_add(1));
            }
        }
        let (is_in_order, (home, range)) = (fits(&meant), meant);
        let access_bytes = usize::from(access.members) * usize::from(access.member_bytes);
        // It gives back what it holds first, which it may need again.
        self.cursors[site as usize] = Cursor::default();
        let target = match home {
            Home::Foreign if is_in_order => Target::Foreign,
            Home::Shared(index) if is_in_order => Target::Shared(index),
            Home::Record(record) if is_in_order => {
                let region = launch.region(&record);
                let touched = (record.kind != Kind::Heap).then(|| region.take_touched(site, access_bytes));
                Target::Global(region, touched)
            }
            Home::Shared(index) => return Err((self.shared[index].describer(&launch.kernel.plan)(), range.start)),
            Home::Record(record) => return Err((Object::Memory(record), range.start)),
            Home::Foreign | Home::Nothing => return Err((Object::Nothing, 0)),
        };
        let distance = memory::open_view(range.start).wrapping_sub(range.start);
        self.cursors[site as usize] = Cursor {
            site,
            access_bytes,
            form: Form::default(),
            bases,
            start: range.start,
            bytes: range.len(),
            distance,
            target,
            other_hook: None,
            walk: Walk::default(),
            last_rows: [0; 2],
            has_agreed: false,
        };
        Ok(())
    }
}

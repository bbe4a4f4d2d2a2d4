//! The CPU device's part in `rosehip check`.

use rosehip_check::{memory, session};
use rosehip_device::Rows;

use crate::transfer::{Source, Transfer};
use crate::work::Work;

/// What a transfer sets, by the program's addresses.
pub struct Written {
    to: Rows,
    from: Source,
    row_bytes: usize,
    rows: usize,
}

pub fn transfer(to: Rows, from: Source, row_bytes: usize, rows: usize) -> Work {
    if !session::is_on() {
        return Work::Transfer(Transfer::new(to, from, row_bytes, rows), None);
    }
    let open = |rows: Rows| Rows { address: memory::open_view(rows.address), ..rows };
    let source = if let Source::Rows(from) = from { Source::Rows(open(from)) } else { from };
    let written = Box::new(Written { to, from, row_bytes, rows });
    Work::Transfer(Transfer::new(open(to), source, row_bytes, rows), Some(written))
}

impl Written {
    pub fn record(&self) {
        for row in 0..self.rows {
            let at = |rows: Rows| rows.address + row * rows.pitch;
            match self.from {
                Source::Rows(from) => memory::copied(at(self.to), at(from), self.row_bytes),
                Source::Pattern(_) => memory::written(at(self.to), self.row_bytes),
            }
        }
    }
}

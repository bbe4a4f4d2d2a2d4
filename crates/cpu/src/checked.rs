//! The CPU device's part in `rosehip check`.

use rosehip_abi::image::{Program, Variable};
use rosehip_check::memory::{self, Kind, Origin};
use rosehip_check::session;
use rosehip_device::{Address, Rows};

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

/// Keeps a module's variables on the checker's record.
pub struct Variables(Vec<Address>);

impl Variables {
    pub fn record(data: Address, program: &Program) -> Self {
        let record = |Variable { name, extent, .. }: &Variable| {
            let kind = Kind::Variable(name.clone());
            memory::allocated(data + extent.offset as usize, extent.bytes as usize, kind, Origin::Unknown).address
        };
        Self(
            program
                .variables
                .iter()
                .filter(|variable| session::is_on() && variable.extent.bytes > 0)
                .map(record)
                .collect(),
        )
    }
}

impl Drop for Variables {
    fn drop(&mut self) {
        self.0.iter().for_each(|&address| _ = memory::freed(address, Origin::Unknown));
    }
}

//! Time by kernel.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use rosehip_device::short_name;
use rosehip_observe::trace::{Action, Event};

use crate::words::inert;

const MAX_ROWS: usize = 30;
const MAX_NAME_CHARACTERS: usize = 100;

/// By symbol, or by a name in brackets for what is no kernel.
#[derive(Default)]
pub(super) struct Table(HashMap<String, Row>);

#[derive(Clone, Copy, Default)]
struct Row {
    calls: u64,
    total: u64,
    longest: u64,
}

impl Table {
    pub fn add(&mut self, event: &Event) {
        let Event::Work(work) = event else { return };
        let key = match &work.action {
            Action::Kernel { symbol, .. } => symbol.clone(),
            Action::Task { name } => name.clone(),
            other => format!("({})", super::events::category(other)),
        };
        let (row, time) = (self.0.entry(key).or_default(), work.end.saturating_sub(work.start));
        *row = Row { calls: row.calls + 1, total: row.total + time, longest: row.longest.max(time) };
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows: Vec<_> = self.0.iter().collect();
        rows.sort_by_key(|&(name, row)| (std::cmp::Reverse(row.total), name));
        let all = rows.iter().map(|(_, row)| row.total).sum::<u64>().max(1);
        if !rows.is_empty() {
            writeln!(f, "{:>6} {:>10} {:>9} {:>10} {:>10}  kernel", "share", "total", "calls", "mean", "longest")?;
        }
        for (symbol, Row { calls, total, longest }) in rows.iter().take(MAX_ROWS) {
            let share = 100.0 * *total as f64 / all as f64;
            let [total, mean, longest] = [*total, total / calls, *longest].map(Duration::from_nanos);
            let name: String = inert(&short_name(symbol)).chars().take(MAX_NAME_CHARACTERS).collect();
            writeln!(f, "{share:>5.1}% {total:>10.2?} {calls:>9} {mean:>10.2?} {longest:>10.2?}  {name}")?;
        }
        if rows.len() > MAX_ROWS {
            writeln!(f, "and {} more, which the trace shows", rows.len() - MAX_ROWS)
        } else {
            Ok(())
        }
    }
}

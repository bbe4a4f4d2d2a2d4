//! The tables with which a generator draws from Poisson distributions.

use crate::discrete::Table;
use crate::prelude::*;
use crate::request::Parameters;

/// Above this mean rocRAND rounds a normal distribution.
const MAX_EXACT_MEAN: f64 = 4000.0;

struct Entry {
    mean: f64,
    table: Table,
    /// A graph copies the table each time that it runs, so the generator has to keep it.
    is_in_graph: bool,
}

/// The latest table, and those that graphs use.
#[derive(Default)]
pub struct PoissonTables(Vec<Entry>);

impl PoissonTables {
    /// The scratch memory holds the table, and must outlive the launch.
    pub fn prepare(
        &mut self,
        stream: &Stream,
        mean: f64,
        is_quasi_random: bool,
    ) -> Outcome<(Parameters, Option<Scratch>)> {
        if mean > MAX_EXACT_MEAN {
            return Ok((Parameters { mean, deviation: mean.sqrt(), ..Parameters::default() }, None));
        }
        let entry = self.find_or_make(mean)?;
        entry.is_in_graph |= stream.captures();
        let bytes = entry.table.bytes();
        let scratch = stream.scratch(bytes.len())?;
        // SAFETY: the table is in ordinary memory, and stays there if a graph needs it.
        unsafe { stream.copy(scratch.address(), bytes.as_ptr() as usize, bytes.len()) }?;
        let description = entry.table.describe(scratch.address());
        let parameters = Parameters {
            thresholds: if is_quasi_random { description.cumulative } else { description.thresholds },
            aliases: description.aliases,
            table_size: description.size,
            table_offset: description.offset,
            ..Parameters::default()
        };
        Ok((parameters, Some(scratch)))
    }

    fn find_or_make(&mut self, mean: f64) -> Outcome<&mut Entry> {
        self.0.retain(|entry| entry.is_in_graph || entry.mean == mean);
        let index = self.0.iter().position(|entry| entry.mean == mean).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(Entry { mean, table: Table::poisson(mean)?, is_in_graph: false });
        }
        Ok(&mut self.0[index])
    }
}

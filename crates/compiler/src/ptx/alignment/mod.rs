//! Makes misaligned accesses work, as [`rosehip_abi::ptx::alignment`] describes.
//!
//! It reads the finished PTX, since the code generator joins accesses and expands copies. In
//! `((float4*)(a + row * n))[t]`, the address is a multiple of 16 if `a` is and if `n` is a multiple of 4. Those become
//! the kernel's assumptions. With an offset that is loaded in the place of `row * n`, the access gets a test.
//!
//! A pointer that is itself loaded from memory, or passed to a function that is not inlined, is trusted for single
//! numbers. A test at each of those would slow down every program that keeps its pointers in a struct.

mod listing;
mod residues;

use std::collections::BTreeSet;

use rosehip_abi::ptx::alignment::{Access, describe, rewrite_lines};
use rustc_hash::FxHashSet;

use self::listing::Listing;
use self::residues::{Demands, Residues, Trust};

pub fn forgive(text: &str) -> String {
    let mut unproved = FxHashSet::default();
    let mut comments = String::new();
    for function in Listing::of_functions(text) {
        let [certain, for_vectors, for_numbers] =
            [Trust::Nothing, Trust::Arguments, Trust::ArgumentsAndLoads].map(|trust| Residues::new(&function, trust));
        let mut demands = Demands::new(&certain);
        let mut assumptions = BTreeSet::new();
        for (line, access, base) in &function.accesses {
            let residues = if access.members.len() > 1 { &for_vectors } else { &for_numbers };
            if residues.is_aligned(*base, access) {
                assumptions.extend(demands.of(residues, *base, access));
            } else {
                unproved.insert(*line);
            }
        }
        if !assumptions.is_empty() {
            comments += &describe(function.name, assumptions);
        }
    }
    let test = |number, line| unproved.contains(&number).then(|| Some(Access::parse(line)?.forgiving(false)))?;
    rewrite_lines(text, test) + &comments
}

//! The PTX of a kernel for launches with misaligned arguments, as [`rosehip_abi::ptx::alignment`] describes them.
//!
//! It is a module of its own, made at the first such launch, so that other programs never pay for it. It has the first
//! module's variables by their addresses.

use std::collections::HashMap;

use rosehip_abi::ptx::alignment::{Access, rewrite_lines, tested_in};
use rosehip_device::Address;

/// `ptxas` takes no lower limit.
const LEAST_REGISTERS: u32 = 24;

pub struct Request<'a> {
    pub text: &'a str,
    pub entry: &'a str,
    /// Smaller accesses are still known to be aligned.
    pub least_bytes: u32,
    /// With no more than the first entry has, it fits wherever that does.
    pub registers: u32,
}

/// `locate` gives a variable's address in the first module, unless the driver has dropped it as unused.
pub fn module_text(request: &Request, locate: impl Fn(&str) -> Option<Address>) -> String {
    let text = without_other_entries(request);
    let variables = Variables::of(&text, locate);
    rewrite_lines(&text, |_, line| {
        let tested = tested_in(line);
        let forgive = |instruction: &str| {
            let access = Access::parse(instruction).filter(|access| access.is_forgivable())?;
            (tested.is_some() || access.bytes() >= request.least_bytes).then(|| access.forgiving(true))
        };
        let instruction = tested.or(line.strip_prefix('\t'))?;
        match variables.relocate(instruction) {
            Some((setup, moved)) => Some(format!("{{ {setup} {} }}", forgive(&moved).unwrap_or(moved))),
            None => forgive(instruction),
        }
    })
}

fn without_other_entries(request: &Request) -> String {
    let mut pieces = request.text.split(".visible .entry ");
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let Some((entry, after)) = piece.split_once("\n}\n") else { continue };
        if entry.split('(').next() == Some(request.entry) {
            let limit = format!("\n.maxnreg {}\n{{\n", request.registers.max(LEAST_REGISTERS));
            text += &format!(".visible .entry {}\n}}\n", entry.replacen("\n{\n", &limit, 1));
        }
        text += after;
    }
    text
}

struct Variables<'a> {
    /// Each with whether it is in the constant bank.
    places: HashMap<&'a str, (Address, bool)>,
    /// The bank's addresses have 32 bits. Here they are offsets from this, in global memory.
    bank: Address,
}

impl<'a> Variables<'a> {
    fn of(text: &'a str, locate: impl Fn(&str) -> Option<Address>) -> Self {
        let declared = |line: &'a str| {
            let mut words = line.strip_prefix(".visible ").unwrap_or(line).split(' ');
            let space = words.next().filter(|&space| space == ".global" || space == ".const")?;
            let name = words.skip(2).find(|word| !word.starts_with('.'))?.split(['[', ';']).next()?;
            Some((name, (locate(name)?, space == ".const")))
        };
        let places: HashMap<_, _> = text.lines().filter_map(declared).collect();
        let bank = places.values().filter(|place| place.1).map(|place| place.0).min().unwrap_or(0);
        Self { places, bank }
    }

    /// For an instruction that names a variable or uses the constant bank: what must come before it, and its new text.
    fn relocate(&self, line: &str) -> Option<(String, String)> {
        let mut line = line.to_string();
        let mut setup = String::new();
        let mut words = line.split([' ', '\t', ',', ';', '[', ']', '+']);
        if let Some((name, &(address, is_constant))) = words.find_map(|word| self.places.get_key_value(word)) {
            let (bits, number) = if is_constant { (32, address - self.bank) } else { (64, address) };
            setup = format!(".reg .b{bits} %variable; mov.b{bits} %variable, {number};");
            let start = line.rfind(name)?;
            line.replace_range(start..start + name.len(), "%variable");
        }
        if let Some(base) = Access::parse(&line).filter(|access| access.has("const")).map(|access| access.base) {
            setup += &format!(" .reg .b64 %place; cvt.s64.s32 %place, {base}; add.s64 %place, %place, {};", self.bank);
            line = line.replacen("ld.const", "ld.global", 1).replacen(&format!("[{base}"), "[%place", 1);
        } else if let Some(operands) = line.strip_prefix("cvta.const.u64") {
            line = format!("add.s64 {}, {};", operands.trim_end_matches(';'), self.bank);
        } else if setup.is_empty() {
            return None;
        }
        Some((setup, line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_has_one_entry_and_the_first_modules_variables() {
        let text = ".visible .global .align 16 .b8 counts[8];\n.visible .const .align 16 .b8 table[8];\n\
                    .visible .entry other()\n{\n\ttrap;\n}\n.visible .entry wanted()\n{\n\
                    \tld.const.b16 %rs1, [table+2];\n\tst.global.b16 [counts], %rs1;\n\tld.global.b32 %r1, [%rd1];\n}\n";
        let request = Request { text, entry: "wanted", least_bytes: 4, registers: 40 };
        let copy = module_text(&request, |name| Some(if name == "counts" { 4096 } else { 8192 }));
        assert!(!copy.contains("trap") && copy.contains(".maxnreg 40"), "{copy}");
        assert!(copy.contains("%place, 8192; ld.global.b16 %rs1, [%place+2];"), "{copy}");
        assert!(copy.contains("%variable, 4096; st.global.b16 [%variable], %rs1;"), "{copy}");
        assert_eq!(copy.lines().filter_map(tested_in).collect::<Vec<_>>(), ["ld.global.b32 %r1, [%rd1];"]);
    }
}

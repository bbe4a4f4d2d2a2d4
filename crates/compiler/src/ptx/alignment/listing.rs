//! The integer arithmetic and the accesses of a function in LLVM's PTX.

use rosehip_abi::ptx::alignment::Access;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub enum Operand {
    Register(usize),
    Number(i64),
    /// The address of a variable, with this alignment.
    Variable(u64),
    Unknown,
}

/// What an instruction puts in a register, as far as its low bits go.
#[derive(Clone, Copy)]
pub enum Definition {
    /// One of the two.
    Either(Operand, Operand),
    Add(Operand, Operand),
    Subtract(Operand, Operand),
    And(Operand, Operand),
    Or(Operand, Operand),
    Xor(Operand, Operand),
    /// The product of the first two, plus the third.
    MultiplyAdd(Operand, Operand, Operand),
    ShiftRight(Operand, u32),
    /// A kernel's parameter by its number, from an offset on.
    Argument(u32, u32),
    /// 64 bits from memory or from another function, which may be a pointer.
    Loaded,
    Unknown,
}

#[derive(Default)]
pub struct Listing<'a> {
    pub name: &'a str,
    /// For each register, everything that is put in it. Special registers have nothing.
    pub definitions: Vec<Vec<Definition>>,
    /// Those that can be forgiven, each with its line's number and its base.
    pub accesses: Vec<(usize, Access<'a>, Operand)>,
    is_kernel: bool,
    registers: FxHashMap<&'a str, usize>,
    /// The registers that hold a parameter's address.
    parameters: FxHashMap<&'a str, &'a str>,
}

type Alignments<'a> = FxHashMap<&'a str, u64>;

impl<'a> Listing<'a> {
    pub fn of_functions(text: &'a str) -> Vec<Self> {
        let mut alignments = Alignments::default();
        let mut functions = Vec::new();
        let mut open = Self::default();
        for (number, line) in text.lines().enumerate() {
            let code = line.split("//").next().unwrap_or_default().trim();
            if line.starts_with('}') {
                functions.push(std::mem::take(&mut open));
            } else if let Some((_, rest)) = code.split_once(".entry ") {
                open.name = rest.split('(').next().unwrap_or_default();
                open.is_kernel = true;
            } else if code.starts_with('.') {
                alignments.extend(declaration(code));
            } else if let Some(access) = Access::parse(code) {
                open.read_access(number, access, &alignments);
            } else if line.starts_with('\t') {
                open.read_instruction(code, &alignments);
            }
        }
        functions
    }

    fn register(&mut self, name: &'a str) -> usize {
        let number = *self.registers.entry(name).or_insert(self.definitions.len());
        self.definitions.resize(self.definitions.len().max(number + 1), Vec::new());
        number
    }

    fn define(&mut self, name: &'a str, definition: Definition) {
        let register = self.register(name);
        self.definitions[register].push(definition);
    }

    fn operand(&mut self, word: &'a str, alignments: &Alignments) -> Operand {
        if word.starts_with('%') {
            return Operand::Register(self.register(word));
        }
        let variable = || alignments.get(word).map_or(Operand::Unknown, |&alignment| Operand::Variable(alignment));
        word.parse().map_or_else(|_| variable(), Operand::Number)
    }

    fn read_access(&mut self, line: usize, access: Access<'a>, alignments: &Alignments) {
        let symbol = self.parameters.get(access.base).copied().unwrap_or(access.base);
        let parameter = symbol.strip_prefix(self.name).and_then(|rest| rest.strip_prefix("_param_")?.parse().ok());
        for (index, &member) in (0..).zip(&access.members).filter(|_| access.is_load()) {
            let definition = match parameter.filter(|_| self.is_kernel && access.has("param")) {
                Some(number) => Definition::Argument(number, access.offset as u32 + index * access.member_bytes()),
                None if access.member_bytes() == 8 => Definition::Loaded,
                None => Definition::Unknown,
            };
            self.define(member, definition);
        }
        if access.is_forgivable() {
            let base = self.operand(access.base, alignments);
            self.accesses.push((line, access, base));
        }
    }

    fn read_instruction(&mut self, code: &'a str, alignments: &Alignments) {
        use Definition::*;
        let Some((name, rest)) = code.split_once(char::is_whitespace) else { return };
        let rest = rest.trim_start();
        // Several results stand in braces, or with a bar between them.
        let end = if rest.starts_with('{') { rest.find('}') } else { rest.find([',', ';']) }.unwrap_or(rest.len());
        let words = |text: &'a str| text.split([',', ';', '{', '}', '|', ' ', '\t']).filter(|word| !word.is_empty());
        let mut results = words(&rest[..end]).filter(|word| word.starts_with('%'));
        let Some(result) = results.next() else { return };
        for other in results {
            self.define(other, Unknown);
        }

        let sources: Vec<&str> = words(&rest[end..]).collect();
        let mut operands = [Operand::Unknown; 3];
        for (operand, &source) in operands.iter_mut().zip(&sources) {
            *operand = self.operand(source, alignments);
        }
        let ([first, second, third], zero) = (operands, Operand::Number(0));
        let mut parts = name.split('.');
        let operation = parts.next().unwrap_or_default();
        let is_plain = parts.all(|part| !part.starts_with('f') && !["hi", "sat", "bf16", "pack"].contains(&part));
        let definition = match (operation, second) {
            _ if !is_plain => Unknown,
            ("mov" | "cvt" | "cvta", _) => Either(first, first),
            ("selp" | "min" | "max", _) => Either(first, second),
            ("add", _) => Add(first, second),
            ("sub", _) => Subtract(first, second),
            ("neg", _) => Subtract(zero, first),
            ("not", _) => Xor(first, Operand::Number(-1)),
            ("and", _) => And(first, second),
            ("or", _) => Or(first, second),
            ("xor", _) => Xor(first, second),
            ("mul", _) => MultiplyAdd(first, second, zero),
            ("mad", _) => MultiplyAdd(first, second, third),
            ("shl", Operand::Number(by @ 0..63)) => MultiplyAdd(first, Operand::Number(1 << by), zero),
            ("shl", _) => MultiplyAdd(first, Operand::Unknown, zero),
            ("shr", Operand::Number(by @ 0..64)) => ShiftRight(first, by as u32),
            _ => Unknown,
        };
        self.define(result, definition);
        if let ("mov", &[source]) = (operation, &sources[..])
            && source.contains("_param_")
        {
            self.parameters.insert(result, source);
        }
    }
}

/// The name and the alignment in a line such as `.shared .align 16 .b8 tile[1024];`.
fn declaration(code: &str) -> Option<(&str, u64)> {
    let mut words = code.split_once(".align ")?.1.split_whitespace();
    let alignment = words.next()?.parse().ok()?;
    let name = words.find(|word| !word.starts_with('.'))?;
    Some((name.split(['[', ';', ',']).next()?, alignment))
}

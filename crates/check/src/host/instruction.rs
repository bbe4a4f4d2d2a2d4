//! What a signal's context says about the instruction that faulted. Only x86-64 can run one instruction and stop.

use std::ffi::c_void;

use rosehip_device::Address;

pub struct Interrupted<'a>(&'a mut libc::ucontext_t);

impl Interrupted<'_> {
    /// # Safety
    /// It is a handler's own context.
    pub unsafe fn new(context: *mut c_void) -> Self {
        // SAFETY: as the caller promises.
        Self(unsafe { &mut *context.cast() })
    }

    /// Nothing if the thread has no stack for signals.
    pub fn signal_stack_bytes(&self) -> Option<usize> {
        Some(self.0.uc_stack.ss_size).filter(|&bytes| bytes > 0)
    }

    pub fn can_step(&self) -> bool {
        // SAFETY: the set is valid.
        cfg!(target_arch = "x86_64") && unsafe { libc::sigismember(&self.0.uc_sigmask, libc::SIGTRAP) } == 0
    }
}

#[cfg(target_arch = "x86_64")]
impl Interrupted<'_> {
    fn register(&self, index: libc::c_int) -> usize {
        self.0.uc_mcontext.gregs[index as usize] as usize
    }

    pub fn instruction(&self) -> Address {
        self.register(libc::REG_RIP)
    }

    /// Nothing if the address was jumped to.
    pub fn writes(&self, address: Address) -> Option<bool> {
        const WRITE: usize = 2;
        (address != self.instruction()).then(|| self.register(libc::REG_ERR) & WRITE != 0)
    }

    /// How many bytes it is sure to touch.
    pub fn operand_bytes(&self) -> usize {
        use yaxpeax_arch::{Decoder, U8Reader};
        const LONGEST: usize = 15;
        // Whole pages are mapped, but the next may not be.
        let length = LONGEST.min(4096 - self.instruction() % 4096);
        // SAFETY: the processor has just fetched from this page.
        let code = unsafe { std::slice::from_raw_parts(self.instruction() as *const u8, length) };
        let decoded = yaxpeax_x86::amd64::InstDecoder::default().decode(&mut U8Reader::new(code)).ok();
        let whole = decoded.filter(|instruction| {
            let name = instruction.opcode().to_string();
            let is_masked = instruction.prefixes.evex().is_some_and(|prefix| prefix.mask_reg() != 0);
            // The C library's string functions compare whole vectors, whatever lies beyond the string.
            !is_masked && !["maskmov", "gather", "scatter", "pcmp", "pminub"].iter().any(|part| name.contains(part))
        });
        whole.and_then(|instruction| instruction.mem_size()?.bytes_size()).map_or(1, usize::from)
    }

    pub fn set_stepping(&mut self, is_on: bool) {
        const TRAP_FLAG: i64 = 1 << 8;
        let flags = &mut self.0.uc_mcontext.gregs[libc::REG_EFL as usize];
        *flags = if is_on { *flags | TRAP_FLAG } else { *flags & !TRAP_FLAG };
    }
}

#[cfg(target_arch = "aarch64")]
impl Interrupted<'_> {
    pub fn instruction(&self) -> Address {
        self.0.uc_mcontext.pc as Address
    }

    /// Taking a write for a read can only hide a race.
    pub fn writes(&self, address: Address) -> Option<bool> {
        (address != self.instruction()).then_some(false)
    }

    pub fn operand_bytes(&self) -> usize {
        1
    }

    pub fn set_stepping(&mut self, _is_on: bool) {}
}

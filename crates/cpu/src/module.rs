//! A program on one device: its variables, and the variants of its kernels.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rosehip_abi::compile::{Pauses, Variant};
use rosehip_abi::image::{self, Program};
use rosehip_check::{kernel as checker, session};
use rosehip_device::{
    Address, Code, CompiledKernel, Error, Kernel, LaunchShape, Module, Resources, Result, Unpoisoned, readable_name,
};

use crate::block::{CpuCode, catch_faults};
use crate::checked::Variables;
use crate::debugger;
use crate::device::Context;
use crate::memory::{Mapping, page_bytes};

/// Code for one block shape is several times faster than code for any, and no slower to compile. But a test that tries
/// a thousand shapes must not compile a thousand times. So a launch of at least this many threads gets its own variant
/// while the kernel has fewer than that many.
const SPECIALIZATION: [(u64, usize); 3] = [(0, 8), (1 << 18, 32), (1 << 24, usize::MAX)];
/// Private memory beyond this, for one block, is refused.
const MAX_PRIVATE_BYTES: u64 = 1 << 32;

pub struct CpuModule {
    context: Arc<Context>,
    program: Arc<Program>,
    data: Arc<Data>,
}

struct Data {
    _variables: Variables,
    mapping: Mapping,
}

impl CpuModule {
    pub fn new(context: Arc<Context>, program: Arc<Program>) -> Result<Self> {
        let bytes = usize::try_from(program.data.bytes).or(Err(Error::OutOfMemory))?;
        let data = Mapping::guarded(bytes.saturating_add(page_bytes()), page_bytes())?;
        let at = |offset: u64| (data.start() + offset as usize) as *mut u8;
        // SAFETY: decoding an image checks that these offsets lie within the segment.
        unsafe {
            for image::Initializer { offset, contents } in &program.data.initializers {
                at(*offset).copy_from_nonoverlapping(contents.as_ptr(), contents.len());
            }
            for word in program.data.relocations.iter().map(|&offset| at(offset).cast::<usize>()) {
                word.write_unaligned(word.read_unaligned().wrapping_add(data.start()));
            }
        }
        let data = Data { _variables: Variables::record(data.start(), &program), mapping: data };
        Ok(Self { context, program, data: Arc::new(data) })
    }
}

impl Module for CpuModule {
    fn kernel(self: Arc<Self>, index: usize) -> Result<Arc<dyn Kernel>> {
        Ok(Arc::new(CpuKernel { module: self, index, loaded: Mutex::default(), compiled: Mutex::default() }))
    }

    fn variable(&self, index: usize) -> Result<Address> {
        Ok(self.data.mapping.start() + self.program.variables[index].extent.offset as usize)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Assumptions {
    block: Option<[u32; 3]>,
    huge_grid: bool,
}

struct CpuKernel {
    module: Arc<CpuModule>,
    index: usize,
    loaded: Mutex<Vec<(Assumptions, Arc<CpuCode>)>>,
    /// Held while compiling, so that threads which launch together compile once. It keeps refusals, and code until that
    /// is loaded: loading under this lock could deadlock with a library's constructor.
    compiled: Mutex<HashMap<Assumptions, Result<Arc<CompiledKernel>>>>,
}

/// The block shape to compile for, when the kernel has `variants` already and none for this shape.
fn choose_block(shape: &LaunchShape, variants: usize) -> Option<[u32; 3]> {
    let threads = shape.grid.iter().chain(&shape.block).fold(1_u64, |all, &axis| all.saturating_mul(axis.into()));
    SPECIALIZATION.iter().any(|&(least, most)| threads >= least && variants < most).then_some(shape.block)
}

/// Whether some thread's index in the grid does not fit an `int`.
fn has_huge_axis(LaunchShape { grid, block, .. }: &LaunchShape) -> bool {
    grid.iter().zip(block).any(|(&blocks, &threads)| u64::from(blocks) * u64::from(threads) >= 1 << 31)
}

impl CpuKernel {
    fn manifest(&self) -> &image::Kernel {
        &self.module.program.kernels[self.index]
    }

    /// Finds loaded code, or says what to compile.
    fn find(&self, shape: &LaunchShape) -> std::result::Result<Arc<CpuCode>, Assumptions> {
        let huge_grid = has_huge_axis(shape);
        let loaded = self.loaded.lock().unpoisoned();
        let find = |block| {
            let wanted = Assumptions { block, huge_grid };
            loaded.iter().find(|(assumptions, _)| *assumptions == wanted).map(|(_, code)| code.clone()).ok_or(wanted)
        };
        find(Some(shape.block)).or_else(|_| find(choose_block(shape, loaded.len())))
    }

    fn compile(&self, assumptions: Assumptions) -> Result<Arc<CompiledKernel>> {
        let mut compiled = self.compiled.lock().unpoisoned();
        if let Some(known) = compiled.get(&assumptions) {
            return known.clone();
        }
        let (common, Assumptions { block, huge_grid }) = (&self.module.context.common, assumptions);
        let checked = session::is_on();
        let debuggable = !checked && debugger::steps_through(&self.module.program);
        let compile = |processor: Option<String>| {
            let instruction_set = common.instruction_set.filter(|_| processor.is_none()).map(String::from);
            let tier = common.tier;
            let variant = Variant { block, huge_grid, checked, debuggable, processor, instruction_set, tier };
            common.compiler.cpu_kernel(&self.module.program, &self.manifest().name, variant)
        };
        for processor in &common.also_compile_for {
            compile(Some(processor.clone()))??;
        }
        let answer = compile(None)?.map(Arc::new);
        compiled.insert(assumptions, answer.clone());
        answer
    }

    fn load(&self, assumptions: Assumptions) -> Result<Arc<CpuCode>> {
        let (compiled, manifest) = (self.compile(assumptions)?, self.manifest());
        let needs = &compiled.kernel;
        if needs.frame_bytes.saturating_add(needs.stack_bytes) > MAX_PRIVATE_BYTES {
            return Err(Error::OutOfResources(format!(
                "kernel {} needs more than {MAX_PRIVATE_BYTES} bytes of private memory for a block",
                readable_name(&manifest.name)
            )));
        }
        let common = &self.module.context.common;
        let (library, entry) = common.loader.load(&compiled)?;
        catch_faults();
        let code = Arc::new(CpuCode {
            name: manifest.name.clone(),
            entry,
            data: self.module.data.mapping.start(),
            architecture: common.architecture,
            multiprocessors: common.multiprocessors,
            wave_size: self.module.program.wave_size,
            static_shared_bytes: manifest.static_shared_bytes as usize,
            frame_bytes: needs.frame_bytes as usize,
            stack_bytes: needs.stack_bytes as usize,
            pauses: needs.pauses,
            team_blocks: needs.team_blocks,
            flushes_denormals: needs.flushes_denormals,
            checked: needs
                .plan
                .clone()
                .map(|plan| checker::Kernel::new(&manifest.name, plan, needs.pauses == Pauses::Often)),
            _owners: Box::new((library, self.module.data.clone())),
        });
        let mut loaded = self.loaded.lock().unpoisoned();
        if loaded.iter().all(|(other, _)| *other != assumptions) {
            loaded.push((assumptions, code.clone()));
        }
        drop(loaded);
        self.compiled.lock().unpoisoned().remove(&assumptions);
        Ok(code)
    }
}

impl Kernel for CpuKernel {
    fn prepare(self: Arc<Self>, shape: &LaunchShape) -> Result<Arc<dyn Code>> {
        Ok(self.find(shape).or_else(|assumptions| self.load(assumptions))?)
    }

    fn occupancy(&self, block_threads: u32, dynamic_shared_bytes: usize) -> Result<u32> {
        let shared_bytes = dynamic_shared_bytes.saturating_add(self.manifest().static_shared_bytes as usize);
        let architecture = self.module.context.common.architecture;
        Ok(architecture.occupancy(self.module.program.wave_size, block_threads, shared_bytes))
    }

    /// Registers and private memory limit nothing here, and are not known before a launch.
    fn resources(&self) -> Result<Resources> {
        Ok(Resources { registers: 1, private_bytes: 0, max_block_threads: self.manifest().max_block_threads })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_is_huge_once_its_threads_outgrow_an_int() {
        let is_huge = |grid| has_huge_axis(&LaunchShape { grid, block: [256, 4, 1], dynamic_shared_bytes: 0 });
        assert!(!is_huge([(1 << 23) - 1, 1 << 16, 1 << 16]) && is_huge([1 << 23, 1, 1]) && is_huge([1, 1 << 29, 1]));
    }

    #[test]
    fn only_large_launches_add_to_many_variants() {
        let is_specialized = |blocks, variants| {
            let shape = LaunchShape { grid: [blocks, 1, 1], block: [16, 16, 1], dynamic_shared_bytes: 0 };
            choose_block(&shape, variants).is_some()
        };
        assert!(is_specialized(1, 0) && !is_specialized(1, 8));
        assert!(is_specialized(1024, 8) && !is_specialized(1024, 32));
        assert!(is_specialized(u32::MAX, 1000));
    }
}

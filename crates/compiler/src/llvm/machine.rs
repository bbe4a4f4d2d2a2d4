//! Optimising and generating code for a target.

use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::{Mutex, Once, PoisonError};

use anyhow::{Result, bail};
use llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use llvm_sys::target::*;
use llvm_sys::target_machine::*;
use llvm_sys::transforms::pass_builder::*;

use super::module::{take_buffer, with_diagnostics};
use super::{Module, c_text, take_message};

pub struct Machine(LLVMTargetMachineRef);

#[derive(Clone, Copy)]
pub enum Output {
    Assembly,
    Object,
}

macro_rules! initialize {
    ($($step:ident),*) => {{ $(ffi!($step());)* }};
}

fn initialize_targets() {
    let options = [
        // Vector code has huge blocks, which these schedulers take quadratic time over, for no gain on a CPU that reorders.
        c"-enable-post-misched=false",
        c"-post-RA-scheduler=false",
        c"-dag-maps-huge-region=100",
        // The probes of a large frame overwrite a register, which may be in use once the prologue has been moved down.
        c"-enable-shrink-wrap=false",
        // An index would cover only generated functions, and gdb would look no further.
        c"-accel-tables=Disable",
    ];
    options.into_iter().for_each(Machine::set_option);
    initialize!(LLVMInitializeNVPTXTargetInfo, LLVMInitializeNVPTXTarget);
    initialize!(LLVMInitializeNVPTXTargetMC, LLVMInitializeNVPTXAsmPrinter);
    #[cfg(target_arch = "x86_64")]
    initialize!(
        LLVMInitializeX86TargetInfo,
        LLVMInitializeX86Target,
        LLVMInitializeX86TargetMC,
        LLVMInitializeX86AsmPrinter,
        LLVMInitializeX86AsmParser
    );
    #[cfg(target_arch = "aarch64")]
    initialize!(
        LLVMInitializeAArch64TargetInfo,
        LLVMInitializeAArch64Target,
        LLVMInitializeAArch64TargetMC,
        LLVMInitializeAArch64AsmPrinter,
        LLVMInitializeAArch64AsmParser
    );
}

impl Machine {
    pub fn new(triple: &str, processor: &str, features: &str) -> Result<Self> {
        Self::with_effort(triple, processor, features, LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive)
    }

    /// One that takes the least time to generate code.
    pub fn hasty(triple: &str, processor: &str, features: &str) -> Result<Self> {
        Self::with_effort(triple, processor, features, LLVMCodeGenOptLevel::LLVMCodeGenLevelNone)
    }

    fn with_effort(triple: &str, processor: &str, features: &str, effort: LLVMCodeGenOptLevel) -> Result<Self> {
        static TARGETS: Once = Once::new();
        TARGETS.call_once(initialize_targets);
        let (triple, mut target, mut message) = (c_text(triple), null_mut(), null_mut());
        if ffi!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, &mut message)) != 0 {
            bail!("{}", take_message(message));
        }
        Ok(Self(ffi!(LLVMCreateTargetMachine(
            target,
            triple.as_ptr(),
            c_text(processor).as_ptr(),
            c_text(features).as_ptr(),
            effort,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        ))))
    }

    /// AMD's own code generator. It is set up only here, since few compilations need it.
    pub fn amd(architecture: &str, wave_size: u32) -> Result<Self> {
        initialize!(LLVMInitializeAMDGPUTargetInfo, LLVMInitializeAMDGPUTarget, LLVMInitializeAMDGPUTargetMC);
        initialize!(LLVMInitializeAMDGPUAsmPrinter, LLVMInitializeAMDGPUAsmParser);
        Self::new("amdgcn-amd-amdhsa", architecture, &format!("+wavefrontsize{wave_size}"))
    }

    /// For the whole process. Setting it again does nothing.
    pub fn set_option(option: &'static CStr) {
        static SET: Mutex<Vec<&CStr>> = Mutex::new(Vec::new());
        let mut set = SET.lock().unwrap_or_else(PoisonError::into_inner);
        if !set.contains(&option) {
            set.push(option);
            let arguments = [c"rosehip-compiler".as_ptr(), option.as_ptr()];
            ffi!(llvm_sys::support::LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr()));
        }
    }

    pub fn host_triple() -> String {
        take_message(ffi!(LLVMGetDefaultTargetTriple()))
    }

    /// This processor's name and features.
    pub fn host_processor() -> (String, String) {
        (take_message(ffi!(LLVMGetHostCPUName())), take_message(ffi!(LLVMGetHostCPUFeatures())))
    }

    pub fn triple(&self) -> String {
        take_message(ffi!(LLVMGetTargetMachineTriple(self.0)))
    }

    pub fn data_layout(&self) -> String {
        let layout = ffi!(LLVMCreateTargetDataLayout(self.0));
        let text = take_message(ffi!(LLVMCopyStringRepOfTargetData(layout)));
        ffi!(LLVMDisposeTargetData(layout));
        text
    }

    pub fn emit(&self, module: &Module, output: Output) -> Result<Vec<u8>> {
        let kind = match output {
            Output::Assembly => LLVMCodeGenFileType::LLVMAssemblyFile,
            Output::Object => LLVMCodeGenFileType::LLVMObjectFile,
        };
        let (mut message, mut buffer) = (null_mut(), null_mut());
        with_diagnostics(|| {
            ffi!(LLVMTargetMachineEmitToMemoryBuffer(self.0, module.0, kind, &mut message, &mut buffer))
        })
        .map_err(|error| anyhow::anyhow!("{error}{}", take_message(message)))?;
        Ok(take_buffer(buffer))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        ffi!(LLVMDisposeTargetMachine(self.0));
    }
}

impl Module {
    /// Runs a pipeline in `opt`'s syntax, with the machine's costs if there is one. LLVM's own vectorisers stay off.
    pub fn run_passes(&self, pipeline: &str, machine: Option<&Machine>) -> Result<()> {
        self.run_passes_with(pipeline, machine, None)
    }

    /// The same, but to the passes any two accesses may alias.
    pub fn run_passes_without_alias_analysis(&self, pipeline: &str, machine: Option<&Machine>) -> Result<()> {
        self.run_passes_with(pipeline, machine, Some(c""))
    }

    fn run_passes_with(&self, pipeline: &str, machine: Option<&Machine>, analyses: Option<&CStr>) -> Result<()> {
        let options = ffi!(LLVMCreatePassBuilderOptions());
        if let Some(analyses) = analyses {
            ffi!(LLVMPassBuilderOptionsSetAAPipeline(options, analyses.as_ptr()));
        }
        ffi!(LLVMPassBuilderOptionsSetLoopVectorization(options, 0));
        ffi!(LLVMPassBuilderOptionsSetLoopInterleaving(options, 0));
        ffi!(LLVMPassBuilderOptionsSetSLPVectorization(options, 0));
        let machine = machine.map_or(null_mut(), |machine| machine.0);
        let mut error = null_mut();
        let diagnosed = with_diagnostics(|| {
            error = ffi!(LLVMRunPasses(self.0, c_text(pipeline).as_ptr(), machine, options));
            0
        });
        ffi!(LLVMDisposePassBuilderOptions(options));
        if !error.is_null() {
            let message = ffi!(LLVMGetErrorMessage(error));
            let text = ffi!(CStr::from_ptr(message)).to_string_lossy().into_owned();
            ffi!(LLVMDisposeErrorMessage(message));
            bail!("{text}");
        }
        diagnosed
    }
}

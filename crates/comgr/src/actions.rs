//! The actions, each of which takes the data objects of some kinds from one set and adds its results to another.
//!
//! Source becomes bitcode, that a relocatable, and that an executable. Machine code is made only when a device first
//! needs it, so here a relocatable is still bitcode, and an executable is an image for `hipModuleLoadData`.

use std::ffi::CString;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rosehip_declare::hip;
use rosehip_device::own_file;
use rosehip_library::{Status, boundary};
use rosehip_rtc::{Bitcode, Error, Prefix, Program, SourceFile};

use crate::action_info::{self, Settings};
use crate::data::{Contents, Reference};
use crate::data_set::DataSet;
use crate::isa::architecture_of;
use crate::types::*;

#[hip("1.8", partly = "the only actions are those that compile and link HIP")]
fn amd_comgr_do_action(
    kind: amd_comgr_action_kind_t,
    info: amd_comgr_action_info_t,
    input: amd_comgr_data_set_t,
    result: amd_comgr_data_set_t,
) -> Status<amd_comgr_status_t> {
    valid(kind.0 <= AMD_COMGR_ACTION_LAST.0)?;
    let mut action = Action {
        settings: action_info::with(info, |settings| settings.clone())?,
        input: DataSet::find(input)?,
        result: DataSet::find(result)?,
        log: String::new(),
    };
    let outcome = action.run(kind);
    if action.settings.logging {
        action.add(AMD_COMGR_DATA_KIND_LOG, "comgr.log", action.log.clone().into_bytes())?;
    }
    outcome
}

struct Action {
    settings: Settings,
    input: Arc<DataSet>,
    result: Arc<DataSet>,
    log: String,
}

impl Action {
    fn run(&mut self, kind: amd_comgr_action_kind_t) -> Result<()> {
        match kind {
            AMD_COMGR_ACTION_ADD_PRECOMPILED_HEADERS => self.pass_on(),
            AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC | AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC => {
                self.compile(AMD_COMGR_DATA_KIND_BC, "bc")
            }
            AMD_COMGR_ACTION_COMPILE_SOURCE_TO_RELOCATABLE => {
                valid(self.settings.language == AMD_COMGR_LANGUAGE_HIP)?;
                self.compile(AMD_COMGR_DATA_KIND_RELOCATABLE, "o")
            }
            AMD_COMGR_ACTION_COMPILE_SOURCE_TO_EXECUTABLE => self.compile(AMD_COMGR_DATA_KIND_EXECUTABLE, "so"),
            AMD_COMGR_ACTION_LINK_BC_TO_BC => self.merge(AMD_COMGR_DATA_KIND_BC, "linked.bc"),
            AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE => self.make_relocatables(),
            AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_RELOCATABLE => self.merge(AMD_COMGR_DATA_KIND_RELOCATABLE, "a.o"),
            AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE => self.link(),
            AMD_COMGR_ACTION_SOURCE_TO_PREPROCESSOR => self.unsupported("it does not preprocess alone"),
            AMD_COMGR_ACTION_CODEGEN_BC_TO_ASSEMBLY | AMD_COMGR_ACTION_ASSEMBLE_SOURCE_TO_RELOCATABLE => {
                self.unsupported("rosehip neither writes nor runs AMD's assembly")
            }
            AMD_COMGR_ACTION_UNBUNDLE => self.unsupported("rosehip has no bundles"),
            AMD_COMGR_ACTION_COMPILE_SPIRV_TO_RELOCATABLE | AMD_COMGR_ACTION_TRANSLATE_SPIRV_TO_BC => {
                self.unsupported("rosehip does not read SPIR-V")
            }
            // AMD's library has dropped the actions that disassemble.
            _ => Err(INVALID),
        }
    }

    /// AMD's library has no precompiled headers left to add.
    fn pass_on(&self) -> Result<()> {
        // The two sets may be one.
        let handles: Vec<_> = self.input.members().iter().map(Reference::handle).collect();
        for handle in handles {
            self.result.add(Reference::to(handle)?);
        }
        Ok(())
    }

    /// Makes one object of this kind from each source.
    fn compile(&mut self, kind: amd_comgr_data_kind_t, extension: &str) -> Result<()> {
        valid(self.settings.language != AMD_COMGR_LANGUAGE_NONE)?;
        if self.settings.language != AMD_COMGR_LANGUAGE_HIP {
            return self.unsupported("it compiles no language but HIP");
        }
        if !self.inputs(AMD_COMGR_DATA_KIND_PRECOMPILED_HEADER).is_empty() {
            return self.unsupported("it takes no precompiled headers");
        }
        let options = self.compiler_options()?;
        let native = rosehip_library::architecture()?;
        let mut program = Program { headers: self.inputs(AMD_COMGR_DATA_KIND_INCLUDE), ..Program::default() };
        for source in self.inputs(AMD_COMGR_DATA_KIND_SOURCE) {
            program.source = source;
            let Bitcode { mut bytes, architecture, log } =
                self.with_tools(|prefix| program.compile_plain(prefix, &options, &native))?;
            self.log += &log;
            if kind == AMD_COMGR_DATA_KIND_EXECUTABLE {
                bytes = self.with_tools(|prefix| rosehip_rtc::link(prefix, &[&bytes], &architecture))?;
            }
            self.add(kind, &with_extension(&program.source.name, extension), bytes)?;
        }
        Ok(())
    }

    fn compiler_options(&mut self) -> Result<Vec<String>> {
        let mut options = Vec::new();
        if !self.settings.working_directory.is_empty() {
            options.extend([c"-I".into(), self.settings.working_directory.clone()]);
        }
        options.extend(self.settings.options.iter().cloned());
        let target = self.architecture().ok().map(|architecture| Ok(format!("--offload-arch={architecture}")));
        let options = target.into_iter().chain(options.into_iter().map(CString::into_string));
        options.collect::<std::result::Result<_, _>>().map_err(|_| self.fail("error: an option is not UTF-8"))
    }

    fn make_relocatables(&mut self) -> Result<()> {
        self.architecture()?;
        for module in self.modules(AMD_COMGR_DATA_KIND_BC)? {
            self.add(AMD_COMGR_DATA_KIND_RELOCATABLE, &with_extension(&module.name, "o"), module.text)?;
        }
        Ok(())
    }

    /// Makes one object of all those of its kind.
    fn merge(&mut self, kind: amd_comgr_data_kind_t, name: &str) -> Result<()> {
        let modules = self.modules_to_link(kind)?;
        let merged = self.with_tools(|prefix| rosehip_rtc::merge(prefix, &modules[0], &modules[1..]))?;
        self.add(kind, name, merged)
    }

    fn link(&mut self) -> Result<()> {
        let architecture = self.architecture()?;
        let modules = self.modules_to_link(AMD_COMGR_DATA_KIND_RELOCATABLE)?;
        let image = self.with_tools(|prefix| rosehip_rtc::link(prefix, &modules, architecture))?;
        self.add(AMD_COMGR_DATA_KIND_EXECUTABLE, "a.so", image)
    }

    fn architecture(&self) -> Result<&'static str> {
        architecture_of(&self.settings.isa_name).ok_or(INVALID)
    }

    fn inputs(&self, kind: amd_comgr_data_kind_t) -> Vec<SourceFile> {
        let file = |member: &Reference| {
            let Contents { name, bytes } = member.contents().clone();
            SourceFile {
                name: name.unwrap_or_default().to_string_lossy().into_owned(),
                text: bytes.as_deref().cloned().unwrap_or_default(),
            }
        };
        self.input.members().iter().filter(|member| member.kind() == kind).map(file).collect()
    }

    /// The inputs of a kind that holds bitcode.
    fn modules(&mut self, kind: amd_comgr_data_kind_t) -> Result<Vec<SourceFile>> {
        let modules = self.inputs(kind);
        match modules.iter().find(|module| !rosehip_rtc::is_bitcode(&module.text)) {
            Some(other) => Err(self.fail(format_args!("error: {:?} is not LLVM bitcode", other.name))),
            None => Ok(modules),
        }
    }

    /// There is at least one.
    fn modules_to_link(&mut self, kind: amd_comgr_data_kind_t) -> Result<Vec<Vec<u8>>> {
        let modules = self.modules(kind)?;
        if modules.is_empty() {
            return Err(self.fail("error: no input files"));
        }
        Ok(modules.into_iter().map(|module| module.text).collect())
    }

    fn add(&self, kind: amd_comgr_data_kind_t, name: &str, bytes: Vec<u8>) -> Result<()> {
        let contents = Contents { name: CString::new(name).ok(), bytes: Some(Arc::new(bytes)) };
        self.result.add(Reference::to_new(kind, contents)?);
        Ok(())
    }

    /// Runs a step with the installation that this library is part of. Its error goes to the log.
    fn with_tools<T>(&mut self, step: impl FnOnce(&Prefix) -> std::result::Result<T, Error>) -> Result<T> {
        let misplaced = || io::Error::other("libamd_comgr is not in the lib directory of a rosehip installation");
        let prefix = own_file().and_then(|library| Prefix::around(&library)).ok_or_else(misplaced);
        prefix.map_err(Error::from).and_then(|prefix| step(&prefix)).map_err(|error| self.fail(error))
    }

    fn fail(&mut self, reason: impl Display) -> amd_comgr_status_t {
        self.log += reason.to_string().trim_end();
        self.log.push('\n');
        AMD_COMGR_STATUS_ERROR
    }

    fn unsupported(&mut self, reason: &str) -> Result<()> {
        self.fail(format_args!("error: this action is not supported: {reason}"));
        boundary::unsupported("this use of amd_comgr_do_action", reason)
    }
}

fn with_extension(name: &str, extension: &str) -> String {
    Path::new(name).with_extension(extension).display().to_string()
}

//! Start-up, and what it leaves for the life of the process.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rosehip_abi::architecture::Architecture;
use rosehip_abi::compile::COMPILER_PATH;
use rosehip_abi::image::Image;
use rosehip_cpu::debugger;
use rosehip_cuda::Gpu;
use rosehip_device::{self as backend, Cache, Compiler, own_file};

use crate::process::PerProcess;
use crate::selection::{Selection, Selector};
use crate::settings::DeviceRequest;
use crate::{Device, Error, Level, Result, Settings, Target, log, observe, registry};

static SETTINGS: PerProcess<std::result::Result<Settings, String>> = PerProcess::new(Settings::from_environment);
static RUNTIME: PerProcess<OnceLock<Result<Runtime>>> = PerProcess::new(OnceLock::new);
static PREFIX: OnceLock<PathBuf> = OnceLock::new();

/// Names the installation, for a program that has this code linked in. It counts only before the runtime starts.
pub fn set_prefix(root: &Path) {
    PREFIX.get_or_init(|| root.to_owned());
}

pub(crate) fn settings() -> std::result::Result<&'static Settings, &'static String> {
    SETTINGS.get().as_ref()
}

/// It starts at the first call that needs it, and afresh in a forked child.
pub struct Runtime {
    settings: &'static Settings,
    target: Target,
    devices: Vec<Device>,
    no_gpu_reason: Option<String>,
}

impl Runtime {
    #[inline]
    pub fn get() -> Result<&'static Self> {
        RUNTIME.get().get().unwrap_or_else(Self::start_once).as_ref().map_err(|&error| error)
    }

    pub(crate) fn get_if_started() -> Option<&'static Self> {
        RUNTIME.get().get()?.as_ref().ok()
    }

    /// A library's constructor holds the loader's lock, and may wait here for another thread's start. So every thread
    /// first does for itself what needs that lock: finding the installation and the GPUs.
    #[cold]
    fn start_once() -> &'static Result<Self> {
        registry::hold_across_forks();
        let settings = match settings() {
            Ok(settings) => settings,
            Err(message) => return RUNTIME.get().get_or_init(|| Err(log::explain(Error::NotInitialized, message))),
        };
        let compiler = Arc::new(compiler(settings));
        let wants_gpus =
            !observe::is_checking() && (settings.devices.is_empty() || settings.devices.contains(&DeviceRequest::Cuda));
        let gpus = if wants_gpus { rosehip_cuda::gpus(compiler.clone()) } else { Ok(Vec::new()) };
        RUNTIME.get().get_or_init(|| Self::start(settings, compiler, gpus))
    }

    fn start(
        settings: &'static Settings,
        compiler: Arc<Compiler>,
        gpus: backend::Result<Vec<Arc<Gpu>>>,
    ) -> Result<Self> {
        let target = Target::of_this_process(settings);
        let Selection { backends, no_gpu_reason } = Selector { settings, target: &target, compiler }.select(gpus)?;
        let devices: Vec<_> = backends.into_iter().enumerate().map(|(i, backend)| Device::new(i, backend)).collect();
        for device in &devices {
            let (ordinal, name) = (device.ordinal(), &device.properties().name);
            log::write(
                Level::Info,
                format_args!("device {ordinal} is {name}, as {}", target.architecture.hardware().name),
            );
        }
        if let Some(cache) = cache(settings).filter(Cache::is_exposed) {
            let directory = cache.directory().display();
            log::warn(format_args!(
                "kernels are compiled again in every run, since another user can write to the cache {directory}; \
                 change its mode, or set ROSEHIP_CACHE_DIR"
            ));
        }
        log::trace_calls(settings.log == Level::Trace);
        Ok(Self { settings, target, devices, no_gpu_reason })
    }

    pub fn settings(&self) -> &Settings {
        self.settings
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    /// That of the first device. Before the start it is worked out afresh, so the program may still change its settings.
    pub fn target_id() -> String {
        if let Some(runtime) = Self::get_if_started() {
            return runtime.devices[0].target_id();
        }
        let Ok(settings) = Settings::from_environment() else { return Architecture::DEFAULT.name.into() };
        Target::of_this_process(&settings).architecture.hardware().target_id(settings.xnack)
    }

    /// There is at least one.
    pub fn devices(&'static self) -> impl ExactSizeIterator<Item = &'static Device> {
        self.devices.iter()
    }

    #[inline]
    pub fn device(&'static self, ordinal: usize) -> Result<&'static Device> {
        self.devices.get(ordinal).ok_or(Error::InvalidDevice)
    }

    /// Why the CPU was chosen, if the choice was ours.
    pub fn no_gpu_reason(&self) -> Option<&str> {
        self.no_gpu_reason.as_deref()
    }
}

fn cache(settings: &Settings) -> Option<Cache> {
    settings.cache_directory.clone().or_else(Cache::default_directory).map(Cache::new)
}

fn compiler(settings: &Settings) -> Compiler {
    Compiler::new(installation().join(COMPILER_PATH), cache(settings)).with_standby()
}

pub(crate) fn installation() -> PathBuf {
    PREFIX.get().cloned().unwrap_or_else(prefix)
}

/// Whatever fails here fails again, with an explanation, when the image is used.
pub(crate) fn show_to_debugger(image: &[u8]) -> Option<()> {
    let image = debugger::is_attached().then(|| Image::decode(image))?.ok()?;
    let program = image.programs.iter().find(|program| debugger::steps_through(program))?;
    debugger::announce_lines(program, &compiler(settings().ok()?)).ok()
}

/// The directory above that of the file which holds this code.
pub fn prefix() -> PathBuf {
    let library = own_file().and_then(|path| path.canonicalize().ok());
    library.as_deref().and_then(Path::parent).and_then(Path::parent).unwrap_or(Path::new("/")).to_owned()
}

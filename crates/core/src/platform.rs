//! Start-up: which devices there are.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rosehip_abi::compile::COMPILER_PATH;
use rosehip_abi::image::Image;
use rosehip_cpu::debugger;
use rosehip_cuda::Gpu;
use rosehip_device::{self as backend, Cache, Compiler, own_file};

use crate::process::PerProcess;
use crate::settings::DeviceRequest;
use crate::{Device, Error, Level, Result, Settings, Target, log, observe, registry, require};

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
        let cpus = |count| rosehip_cpu::devices(cpu_config(count, &target, settings), compiler.clone());
        let (mut backends, mut no_gpu_reason) = (Vec::new(), None);
        let requests = observe::devices(&settings.devices);
        for request in &requests {
            backends.extend(match *request {
                DeviceRequest::Cpu { count } => cpus(count)?,
                DeviceRequest::Cuda => suitable(gpus.clone(), None).map_err(|reason| {
                    log::explain(Error::NoDevice, format_args!("ROSEHIP_DEVICES asks for cuda, but {reason}"))
                })?,
            });
        }
        if requests.is_empty() {
            backends = suitable(gpus, Some(&target)).or_else(|reason| {
                log::write(Level::Info, format_args!("using the CPU, since {reason}"));
                no_gpu_reason = Some(reason.to_string());
                cpus(1)
            })?;
        }
        let devices: Vec<_> = visible(backends, settings).enumerate().map(|(i, found)| Device::new(i, found)).collect();
        require(!devices.is_empty(), Error::NoDevice)?;
        for device in &devices {
            let (ordinal, name) = (device.ordinal(), &device.properties().name);
            log::write(
                Level::Info,
                format_args!("device {ordinal} is {name}, as {}", target.architecture.hardware().name),
            );
        }
        Ok(Self { settings, target, devices, no_gpu_reason })
    }

    pub fn settings(&self) -> &Settings {
        self.settings
    }

    pub fn target(&self) -> &Target {
        &self.target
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

type Backends = Vec<Arc<dyn backend::Device>>;

fn compiler(settings: &Settings) -> Compiler {
    let cache = settings.cache_directory.clone().or_else(Cache::default_directory).map(Cache::new);
    Compiler::new(PREFIX.get().cloned().unwrap_or_else(prefix).join(COMPILER_PATH), cache)
}

/// Whatever fails here fails again, with an explanation, when the image is used.
pub(crate) fn show_to_debugger(image: &[u8]) -> Option<()> {
    let image = debugger::is_attached().then(|| Image::decode(image))?.ok()?;
    let program = image.programs.iter().find(|program| debugger::steps_through(program))?;
    debugger::announce_lines(program, &compiler(settings().ok()?)).ok()
}

fn cpu_config(count: usize, target: &Target, settings: &Settings) -> rosehip_cpu::Config {
    rosehip_cpu::Config {
        count,
        architecture: target.architecture.hardware(),
        threads: settings.threads,
        also_compile_for: settings.precompile_for.clone(),
    }
}

/// With a target, only those that can run all the code in the process.
fn suitable(gpus: backend::Result<Vec<Arc<Gpu>>>, target: Option<&Target>) -> backend::Result<Backends> {
    let mut gpus = gpus?;
    if let Some(target) = target {
        for program in registry::images().filter_map(|image| target.choose(image)).map(Arc::new) {
            let mut refusal = Ok(());
            gpus.retain(|gpu| gpu.can_run(&program).map_err(|reason| refusal = Err(reason)).is_ok());
            if gpus.is_empty() {
                refusal?;
            }
        }
    }
    Ok(gpus.into_iter().map(|gpu| gpu as _).collect())
}

/// The list ends at the first index that is out of range or repeated.
fn visible(backends: Backends, settings: &Settings) -> impl Iterator<Item = Arc<dyn backend::Device>> {
    let indices = settings.visible_devices.clone().unwrap_or_else(|| (0..backends.len()).collect());
    let mut backends: Vec<_> = backends.into_iter().map(Some).collect();
    indices.into_iter().map_while(move |index| backends.get_mut(index)?.take())
}

/// The directory above that of the file which holds this code.
pub fn prefix() -> PathBuf {
    let library = own_file().and_then(|path| path.canonicalize().ok());
    library.as_deref().and_then(Path::parent).and_then(Path::parent).unwrap_or(Path::new("/")).to_owned()
}

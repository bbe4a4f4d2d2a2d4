//! A program's PTX, and when each of its kernels is loaded.
//!
//! Loading waits for running kernels, which may themselves be waiting for the host or for the kernel that is being
//! loaded. So a small program is loaded whole, before anything runs. The driver would take minutes over a large one,
//! so there a kernel that stands alone is deferred until its first use. That is safe while no kernel can wait, and all
//! deferring ends before the first launch of one that can. Code that comes later is left to [`crate::loading`].

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use rosehip_abi::image::{Program, Ptx};
use rosehip_abi::ptx::alignment::{self, Assumption};
use rosehip_abi::ptx::facts::Fact;
use rosehip_abi::ptx::symbol;
use rosehip_device::{Address, Error, Kernel, Loading, Module, Properties, Result, Unpoisoned};

use crate::context::Context;
use crate::kernel::{Entry, GpuKernel};
use crate::outline::Outline;
use crate::part::Part;

/// The modules that may still have deferred kernels. Devices wait for each other, so the list is for them all.
static DEFERRING: Mutex<Vec<Weak<GpuModule>>> = Mutex::new(Vec::new());
/// It is set under that lock.
static HAS_DEFERRING_ENDED: AtomicBool = AtomicBool::new(false);

pub struct GpuModule {
    pub program: Arc<Program>,
    context: Arc<Context>,
    properties: Properties,
    /// It has the variables, and the kernels that are not deferred.
    main: Arc<Part>,
    /// It is kept only if some kernel is deferred.
    outline: Option<Outline>,
    pub kernels: Vec<KernelState>,
}

pub struct KernelState {
    /// What its entries take for granted of its arguments.
    pub assumptions: Vec<Assumption>,
    pub may_wait: bool,
    loaded: OnceLock<Result<(Arc<Part>, Vec<Entry>)>>,
}

impl GpuModule {
    pub fn load(
        context: &Arc<Context>,
        properties: &Properties,
        program: &Arc<Program>,
        ptx: Ptx,
        loading: Loading,
    ) -> Result<Arc<Self>> {
        let outline = Outline::new(ptx.text);
        let may_defer = loading == Loading::AsNeeded && !HAS_DEFERRING_ENDED.load(Ordering::Acquire);
        let deferred: HashSet<&str> = Fact::StandsAlone.entries(outline.text()).filter(|_| may_defer).collect();
        let text = outline.without(|entry| deferred.contains(entry));

        let never_waiting: HashSet<&str> = Fact::NeverWaits.entries(&text).collect();
        let mut assumptions: HashMap<&str, Vec<Assumption>> = alignment::assumptions(&text).collect();
        let (mut kernels, mut present) = (Vec::new(), Vec::new());
        for (index, kernel) in program.kernels.iter().enumerate() {
            let entry = symbol(&kernel.name);
            let refusal = ptx.refused.iter().find(|refusal| refusal.kernel == kernel.name);
            if refusal.is_none() && !deferred.contains(&*entry) {
                present.push(index);
            }
            kernels.push(KernelState {
                assumptions: assumptions.remove(&*entry).unwrap_or_default(),
                may_wait: !never_waiting.contains(&*entry),
                loaded: refusal.map_or_else(OnceLock::new, |refusal| Err(Error::NoCode(refusal.reason.clone())).into()),
            });
        }

        let main = load_part(context, properties, program, &kernels, &present, text)?;
        let outline = (!deferred.is_empty()).then_some(outline);
        let module = Arc::new(Self {
            program: program.clone(),
            context: context.clone(),
            properties: properties.clone(),
            main,
            outline,
            kernels,
        });
        if module.outline.is_some() {
            module.note_deferring()?;
        }
        Ok(module)
    }

    fn note_deferring(self: &Arc<Self>) -> Result<()> {
        let mut deferring = DEFERRING.lock().unpoisoned();
        if HAS_DEFERRING_ENDED.load(Ordering::Acquire) {
            return self.load_deferred(0..self.kernels.len());
        }
        deferring.retain(|module| module.strong_count() > 0);
        deferring.push(Arc::downgrade(self));
        Ok(())
    }

    /// Loads those of the kernels that are not loaded yet, together.
    fn load_deferred(&self, indices: impl IntoIterator<Item = usize>) -> Result<()> {
        let missing: Vec<usize> = indices.into_iter().filter(|&at| self.kernels[at].loaded.get().is_none()).collect();
        let Some(outline) = self.outline.as_ref().filter(|_| !missing.is_empty()) else { return Ok(()) };
        let names: HashSet<String> = missing.iter().map(|&index| symbol(&self.program.kernels[index].name)).collect();
        let text = outline.only(|entry| names.contains(entry));
        load_part(&self.context, &self.properties, &self.program, &self.kernels, &missing, text).map(drop)
    }
}

/// If two threads load a kernel at once, the first to finish counts.
fn load_part(
    context: &Arc<Context>,
    properties: &Properties,
    program: &Program,
    states: &[KernelState],
    indices: &[usize],
    text: String,
) -> Result<Arc<Part>> {
    let manifests: Vec<_> = indices.iter().map(|&index| &program.kernels[index]).collect();
    let (part, entries) = context.load_anywhere(|context| Part::load(context, properties, text, &manifests))?;
    for (&index, entries) in indices.iter().zip(entries) {
        _ = states[index].loaded.set(entries.map(|entries| (part.clone(), entries)));
    }
    Ok(part)
}

/// Comes before the launch of a kernel that may wait.
#[inline]
pub fn end_deferring() {
    if !HAS_DEFERRING_ENDED.load(Ordering::Acquire) {
        load_all_deferred();
    }
}

#[cold]
fn load_all_deferred() {
    let mut deferring = DEFERRING.lock().unpoisoned();
    for module in deferring.drain(..).filter_map(|module| module.upgrade()) {
        // Whoever uses one of these kernels will try again, and hear why it fails.
        _ = module.load_deferred(0..module.kernels.len());
    }
    HAS_DEFERRING_ENDED.store(true, Ordering::Release);
}

impl Module for GpuModule {
    fn kernel(self: Arc<Self>, index: usize) -> Result<Arc<dyn Kernel>> {
        self.load_deferred([index])?;
        let damaged = || Err(Error::NoCode("the device code is damaged".into()));
        let (part, entries) = self.kernels[index].loaded.get().map_or_else(damaged, Clone::clone)?;
        Ok(Arc::new(GpuKernel::new(&self, &part, index, entries)))
    }

    fn variable(&self, index: usize) -> Result<Address> {
        self.main.image.variable(&symbol(&self.program.variables[index].name))
    }
}

//! Some of a program's kernels, loaded together.
//!
//! Everything that the driver would do lazily at a first launch is done here. Only copies of single kernels are
//! loaded later: for misaligned arguments, or for another context than the part's own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rosehip_abi::image;
use rosehip_abi::ptx::symbol;
use rosehip_device::{Limit, Properties, Result, Unpoisoned};

use crate::context::Context;
use crate::driver::Handle;
use crate::forgiving::{self, Request};
use crate::gpu::limit_number;
use crate::image::Image;
use crate::kernel::{Entry, allow_dynamic_shared_bytes};

/// No escape in a symbol looks like this.
const LARGE_BLOCK_SUFFIX: &str = "$large";
/// The part of the free memory that stacks may take before any kernel has asked for them.
const EARLY_STACK_SHARE: usize = 16;

pub struct Part {
    pub image: Image,
    text: String,
    copies: Mutex<HashMap<Variant, (Image, Handle)>>,
}

/// One kernel's, with the fastest first.
pub type Entries = Result<Vec<Entry>>;

#[derive(PartialEq, Eq, Hash)]
struct Variant {
    context: usize,
    /// The entry that it stands in for.
    entry: usize,
    /// The size of the smallest accesses that it tests.
    least_bytes: u32,
}

impl Part {
    /// Also returns the entries of each of the kernels.
    pub fn load(
        context: &Arc<Context>,
        properties: &Properties,
        text: String,
        kernels: &[&image::Kernel],
    ) -> Result<(Arc<Self>, Vec<Entries>)> {
        let find = |image: &Image, kernel: &image::Kernel, suffix: &str| {
            Entry::new(context, image.function(&(symbol(&kernel.name) + suffix))?, properties)
        };
        let find_all = |image: &Image| kernels.iter().map(|kernel| Ok(vec![find(image, kernel, "")?])).collect();

        let mut image = Image::load(context, &text)?;
        let mut entries: Vec<Entries> = find_all(&image);

        // An AMD GPU runs any kernel with as many threads as its launch bounds allow. Here that leaves few registers
        // for each, so a kernel that wants more gets a second entry for large blocks.
        let is_narrow = |&index: &usize| {
            entries[index].as_ref().is_ok_and(|found| found[0].max_threads < kernels[index].max_block_threads)
        };
        let narrow: Vec<usize> = (0..entries.len()).filter(is_narrow).collect();
        if !narrow.is_empty() {
            let copies = narrow.iter().filter_map(|&index| large_block_entry(&text, kernels[index]));
            image = Image::load(context, &(text.clone() + &copies.collect::<String>()))?;
            entries = find_all(&image);
            for index in narrow {
                if let Ok(found) = &mut entries[index] {
                    found.extend(find(&image, kernels[index], LARGE_BLOCK_SUFFIX));
                }
            }
        }

        let stack_bytes = entries.iter().flatten().flatten().map(|entry| entry.private_bytes);
        reserve_stacks(context, properties, stack_bytes)?;
        Ok((Arc::new(Self { image, text, copies: Mutex::default() }), entries))
    }

    /// A copy of the entry that forgives misaligned accesses of at least this size. There is none if it would have to be
    /// loaded now, and `may_load` says no.
    pub fn copy<P>(
        &self,
        context: &Arc<Context>,
        kernel: &image::Kernel,
        entry: &Entry,
        least_bytes: u32,
        may_load: impl FnOnce() -> Option<P>,
    ) -> Result<Option<Handle>> {
        let key = Variant { context: Arc::as_ptr(context).addr(), entry: entry.handle.0, least_bytes };
        if let Some(&(_, handle)) = self.copies.lock().unpoisoned().get(&key) {
            return Ok(Some(handle));
        }
        let Some(_permit) = may_load() else { return Ok(None) };
        let name = symbol(&kernel.name);
        let request = Request { text: &self.text, entry: &name, least_bytes, registers: entry.registers };
        let text = forgiving::module_text(&request, |variable| self.image.variable(variable).ok());
        let image = Image::load(context, &text)?;
        let handle = image.function(&name)?;
        allow_dynamic_shared_bytes(context, handle, entry.max_dynamic_shared_bytes)?;
        // If two threads load it at once, the first to finish counts.
        Ok(Some(self.copies.lock().unpoisoned().entry(key).or_insert((image, handle)).1))
    }
}

/// Growing the stacks at a launch waits for the whole device.
fn reserve_stacks(context: &Context, properties: &Properties, needs: impl Iterator<Item = usize>) -> Result<()> {
    let threads = (properties.multiprocessors * properties.threads_per_multiprocessor).max(1) as usize;
    let affordable = context.memory_bytes()?.0 / EARLY_STACK_SHARE / threads;
    let wanted = needs.filter(|&bytes| bytes <= affordable).max().unwrap_or(0);
    let limit = limit_number(Limit::StackBytes);
    // Modules load side by side, and none may shrink what another has grown.
    static GROWING: Mutex<()> = Mutex::new(());
    let _growing = GROWING.lock().unpoisoned();
    // SAFETY: the pointer is to a local.
    if wanted > context.fetch(|driver, bytes| unsafe { (driver.limit)(bytes, limit) })? {
        // SAFETY: no pointers are passed.
        context.call(|driver| unsafe { (driver.set_limit)(limit, wanted) })?;
    }
    Ok(())
}

/// A copy of the kernel's entry that the driver must fit to the largest block.
fn large_block_entry(text: &str, kernel: &image::Kernel) -> Option<String> {
    let name = symbol(&kernel.name);
    let (_, rest) = text.split_once(&format!(".entry {name}("))?;
    let (signature, rest) = rest.split_once("\n{\n")?;
    let (body, _) = rest.split_once("\n}\n")?;
    let threads = kernel.max_block_threads;
    Some(format!("\n.visible .entry {name}{LARGE_BLOCK_SUFFIX}({signature}\n.maxntid {threads}\n{{\n{body}\n}}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_entry_is_copied_for_large_blocks() {
        let text =
            ".visible .entry ab()\n{\n\ttrap;\n}\n.visible .entry a(\n\t.param .u32 p\n)\n{\n\t{\n\t}\n\tret;\n}\n";
        let kernel = image::Kernel { name: "a".into(), max_block_threads: 1024, ..Default::default() };
        let copy = "\n.visible .entry a$large(\n\t.param .u32 p\n)\n.maxntid 1024\n{\n\t{\n\t}\n\tret;\n}\n";
        assert_eq!(large_block_entry(text, &kernel).as_deref(), Some(copy));
    }
}

//! The names of the CPU back end's passes, in their order.

use anyhow::Result;

use crate::llvm::Module;

/// [`super::run`] shows what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Extract,
    Inline,
    Offsets,
    Order,
    Optimize,
    Round,
    Unroll,
    Scalarize,
    Legalize,
    Interleave,
    Poll,
    Points,
    Axes,
    Bind,
    Walks,
    Width,
    Locality,
    Slice,
    Addresses,
    Widen,
    Suspend,
    Drive,
    Finish,
    Emit,
}

impl crate::pipeline::Pass for Pass {
    fn verify(self, module: &Module) -> Result<()> {
        super::verify::after(self, module)
    }
}

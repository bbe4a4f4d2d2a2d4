//! Small products by cuBLASLt, which lies under cuBLAS.
//!
//! cuBLAS chooses a kernel anew at each call, which takes longer than a small product does. cuBLASLt lets the choice be
//! kept. It depends only on the [`Shape`], so a product gives the same result whether or not its plan was kept.

use std::ffi::{c_int, c_void};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use libloading::Library;
use rustc_hash::FxHashMap;

use super::cublas_library::{I, P, find};

/// A product of more multiplications hides the time that cuBLAS takes to choose.
const MAX_MULTIPLICATIONS: u128 = 1 << 30;
const MAX_PLANS: usize = 1024;
/// What cuBLAS has. With less, cuBLASLt splits no long sum, even where that would take little.
const OFFERED_WORKSPACE_BYTES: u64 = 32 << 20;
/// A stream keeps this much scratch memory at hand. A kernel that needs more is left to cuBLAS.
const MAX_WORKSPACE_BYTES: usize = 8 << 20;
/// No kernel gains from more.
const MAX_ALIGNMENT: usize = 256;

// The attributes of an operation, of a layout and of a preference.
const TRANSPOSE: [I; 2] = [3, 4];
const BATCH_COUNT: I = 5;
const BATCH_STRIDE: I = 6;
const MAX_WORKSPACE: I = 1;
const REDUCTION_SCHEMES: I = 3;
const LEAST_ALIGNMENT: [I; 4] = [5, 6, 7, 8];
/// Partial sums keep the precision that was asked for.
const REDUCE_IN_COMPUTE_TYPE: u32 = 2;

/// All that the choice of a kernel depends on. Types and operations have cuBLAS's numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub device: u32,
    pub size: [c_int; 3],
    pub count: c_int,
    pub operations: [c_int; 2],
    pub compute_type: c_int,
    pub scalar_type: c_int,
    /// Those of A, B and C.
    pub matrices: [MatrixShape; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatrixShape {
    pub data_type: c_int,
    pub leading: c_int,
    pub stride: i64,
    pub alignment: u32,
}

pub fn alignment_of(address: usize) -> u32 {
    1 << (address | MAX_ALIGNMENT).trailing_zeros()
}

/// `cublasLtMatmulHeuristicResult_t`.
#[repr(C)]
#[derive(Default)]
struct Choice {
    algorithm: [u64; 8],
    workspace_bytes: usize,
    status: I,
    unused: [u32; 5],
}

type SetAttribute = unsafe extern "C" fn(P, I, *const c_void, usize) -> I;
type Destroy = unsafe extern "C" fn(P) -> I;

/// Parameters are in the order of `cublasLt.h`. A handle of cuBLAS serves as one of cuBLASLt.
#[allow(clippy::type_complexity)]
pub struct CublasLt {
    create_operation: unsafe extern "C" fn(*mut P, I, I) -> I,
    create_layout: unsafe extern "C" fn(*mut P, I, u64, u64, i64) -> I,
    create_preference: unsafe extern "C" fn(*mut P) -> I,
    operation: (SetAttribute, Destroy),
    layout: (SetAttribute, Destroy),
    preference: (SetAttribute, Destroy),
    choose: unsafe extern "C" fn(P, P, P, P, P, P, P, I, *mut Choice, *mut I) -> I,
    multiply: unsafe extern "C" fn(P, P, P, P, P, P, P, P, P, P, P, P, *const [u64; 8], P, usize, P) -> I,
    plans: Mutex<FxHashMap<Shape, Arc<Plan>>>,
}

/// An operation, a layout or a preference. It lives only on the host.
struct Descriptor {
    raw: P,
    set_attribute: SetAttribute,
    destroy: Destroy,
}

pub struct Plan {
    shape: Shape,
    /// It is chosen at the first run, in the device's context. A shape that is left to cuBLAS has none.
    kernel: OnceLock<Option<Kernel>>,
}

struct Kernel {
    operation: Descriptor,
    layouts: [Descriptor; 3],
    algorithm: [u64; 8],
    workspace_bytes: usize,
}

/// Device memory that nothing else uses during the product.
#[derive(Clone, Copy, Default)]
pub struct Workspace {
    pub address: P,
    pub bytes: usize,
}

impl Plan {
    /// It is an upper bound until the kernel has been chosen.
    pub fn workspace_bytes(&self) -> usize {
        let needed = |kernel: &Option<Kernel>| kernel.as_ref().map_or(0, |kernel| kernel.workspace_bytes);
        self.kernel.get().map_or(MAX_WORKSPACE_BYTES, needed)
    }
}

impl Descriptor {
    fn new((set_attribute, destroy): (SetAttribute, Destroy), create: impl FnOnce(*mut P) -> I) -> Option<Self> {
        let mut raw = 0;
        (create(&mut raw) == 0).then(|| Self { raw, set_attribute, destroy })
    }

    fn set<T>(&self, attribute: I, value: T) -> Option<()> {
        // SAFETY: the descriptor is alive, and cuBLASLt refuses a value of the wrong size.
        let status = unsafe { (self.set_attribute)(self.raw, attribute, (&raw const value).cast(), size_of::<T>()) };
        (status == 0).then_some(())
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        // SAFETY: we own it, and queued work does not refer to it.
        unsafe { (self.destroy)(self.raw) };
    }
}

impl CublasLt {
    /// # Safety
    /// The library is cuBLAS, and stays loaded.
    pub unsafe fn find_under(cublas: &Library) -> Option<Self> {
        // SAFETY: the types are those of the header.
        unsafe {
            let methods = |kind: &str| {
                let set_attribute = find(cublas, &format!("cublasLt{kind}SetAttribute"))?;
                Some((set_attribute, find(cublas, &format!("cublasLt{kind}Destroy"))?))
            };
            Some(Self {
                create_operation: find(cublas, "cublasLtMatmulDescCreate")?,
                create_layout: find(cublas, "cublasLtMatrixLayoutCreate")?,
                create_preference: find(cublas, "cublasLtMatmulPreferenceCreate")?,
                operation: methods("MatmulDesc")?,
                layout: methods("MatrixLayout")?,
                preference: methods("MatmulPreference")?,
                choose: find(cublas, "cublasLtMatmulAlgoGetHeuristic")?,
                multiply: find(cublas, "cublasLtMatmul")?,
                plans: Mutex::default(),
            })
        }
    }

    /// A large product has none.
    pub fn plan(&self, shape: Shape) -> Option<Arc<Plan>> {
        let multiplications: u128 = shape.size.iter().chain([&shape.count]).map(|&length| length as u128).product();
        if multiplications > MAX_MULTIPLICATIONS {
            return None;
        }
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if plans.len() > MAX_PLANS {
            plans.clear();
        }
        Some(plans.entry(shape).or_insert_with(|| Arc::new(Plan { shape, kernel: OnceLock::new() })).clone())
    }

    /// Returns the status, or nothing if the product is left to cuBLAS.
    ///
    /// # Safety
    /// The handle and the stream are the plan's device's, whose context is current. The matrices have the plan's shape.
    pub unsafe fn multiply(
        &self,
        plan: &Plan,
        [handle, stream]: [P; 2],
        [alpha, beta]: [P; 2],
        [a, b, c]: [P; 3],
        workspace: Workspace,
    ) -> Option<I> {
        let kernel = plan.kernel.get_or_init(|| self.choose_kernel(handle, &plan.shape)).as_ref();
        let Kernel { operation, layouts, algorithm, workspace_bytes } =
            kernel.filter(|kernel| kernel.workspace_bytes <= workspace.bytes)?;
        let [of_a, of_b, of_c] = layouts.each_ref().map(|layout| layout.raw);
        // SAFETY: as the caller promises.
        #[rustfmt::skip]
        let status = unsafe {
            (self.multiply)(
                handle, operation.raw, alpha, a, of_a, b, of_b, beta, c, of_c, c, of_c, algorithm,
                workspace.address, *workspace_bytes, stream,
            )
        };
        Some(status)
    }

    fn choose_kernel(&self, handle: P, shape: &Shape) -> Option<Kernel> {
        let [m, n, k] = shape.size;
        let [a, b, c] = &shape.matrices;
        // SAFETY: the pointer is to a local.
        let create = |raw| unsafe { (self.create_operation)(raw, shape.compute_type, shape.scalar_type) };
        let operation = Descriptor::new(self.operation, create)?;
        for (attribute, value) in TRANSPOSE.into_iter().zip(shape.operations) {
            operation.set(attribute, value)?;
        }
        let stored = |operation, rows, columns| if operation == 0 { [rows, columns] } else { [columns, rows] };
        let layouts = [
            self.describe(a, stored(shape.operations[0], m, k), shape.count)?,
            self.describe(b, stored(shape.operations[1], k, n), shape.count)?,
            self.describe(c, [m, n], shape.count)?,
        ];

        // SAFETY: the pointer is to a local.
        let preference = Descriptor::new(self.preference, |raw| unsafe { (self.create_preference)(raw) })?;
        preference.set(MAX_WORKSPACE, OFFERED_WORKSPACE_BYTES)?;
        preference.set(REDUCTION_SCHEMES, REDUCE_IN_COMPUTE_TYPE)?;
        for (attribute, matrix) in LEAST_ALIGNMENT.into_iter().zip([a, b, c, c]) {
            preference.set(attribute, matrix.alignment)?;
        }
        let [of_a, of_b, of_c] = layouts.each_ref().map(|layout| layout.raw);
        let mut choice = Choice::default();
        let mut found = 0;
        // SAFETY: the descriptors are alive, and there is room for the one choice that is asked for.
        let status = unsafe {
            (self.choose)(handle, operation.raw, of_a, of_b, of_c, of_c, preference.raw, 1, &mut choice, &mut found)
        };
        let Choice { algorithm, workspace_bytes, .. } = choice;
        let serves = status == 0 && found == 1 && choice.status == 0 && workspace_bytes <= MAX_WORKSPACE_BYTES;
        serves.then_some(Kernel { operation, layouts, algorithm, workspace_bytes })
    }

    fn describe(&self, matrix: &MatrixShape, size: [c_int; 2], count: c_int) -> Option<Descriptor> {
        let [rows, columns] = size.map(|length| length as u64);
        // SAFETY: the pointer is to a local.
        let create = |raw| unsafe { (self.create_layout)(raw, matrix.data_type, rows, columns, matrix.leading.into()) };
        let layout = Descriptor::new(self.layout, create)?;
        if count > 1 {
            layout.set(BATCH_COUNT, count)?;
            layout.set(BATCH_STRIDE, matrix.stride)?;
        }
        Some(layout)
    }
}

//! `C = alpha A B + beta D`, as a job for the host's threads.

use rosehip_compressed::product::{self as native, Stage, Workspaces};
use rosehip_compressed::{Chunks, counts_to_offsets};

use crate::conversion::checks::ABSENT;
use crate::conversion::native::{Access, Counting, DeclaredMatrix, DeclaredScalar, Job, Running};
use crate::conversion::offsets::sum_lengths;
use crate::prelude::*;

/// A program leaves a term out by giving no scalar for it.
#[derive(Clone, Copy)]
pub struct Terms {
    pub has_product: bool,
    pub has_addend: bool,
}

impl Terms {
    pub const ONLY_PRODUCT: Self = Self { has_product: true, has_addend: false };

    pub fn of(alpha: Array, beta: Array) -> Outcome<Self> {
        require(!alpha.is_null() || !beta.is_null(), Failure::InvalidPointer)?;
        Ok(Self { has_product: !alpha.is_null(), has_addend: !beta.is_null() })
    }

    pub fn scalars(self, call: &Call, alpha: Array, beta: Array) -> Outcome<Scalars> {
        let scalar = |is_needed, scalar| if is_needed { call.scalar(scalar) } else { Ok(Value::ZERO) };
        let element = alpha.element;
        Ok(Scalars { element, alpha: scalar(self.has_product, alpha)?, beta: scalar(self.has_addend, beta)? })
    }
}

#[derive(Clone, Copy)]
pub struct Scalars {
    pub element: Datatype,
    pub alpha: Value,
    pub beta: Value,
}

/// What is found of a result whose offsets are known.
#[derive(Clone, Copy)]
pub enum Filling {
    Columns,
    ColumnsAndValues(Scalars),
    /// The values that it had are kept too, times the scale.
    Values {
        scalars: Scalars,
        scale: Value,
    },
}

#[derive(Clone, Copy)]
pub struct Product {
    pub factors: Option<[Csr; 2]>,
    pub addend: Option<Csr>,
    pub result: Csr,
}

#[derive(Clone, Copy)]
struct DeclaredProduct {
    width: usize,
    factors: Option<[DeclaredMatrix; 2]>,
    addend: Option<DeclaredMatrix>,
    result: DeclaredMatrix,
}

impl DeclaredProduct {
    fn on_host<'a>(&self, task: &'a Running, alpha: Complex64, beta: Complex64) -> native::Product<'a> {
        native::Product {
            width: self.width,
            alpha,
            factors: self.factors.map(|factors| factors.map(|factor| task.matrix(factor))),
            beta,
            addend: self.addend.map(|addend| task.matrix(addend)),
            result: task.matrix(self.result),
        }
    }
}

impl Product {
    /// A term with no entries is left out, so none of its arrays is read.
    pub fn new(factors: Option<[Csr; 2]>, addend: Option<Csr>, result: Csr) -> Self {
        let has_entries = |matrix: &Csr| matrix.rows > 0 && matrix.columns > 0 && matrix.count > 0;
        let factors = factors.filter(|factors| factors.iter().all(has_entries));
        Self { factors, addend: addend.filter(has_entries), result }
    }

    pub fn is_empty(&self) -> bool {
        self.factors.is_none() && self.addend.is_none()
    }

    /// Sets the result's offsets, and the total on the device.
    pub fn count(&self, call: &Call, total: Array) -> Outcome {
        if self.is_empty() {
            return sum_lengths(call, self.result.rows, Indices::default(), self.result.offsets, total);
        }
        let mut job = Job::new(call);
        let product = self.declare(&mut job, None, [Access::Write, Access::Unused, Access::Unused])?;
        let total = job.array(total, 1, Access::Write)?;
        let chunks = self.chunks();
        let workspaces = Workspaces::default();
        job.run(
            "csrgemm_nnz",
            &[(Counting::Rows, chunks.units()), (Counting::Offsets, 1)],
            move |task, phase, units| {
                let product = product.on_host(task, Complex64::ZERO, Complex64::ZERO);
                match phase {
                    Counting::Rows => product.count(chunks.items(units), &workspaces),
                    Counting::Offsets => {
                        counts_to_offsets(product.result.offsets, product.result.base, task.array(total))
                    }
                }
            },
        )
    }

    /// The result's `count` is known.
    pub fn fill(&self, call: &Call, filling: Filling) -> Outcome {
        if self.result.count == 0 {
            return Ok(());
        }
        let (scalars, scale, columns, values) = match filling {
            Filling::Columns => (None, Value::ZERO, Access::Write, Access::Unused),
            Filling::ColumnsAndValues(scalars) => (Some(scalars), Value::ZERO, Access::Write, Access::Write),
            Filling::Values { scalars, scale } => (Some(scalars), scale, Access::Read, Access::Write),
        };
        require_pointers(&[self.result.offsets.array(), self.result.indices.array()])?;
        require_arrays(scalars.is_some().into(), &[Array { address: self.result.values, ..ABSENT }])?;
        let mut job = Job::new(call);
        let product =
            self.declare(&mut job, scalars.map(|scalars| scalars.element), [Access::Read, columns, values])?;
        let Scalars { element, alpha, beta } =
            scalars.unwrap_or(Scalars { element: Datatype::F32, alpha: Value::ZERO, beta: Value::ZERO });
        let mut declare = |value| DeclaredScalar::new(&mut job, value, element);
        let scalars = [declare(alpha)?, declare(beta)?, declare(scale)?];
        let chunks = self.chunks();
        let workspaces = Workspaces::default();
        job.run("csrgemm", &[((), chunks.units())], move |task, (), units| {
            let [alpha, beta, scale] = scalars.map(|scalar| scalar.read(task));
            let precision = scalars[0].precision;
            let stage = match filling {
                Filling::Columns => Stage::Columns,
                Filling::ColumnsAndValues(_) => Stage::ColumnsAndValues(precision),
                Filling::Values { .. } => Stage::Values { precision, scale },
            };
            product.on_host(task, alpha, beta).fill(stage, chunks.items(units), &workspaces)
        })
    }

    /// With no element, the terms' values are not used.
    fn declare(&self, job: &mut Job, element: Option<Datatype>, result: [Access; 3]) -> Outcome<DeclaredProduct> {
        let accesses = [Access::Read, Access::Read, if element.is_some() { Access::Read } else { Access::Unused }];
        let element = element.unwrap_or_default();
        let factors = match &self.factors {
            Some([a, b]) => Some([job.matrix(a, element, accesses)?, job.matrix(b, element, accesses)?]),
            None => None,
        };
        let addend = self.addend.map(|addend| job.matrix(&addend, element, accesses)).transpose()?;
        let result = job.matrix(&self.result, element, result)?;
        Ok(DeclaredProduct { width: self.result.columns as usize, factors, addend, result })
    }

    /// The work is estimated from the mean length of a row of `B`.
    fn chunks(&self) -> Chunks {
        let products = self.factors.map_or(0, |[a, b]| a.count.saturating_mul(b.count / b.rows + 1));
        let steps = products.saturating_add(self.addend.map_or(0, |addend| addend.count));
        Chunks::new(self.result.rows as usize, steps as usize)
    }
}

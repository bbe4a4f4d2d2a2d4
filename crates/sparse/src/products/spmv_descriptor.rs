//! rocSPARSE's second form of SpMV, whose options are in a descriptor.

use super::BUFFER_BYTES;
use super::spmv::Problem;
use crate::prelude::*;

#[derive(Clone, Copy, Default)]
struct Options {
    algorithm: Option<rocsparse_spmv_alg>,
    operation: Option<Operation>,
    scalar: Option<Datatype>,
    compute: Option<Datatype>,
    is_analysed: bool,
}

crate::object!(Options);

impl Options {
    fn problem(&self, matrix: Id<SpMat>, vectors: [Id<DnVec>; 2]) -> Outcome<Problem> {
        let Self { algorithm: Some(algorithm), operation: Some(operation), compute: Some(compute), .. } = *self else {
            return Err(Failure::InvalidValue);
        };
        Problem::new(operation, matrix, vectors, compute, algorithm)
    }
}

#[sparse(roc = "create_spmv_descr")]
fn create(descr: Out<rocsparse_spmv_descr>) -> Outcome {
    require(!descr.is_null(), Failure::InvalidPointer)?;
    Ok(descr.set(rocsparse_spmv_descr(Id::add(Options::default())?.0))?)
}

#[sparse(roc = "destroy_spmv_descr")]
fn destroy(descr: rocsparse_spmv_descr) -> Outcome {
    Id::<Options>::new(descr.0).destroy_unless_null()
}

#[sparse(roc = "spmv_set_input")]
fn set_input(
    _call: &Call,
    descr: rocsparse_spmv_descr,
    input: rocsparse_spmv_input,
    data: Input<Void>,
    bytes: usize,
    _error: Out<rocsparse_error>,
) -> Outcome {
    let descr = Id::<Options>::new(descr.0);
    let mut options = descr.get()?;
    require_pointers(&[data])?;
    if input == rocsparse_spmv_input_nnz_use_starting_block_ids {
        return require(bytes == size_of::<bool>(), Failure::InvalidSize);
    }
    require(bytes == size_of::<u32>(), Failure::InvalidSize)?;
    let number = data.get_on_host()?;
    match input {
        rocsparse_spmv_input_alg => options.algorithm = Some(rocsparse_spmv_alg(number)),
        rocsparse_spmv_input_operation => options.operation = Some(Operation::from_c(number, Library::Roc)?),
        rocsparse_spmv_input_scalar_datatype => options.scalar = Some(Datatype::from_c(number, Library::Roc)?),
        rocsparse_spmv_input_compute_datatype => options.compute = Some(Datatype::from_c(number, Library::Roc)?),
        _ => return Err(Failure::InvalidValue),
    }
    descr.with(|changed| *changed = options)
}

#[sparse(roc = "v2_spmv_buffer_size")]
fn buffer_size(
    _call: &Call,
    descr: rocsparse_spmv_descr,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    y: ConstId<DnVec>,
    stage: rocsparse_v2_spmv_stage,
    bytes: Out<usize>,
    _error: Out<rocsparse_error>,
) -> Outcome {
    Id::<Options>::new(descr.0).get()?.problem(matrix, [x, y])?;
    require(
        matches!(stage, rocsparse_v2_spmv_stage_analysis | rocsparse_v2_spmv_stage_compute),
        Failure::InvalidValue,
    )?;
    Ok(bytes.set(BUFFER_BYTES)?)
}

#[sparse(roc = "v2_spmv")]
fn spmv(
    call: &Call,
    descr: rocsparse_spmv_descr,
    alpha: Scalar<Void>,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    stage: rocsparse_v2_spmv_stage,
    _bytes: usize,
    _buffer: Output<Void>,
    _error: Out<rocsparse_error>,
) -> Outcome {
    let descr = Id::<Options>::new(descr.0);
    let options = descr.get()?;
    require_pointers(&[alpha, beta])?;
    let problem = options.problem(matrix, [x, y])?;
    if stage == rocsparse_v2_spmv_stage_analysis {
        return descr.with(|options| options.is_analysed = true);
    }
    require(stage == rocsparse_v2_spmv_stage_compute && options.is_analysed, Failure::InvalidValue)?;
    let (scalar, compute) = options.scalar.zip(options.compute).ok_or(Failure::InvalidValue)?;
    let scalars = super::product::scalars(call, alpha.of(scalar), beta.of(scalar))?;
    if scalar == compute {
        return problem.solve(call, scalars);
    }
    require(scalar.is_precision() || scalar == Datatype::I32, Failure::NotImplemented)?;
    let room = call.stream.scratch(2 * compute.bytes())?;
    let places = [room.address(), room.address() + compute.bytes()];
    for (value, place) in scalars.iter().zip(places) {
        let kernel = Kernel { module: "sparse/vectors", name: "convert", variant: compute.name() };
        call.launch_each(kernel, 1, &[value, &(scalar as i64), &place])?;
    }
    problem.solve(call, places.map(Value::on_device))
}

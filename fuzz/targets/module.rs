//! Loading a module whose hash is right and whose manifest says anything, and asking it what a program could. No kernel
//! is compiled: bitcode is LLVM's to read, in a process of its own.
#![cfg_attr(fuzzing, no_main)]

use arbitrary::{Result, Unstructured};
use rosehip_abi::image::{DataSegment, Extent, Image, Initializer, Kernel, Program, Variable};
use rosehip_core::{Device, Launch, Module, log};

rosehip_fuzz::target!(load);

fn load(input: &[u8]) -> Option<()> {
    let program = program(&mut Unstructured::new(input)).ok()?;
    log::with_explanation(|| ask(&program)).0.ok()
}

fn ask(program: &Program) -> rosehip_core::Result<()> {
    let image = Image { programs: vec![program.clone()] }.encode().expect("any image can be encoded");
    let module = Module::new(&image, rosehip_core::Origin::Memory)?;
    let device = Device::current()?;
    device.start()?;
    module.load(device)?;
    module.constant_bytes();
    for variable in &program.variables {
        module.variable(&variable.name, device)?;
    }
    for kernel in &program.kernels {
        let function = module.function(&kernel.name)?;
        function.fullest_block(device, 0, u32::MAX)?;
        let mut launch = Launch::new(function, [1; 3], [1; 3], 0);
        launch.copy_arguments(&[1; 40]);
        launch.gather_arguments(|_, _| Ok(()))?;
        launch.check(device)?;
    }
    Ok(())
}

fn program(input: &mut Unstructured) -> Result<Program> {
    let kernel = |input: &mut Unstructured| {
        Ok(Kernel {
            name: name(input)?,
            parameters: list(input, extent)?,
            argument_bytes: number(input)?,
            max_block_threads: number(input)? as u32,
            static_shared_bytes: number(input)?,
        })
    };
    let variable = |input: &mut Unstructured| {
        Ok(Variable { name: name(input)?, extent: extent(input)?, constant: input.arbitrary()? })
    };
    let initializer =
        |input: &mut Unstructured| Ok(Initializer { offset: number(input)?, contents: input.arbitrary()? });
    Ok(Program {
        architecture: "gfx1030".into(),
        wave_size: *input.choose(&[32, 64, 0])?,
        data: DataSegment {
            bytes: number(input)?,
            initializers: list(input, initializer)?,
            relocations: list(input, number)?,
        },
        variables: list(input, variable)?,
        kernels: list(input, kernel)?,
        ..Program::default()
    })
}

fn list<T>(input: &mut Unstructured, item: impl Fn(&mut Unstructured) -> Result<T>) -> Result<Vec<T>> {
    (0..input.int_in_range(0..=4)?).map(|_| item(input)).collect()
}

/// Few, so that they meet.
fn name(input: &mut Unstructured) -> Result<String> {
    input.choose(&["a", "b", "a.managed", "b.managed", ".managed", "", "a\0"]).map(|&name| name.into())
}

fn extent(input: &mut Unstructured) -> Result<Extent> {
    Ok(Extent { offset: number(input)?, bytes: number(input)? })
}

/// Small, or more than any machine has. What lies between would only spend the fuzzer's time and memory.
fn number(input: &mut Unstructured) -> Result<u64> {
    let small = u64::from(input.arbitrary::<u16>()?);
    input.choose(&[small % 32, small, small << 48, !small]).copied()
}

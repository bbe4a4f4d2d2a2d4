//! `rosehip-compiler`, which `hipcc` and the runtime run. Its command line is theirs alone, and no promise to users.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result, anyhow, bail, ensure};
use lexopt::prelude::*;
use rosehip_abi::compile::{ACCEPTED, Artifact, CpuKernel, Job, PROTOCOL_VERSION, Request, Response, Tier, Variant};
use rosehip_abi::image::{Image, Options, Program, default_wave_size};
use rosehip_compiler::pipeline::{Pipeline, Record, Stopped};
use rosehip_compiler::{Source, amd_back_end, cpu, llvm, manifest, ptx};

const USAGE: &str = "usage: rosehip-compiler serve | stand-by
       rosehip-compiler pack -o IMAGE [--debug] [--unoptimized] [--wave-size N] [--ptx CAPABILITY]...
                             (--program ARCHITECTURE BITCODE...)...
       rosehip-compiler show BITCODE KERNEL [--block X,Y,Z] [--wave-size N] [--processor NAME] [--checked]
                             [--isa NAME] [--cheap | --optimised] [--after PASS | --times]";

fn main() -> std::process::ExitCode {
    let mut arguments = lexopt::Parser::from_env();
    let command = arguments.raw_args().ok().and_then(|mut raw| raw.next()).unwrap_or_default();
    llvm::end_on_fatal_errors();
    let outcome = match command.to_str() {
        Some("--version") => {
            println!("rosehip-compiler {} (LLVM {})", env!("CARGO_PKG_VERSION"), llvm::version());
            Ok(())
        }
        Some("pack") => pack(arguments),
        Some("serve") => serve(),
        Some("stand-by") => {
            cpu::warm_up();
            rosehip_device::await_input();
            serve()
        }
        Some("show") => show(arguments),
        _ => Err(anyhow!(USAGE)),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    u8::from(outcome.is_err()).into()
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn pack(mut arguments: lexopt::Parser) -> Result<()> {
    let (mut output, mut wave_size, mut options) = (None, None, Options::default());
    let mut capabilities = Vec::new();
    let mut inputs: Vec<(String, Vec<Vec<u8>>)> = Vec::new();
    while let Some(argument) = arguments.next()? {
        match (argument, inputs.last_mut()) {
            (Short('o'), _) => output = Some(PathBuf::from(arguments.value()?)),
            (Long("debug"), _) => options.debug = true,
            (Long("unoptimized"), _) => options.unoptimized = true,
            (Long("wave-size"), _) => wave_size = Some(arguments.value()?.parse()?),
            (Long("ptx"), _) => capabilities.push(arguments.value()?.parse()?),
            (Long("program"), _) => inputs.push((arguments.value()?.string()?, Vec::new())),
            (Value(path), Some((_, objects))) => objects.push(read(path.as_ref())?),
            (other, _) => bail!("{}\n{USAGE}", other.unexpected()),
        }
    }
    let mut image = Image::default();
    for (architecture, objects) in &inputs {
        let wave_size = wave_size.unwrap_or(default_wave_size(architecture));
        let (module, program) = manifest::link_and_pack(architecture, wave_size, options, objects)?;
        amd_back_end::check(module, &program)?;
        image.programs.push(program);
    }
    add_ptx(&mut image.programs, &capabilities)?;
    let output = output.context(USAGE)?;
    std::fs::write(&output, image.encode()?).with_context(|| format!("cannot write {}", output.display()))
}

/// Adds PTX to the first program that an NVIDIA GPU can run; with none, the back end says why.
fn add_ptx(programs: &mut [Program], capabilities: &[u32]) -> Result<()> {
    let Some(program) = programs.iter_mut().min_by_key(|program| program.wave_size) else { return Ok(()) };
    let source = Source { bitcode: &program.bitcode, wave_size: program.wave_size, options: program.options };
    program.ptx = capabilities.iter().map(|&capability| ptx::compile(&source, capability)).collect::<Result<_>>()?;
    Ok(())
}

/// Writes a CPU kernel's IR after a pass, or the times of its passes, or else its shared object, to standard output.
fn show(mut arguments: lexopt::Parser) -> Result<()> {
    let (path, kernel) = (PathBuf::from(arguments.value()?), arguments.value()?.string()?);
    let (mut variant, mut wave_size, mut pipeline) = (Variant::default(), 32, Pipeline::default());
    let mut shows_times = false;
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("block") => {
                let sizes: Vec<u32> =
                    arguments.value()?.string()?.split(',').map(str::parse).collect::<Result<_, _>>()?;
                variant.block = Some(sizes.try_into().ok().context(USAGE)?);
            }
            Long("wave-size") => wave_size = arguments.value()?.parse()?,
            Long("checked") => variant.checked = true,
            Long("processor") => variant.processor = Some(arguments.value()?.string()?),
            Long("isa") => variant.instruction_set = Some(arguments.value()?.string()?),
            Long("cheap") => variant.tier = Tier::Cheap,
            Long("optimised") => variant.tier = Tier::Optimised,
            Long("times") => shows_times = true,
            Long("after") => {
                pipeline.verify = true;
                pipeline.stop_after = Some(arguments.value()?.string()?);
            }
            other => bail!("{}\n{USAGE}", other.unexpected()),
        }
    }
    let program = manifest::pack("", wave_size, Options::default(), &[read(&path)?])?;
    let source = Source { bitcode: &program.bitcode, wave_size, options: program.options };
    let output = match (cpu::run(&source, &kernel, &variant, false, &pipeline), &pipeline.stop_after) {
        (Ok(_), None) if shows_times => times(&pipeline).into_bytes(),
        (Ok(compiled), None) => compiled.shared_object,
        (Ok(_), Some(pass)) => bail!("there is no pass {pass} to stop after"),
        (Err(error), _) => error.downcast::<Stopped>()?.0.into_bytes(),
    };
    Ok(std::io::stdout().write_all(&output)?)
}

/// A line for each pass, with its time and the instructions that it left.
fn times(pipeline: &Pipeline) -> String {
    let line = |Record { pass, time, instructions }: &Record| {
        format!("{pass:12}{:9.1} ms{instructions:9}\n", time.as_secs_f64() * 1000.0)
    };
    pipeline.records.borrow().iter().map(line).collect()
}

fn serve() -> Result<()> {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input)?;
    let response: Response = answer(&input).map_err(|error| format!("{error:#}"));
    Ok(std::io::stdout().write_all(&postcard::to_stdvec(&response)?)?)
}

fn answer(input: &[u8]) -> Result<Artifact> {
    let version: u32 = postcard::from_bytes(input)?;
    ensure!(version == PROTOCOL_VERSION, "the kernel compiler and the runtime are from different versions of rosehip");
    let request: Request = postcard::from_bytes(input)?;
    let source = Source { bitcode: request.bitcode, wave_size: request.wave_size, options: request.options };
    match &request.job {
        Job::Cpu { kernel, variant } => cpu_kernel(&request, &source, kernel, variant.clone()).map(Artifact::Cpu),
        Job::Lines => cpu::lines(&source).map(Artifact::Cpu),
        Job::Ptx { capability } => ptx::compile(&source, *capability).map(Artifact::Ptx),
    }
}

fn cpu_kernel(request: &Request, source: &Source, kernel: &str, mut variant: Variant) -> Result<CpuKernel> {
    let found = if request.cache.is_some() { cpu::fingerprint::of(source, kernel, &variant)? } else { None };
    let (fingerprint, extracted) = found.unzip();
    if let Some(unchanged) = fingerprint.and_then(|fingerprint| rosehip_device::unchanged_kernel(request, fingerprint))
    {
        return Ok(unchanged);
    }
    if let Some(emulated) = request.seen.as_ref().filter(|&seen| *seen != rosehip_device::seen_processor()) {
        variant.processor = Some(emulated.portable_name.clone());
    }
    Ok(CpuKernel { fingerprint, ..cpu::compile(source, kernel, &variant, extracted, say_accepted)? })
}

fn say_accepted() {
    static SAID: Once = Once::new();
    // If this fails, so will writing the answer.
    SAID.call_once(|| _ = std::io::stdout().write_all(&[ACCEPTED]).and_then(|()| std::io::stdout().flush()));
}

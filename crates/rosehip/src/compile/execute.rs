//! Running a plan.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, bail};
use rosehip_toolchain::{Step, Toolchain, advice_on};

use super::arguments::{Invocation, is_standard_input};
use super::plan::Plan;
use super::unit::{Product, Unit};
use super::{dependencies, diagnostics, relocatable, response_files};
use crate::interrupt;

/// Well below what Linux allows a command line.
const MAX_ARGUMENT_BYTES: usize = 1 << 19;
/// At one time, for one source. Libraries name a dozen architectures, and `make -j` multiplies the memory of each pass.
const MAX_DEVICE_PASSES: usize = 3;

/// Its methods return false when a tool has failed and has said why.
pub struct Executor<'a> {
    pub invocation: &'a Invocation,
    pub toolchain: &'a Toolchain,
    pub scratch: &'a Path,
}

impl Executor<'_> {
    pub fn run(&self, plan: &Plan) -> Result<bool> {
        if self.invocation.dry_run {
            plan.steps().for_each(show);
            return Ok(true);
        }
        for (source, copy) in &plan.saved_inputs {
            let text = if is_standard_input(source) { drain(Some(io::stdin())) } else { fs::read(source) };
            fs::write(copy, text.with_context(|| format!("cannot read {}", source.display()))?)?;
        }
        if !self.compile_all(&plan.units)? {
            return Ok(false);
        }
        let Some(link) = &plan.link else { return Ok(true) };
        let mut step = link.step.clone();
        if let Some(device_link) = relocatable::plan_link(self.invocation, self.toolchain, &link.inputs, self.scratch)?
        {
            if !(self.run_step(&device_link.pack)? && self.run_step(&device_link.assemble)?) {
                return Ok(false);
            }
            step.arguments.insert(0, device_link.object.into());
        }
        self.run_step(&step)
    }

    fn compile_all(&self, units: &[Unit]) -> Result<bool> {
        let processes_each = units.iter().map(|unit| unit.device.len().min(MAX_DEVICE_PASSES) + 1).max().unwrap_or(1);
        let cores = if self.invocation.prints_results() { 1 } else { thread::available_parallelism()?.get() };
        let queue = Mutex::new(units.iter());
        let next = || queue.lock().ok()?.next();
        let work = || std::iter::from_fn(next).try_fold(true, |fine, unit| Ok(self.compile(unit)? && fine));
        thread::scope(|scope| {
            let workers: Vec<_> =
                (0..cores.div_ceil(processes_each).min(units.len())).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_fold(true, |fine, worker| Ok(join::<Result<bool>>(worker)? && fine))
        })
    }

    fn compile(&self, unit: &Unit) -> Result<bool> {
        let outputs = self.run_passes(unit)?;
        let succeeded = report(&outputs)?;
        let text: Vec<u8> = outputs.into_iter().flat_map(|output| output.stdout).collect();
        match &unit.product {
            Product::Text(_) if !succeeded => {}
            Product::Text(Some(path)) if path != Path::new("-") => {
                fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
            }
            _ => io::stdout().write_all(&text).and_then(|()| io::stdout().flush())?,
        }
        if !succeeded {
            return Ok(false);
        }
        if let Some((file, others)) = unit.dependencies.as_ref().filter(|(file, _)| file.is_file()) {
            let phony = self.invocation.has_option("-MP");
            let merge = |all: Vec<u8>, other| fs::read(other).map(|other| dependencies::merge(&all, &other, phony));
            fs::write(file, others.iter().try_fold(fs::read(file)?, merge)?)?;
        }
        Ok(true)
    }

    /// The outputs of the tools that ran to their end, with the host pass's last.
    fn run_passes(&self, unit: &Unit) -> Result<Vec<Output>> {
        let mut host = unit.host.as_ref().map(|step| self.start(step, !unit.device.is_empty())).transpose()?;
        let handover = host.as_mut().and_then(|child| child.stdin.take());

        // Every pipe is drained all the time, lest a pass with many warnings block on it.
        let host_errors = host.as_mut().and_then(|child| child.stderr.take());
        let host_text = host.as_mut().and_then(|child| child.stdout.take());
        thread::scope(|scope| {
            let (host_errors, host_text) = (scope.spawn(|| drain(host_errors)), scope.spawn(|| drain(host_text)));
            let outcome = self.run_device_side(unit);
            match (&outcome, &mut host, handover) {
                // A host pass with no kernels, or with errors, ends without reading.
                (Ok((_, Some(device_code))), _, Some(mut pipe)) => drop(pipe.write_all(device_code)),
                (Ok((_, Some(_))), ..) | (_, None, _) => {}
                (_, Some(child), _open_until_it_is_told) => {
                    // SAFETY: the child has not been waited for, so the id is still its own. Unlike SIGKILL, this
                    // signal lets clang remove its unfinished output.
                    unsafe { libc::kill(child.id().cast_signed(), libc::SIGTERM) };
                }
            }
            let status = host.map(|mut child| child.wait()).transpose()?;
            // A host pass with no kernels may have finished first, and `make` would take its object for a good one.
            let is_stale =
                |file: &&PathBuf| !matches!(outcome, Ok((_, Some(_)))) && file.is_file() && !file.is_symlink();
            if let Some(file) = unit.host_result.as_ref().filter(is_stale) {
                let _ = fs::remove_file(file);
            }
            let (mut outputs, device_code) = outcome?;
            let (stderr, stdout) = (join(host_errors)?, join(host_text)?);
            if let Some(status) = status.filter(|_| device_code.is_some()) {
                outputs.push(Output { status, stdout, stderr });
            }
            Ok(outputs)
        })
    }

    /// The tools' outputs and, if they all succeeded, what the host pass is waiting for.
    fn run_device_side(&self, unit: &Unit) -> Result<(Vec<Output>, Option<Vec<u8>>)> {
        let run = |step| Ok(self.start(step, false)?.wait_with_output()?);
        let mut outputs = Vec::new();
        for steps in unit.device.chunks(MAX_DEVICE_PASSES) {
            outputs.extend(thread::scope(|scope| {
                let passes: Vec<_> = steps.iter().map(|step| scope.spawn(move || run(step))).collect();
                passes.into_iter().map(join).collect::<Result<Vec<Output>>>()
            })?);
            if !outputs.iter().all(|output| output.status.success()) {
                return Ok((outputs, None));
            }
        }
        let device_code = match &unit.product {
            Product::Nothing | Product::Text(_) => Some(Vec::new()),
            Product::Relocatable(bitcode) => Some(relocatable::bundle(self.invocation, bitcode)?),
            Product::Image(pack, image) => {
                let packed = self.start(pack, false)?.wait_with_output()?;
                let succeeded = packed.status.success();
                outputs.push(packed);
                succeeded.then(|| if unit.host.is_some() { fs::read(image) } else { Ok(Vec::new()) }).transpose()?
            }
        };
        Ok((outputs, device_code))
    }

    /// All that it prints is held back, so that what several passes say is shown once.
    fn start(&self, step: &Step, feeds_input: bool) -> Result<Child> {
        let input = if feeds_input { Stdio::piped() } else { Stdio::inherit() };
        let mut command = self.command(step)?;
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().with_context(|| format!("cannot run {}", step.program.display()))
    }

    fn run_step(&self, step: &Step) -> Result<bool> {
        succeeded(self.command(step)?.status().with_context(|| format!("cannot run {}", step.program.display()))?)
    }

    fn command(&self, step: &Step) -> Result<Command> {
        if self.invocation.show_steps {
            show(step);
        }
        let mut command = Command::new(&step.program);
        let bytes: usize = step.arguments.iter().map(|argument| argument.len() + 9).sum();
        if bytes > MAX_ARGUMENT_BYTES && step.program == self.toolchain.clang {
            let (mut file, path) = tempfile::NamedTempFile::new_in(self.scratch)?.keep()?;
            file.write_all(&response_files::join(step.arguments.iter().map(AsRef::as_ref)))?;
            command.args(Step::new("").joined("@", path).arguments);
        } else {
            command.args(&step.arguments);
        }
        Ok(command)
    }
}

/// Prints the messages of the first tool that failed, or else everything that was said, once.
fn report(outputs: &[Output]) -> Result<bool> {
    let Some(failed) = outputs.iter().find(|output| !output.status.success()) else {
        let host_first: Vec<&[u8]> = outputs.iter().rev().map(|output| output.stderr.as_slice()).collect();
        io::stderr().write_all(&diagnostics::merge(&host_first))?;
        return Ok(true);
    };
    let advice = advice_on(&String::from_utf8_lossy(&failed.stderr));
    io::stderr().write_all(&[&failed.stderr, advice.as_bytes()].concat())?;
    succeeded(failed.status)
}

fn succeeded(status: ExitStatus) -> Result<bool> {
    interrupt::check(status)?;
    if status.code().is_none() {
        bail!("a step of the compilation ended with {status}");
    }
    Ok(status.success())
}

fn show(step: &Step) {
    let words = std::iter::once(step.program.as_os_str()).chain(step.arguments.iter().map(AsRef::as_ref));
    let _ = io::stderr().write_all(&response_files::join(words));
}

fn drain(pipe: Option<impl io::Read>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.map(|mut pipe| pipe.read_to_end(&mut bytes)).transpose()?;
    Ok(bytes)
}

fn join<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

//! The API as a user sees it. rosehip's `hipcc` must be on `PATH`, as `make test-runtime` arranges.

use std::fmt::Debug;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};

use rosehip_runtime::{Buffer, Device, Error, ErrorKind, Event, Kernel, Launch, Module, Result, Stream};

const IMAGE: &str = "TEST_IMAGE";

/// The file that `kernels.hip` is compiled to, once for this process and its children.
fn image() -> &'static Path {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        env::var_os(IMAGE).map(PathBuf::from).unwrap_or_else(|| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("kernels.co");
            let status = Command::new("hipcc").args(["--genco", "tests/kernels.hip", "-o"]).arg(&path).status();
            assert!(status.expect("hipcc on PATH").success());
            path
        })
    });
    &BUILT
}

fn module() -> Result<Module> {
    Module::load(&fs::read(image()).unwrap())
}

fn streams<const N: usize>() -> [Stream; N] {
    [(); N].map(|()| Stream::new(Device::get(0).unwrap()).unwrap())
}

fn single(kernel: &Kernel) -> Launch<'_> {
    Launch::covering(kernel, 1, 1)
}

fn run(stream: &Stream, launch: Launch) -> Result<()> {
    // SAFETY: each test gives its kernel valid arguments, or else ones that are refused.
    unsafe { stream.launch(launch) }
}

#[track_caller]
fn refused<T: Debug>(outcome: Result<T>, kind: ErrorKind, text: &str) {
    let error = outcome.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(text), "{error:?}");
}

/// Runs the calling test again, in a process with these settings, which must write nothing to standard error.
fn in_process(settings: &[(&str, &Path)], test: impl FnOnce() -> Result<()>) -> Result<()> {
    if env::var_os(IMAGE).is_some() {
        return test();
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", thread::current().name().unwrap()]).env(IMAGE, image());
    let output = child.env_remove("ROCM_PATH").env_remove("HIP_PATH").envs(settings.iter().copied()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(stdout.contains(" 1 passed") && stderr.is_empty(), "{stdout}{stderr}");
    Ok(())
}

#[test]
fn everything_may_cross_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(Device, Stream, Event, Buffer<f32>, Module, Kernel, Launch, Error)>();

    let ([stream], module) = (streams(), module().unwrap());
    let (fill, stream) = (&module.kernel("f").unwrap(), &stream);
    thread::scope(|scope| {
        for value in 0..4 {
            scope.spawn(move || {
                let mut out = stream.zeroed::<i32>(64).unwrap();
                run(stream, Launch::covering(fill, 33, 32).buffer_mut(&mut out).value(value)).unwrap();
                assert_eq!(stream.download(&out).unwrap(), [value; 64]);
            });
        }
    });
}

#[test]
fn transfers_of_every_size_keep_their_bytes() -> Result<()> {
    let [stream] = streams();
    for len in [0, 1, 1000, 1 << 20] {
        let numbers: Vec<u32> = (1..=len).collect();
        let (from, mut to) = (stream.upload(&numbers.clone())?, stream.zeroed::<u32>(numbers.len())?);
        assert!(stream.download(&to)?.iter().all(|&number| number == 0));
        stream.copy(&mut to, &from)?;
        drop(from);
        assert!(stream.download(&to)? == numbers);
    }
    assert_eq!(stream.download(&stream.upload(&[(); 3])?)?.len(), 3);
    Ok(())
}

#[test]
fn arguments_and_shapes_reach_the_kernel() -> Result<()> {
    let ([stream], mixed) = (streams(), module()?.kernel("mixed")?);
    let mut out = stream.zeroed::<f64>(4)?;
    let launch = Launch::new(&mixed, [1, 1, 2], [1, 2, 1]).shared_bytes(16);
    run(&stream, launch.value(1_i8).value(0.5_f64).value([3_i16, 4]).buffer_mut(&mut out))?;
    assert_eq!(stream.download(&out)?, [14.5, 13.5, 14.5, 13.5]);
    Ok(())
}

#[test]
fn work_on_a_buffer_keeps_its_order_across_streams() -> Result<()> {
    let ([first, second, third], module) = (streams(), module()?);
    let (store, copy) = (module.kernel("slow_store")?, module.kernel("slow_copy")?);
    let (mut x, mut y) = (first.zeroed::<i32>(1)?, first.zeroed::<i32>(1)?);

    run(&first, single(&store).buffer_mut(&mut x).value(1))?;
    assert_eq!(second.download(&x)?, [1], "a read follows a write");

    run(&first, single(&store).buffer_mut(&mut x).value(2))?;
    second.write(&mut x, &[3])?;
    first.synchronize()?;
    assert_eq!(third.download(&x)?, [3], "a write follows a write");

    run(&first, single(&copy).buffer_mut(&mut y).buffer(&x))?;
    assert_eq!(second.download(&x)?, [3]);
    third.write(&mut x, &[4])?;
    assert_eq!(third.download(&y)?, [3], "a write follows every read");
    Ok(())
}

#[test]
fn readers_of_one_buffer_run_together() -> Result<()> {
    let ([first, second], module) = (streams(), module()?);
    let (wait, raise) = (module.kernel("await_flag")?, module.kernel("slow_raise")?);
    let (shared, mut seen) = (first.zeroed::<i32>(1)?, first.zeroed::<i32>(1)?);
    run(&first, single(&wait).buffer_mut(&mut seen).buffer(&shared))?;
    run(&second, single(&raise).buffer(&shared))?;
    assert_eq!(first.download(&seen)?, [1]);
    Ok(())
}

#[test]
fn events_order_streams_and_time_them() -> Result<()> {
    let ([first, second], module) = (streams(), module()?);
    let (raise, read) = (module.kernel("slow_raise")?, module.kernel("read_flag")?);
    let mut seen = second.zeroed::<i32>(1)?;
    run(&second, single(&read).buffer_mut(&mut seen))?;
    assert_eq!(second.download(&seen)?, [0]);

    let start = first.record()?;
    run(&first, single(&raise).value(0_usize))?;
    let end = first.record()?;
    second.wait(&end)?;
    run(&second, single(&read).buffer_mut(&mut seen))?;
    assert_eq!(second.download(&seen)?, [1]);
    assert!(!end.duration_since(&start)?.is_zero() && start.duration_since(&end)?.is_zero());
    Ok(())
}

#[test]
fn dropping_a_buffer_or_a_module_waits_for_its_work() -> Result<()> {
    let ([stream], store) = (streams(), module()?.kernel("slow_store")?);
    let (mut first, mut second) = (stream.zeroed::<i32>(1)?, stream.zeroed::<i32>(1)?);
    run(&stream, single(&store).buffer_mut(&mut first).value(1))?;
    let end = stream.record()?;
    drop(first);
    assert!(end.is_reached()?);

    run(&stream, single(&store).buffer_mut(&mut second).value(2))?;
    let end = stream.record()?;
    drop(store);
    assert!(end.is_reached()?);
    Ok(())
}

#[test]
fn mistakes_are_named_and_do_nothing() -> Result<()> {
    use ErrorKind::InvalidArgument as Invalid;
    let ([stream], module) = (streams(), module()?);
    let (fill, mixed) = (module.kernel("f")?, module.kernel("mixed")?);
    let mut out = stream.zeroed::<i32>(2)?;

    refused(run(&stream, single(&fill).buffer_mut(&mut out)), Invalid, "f takes 2 arguments, but was given 1");
    let wide = single(&fill).buffer_mut(&mut out).value(1_i64);
    refused(run(&stream, wide), Invalid, "argument 2 of f has 8 bytes, but must have 4");
    let mut with = |launch: Launch| run(&stream, launch.buffer_mut(&mut out).value(1));
    refused(with(Launch::covering(&fill, 1, 0)), Invalid, "1 to 1024 threads");
    refused(with(Launch::covering(&fill, (1 << 32) + 1, 1)), Invalid, "not [4294967297, 1, 1]");
    refused(with(single(&fill).shared_bytes(1 << 32)), Invalid, "shared memory");
    with(Launch::covering(&fill, 0, 32))?;
    let crowded = Launch::covering(&mixed, 1, 65).value(0_u8).value(0.0).value(0).value(0_usize);
    refused(run(&stream, crowded), Invalid, "1 to 64 threads");

    refused(stream.write(&mut out, &[1]), Invalid, "cannot copy 1 elements into 2");
    refused(stream.read(&mut [0; 3], &out), Invalid, "cannot copy 2 elements into 3");
    refused(stream.zeroed::<u64>(usize::MAX / 8 + 2), ErrorKind::OutOfMemory, "cannot allocate");
    assert_eq!(stream.download(&out)?, [0, 0]);

    refused(module.kernel("absent"), Invalid, "\"slow_store\"");
    refused(module.kernel("twin"), Invalid, "_Z4twinPf");
    module.kernel("_Z4twinPf")?;
    refused(Module::load(b"\x7fELF"), ErrorKind::NoCode, "AMD machine code");
    refused(Module::compile("", &["O2"]), Invalid, "not an option");
    refused(Device::get(99), ErrorKind::NoDevice, "no device 99");
    Ok(())
}

#[test]
fn source_saved_on_windows_compiles_and_its_warnings_are_kept() -> Result<()> {
    let module = Module::compile("\u{feff}#warning look\r\n__global__ void NAME() {}\r\n", &["-DNAME=named"])?;
    assert!(module.warnings().contains("source.hip:1:2: warning: look"), "{}", module.warnings());
    module.kernel("named").map(drop)
}

#[test]
fn a_fault_is_an_error_that_names_the_kernel() -> Result<()> {
    in_process(&[], || {
        let ([stream], trap) = (streams(), module()?.kernel("trap")?);
        let _dropped_after_the_fault = stream.zeroed::<u8>(1)?;
        refused(run(&stream, single(&trap)).and_then(|()| stream.synchronize()), ErrorKind::KernelFault, "trap()");
        Ok(())
    })
}

#[test]
fn buffers_are_copied_between_devices_but_not_shared() -> Result<()> {
    in_process(&[("ROSEHIP_DEVICES", "cpu:2".as_ref())], || {
        let ([near], far, store) = (streams(), Stream::new(Device::get(1)?)?, module()?.kernel("slow_store")?);
        let (mut x, mut y) = (near.zeroed::<i32>(1)?, far.zeroed::<i32>(1)?);
        run(&near, single(&store).buffer_mut(&mut x).value(7))?;
        far.copy(&mut y, &x)?;
        assert_eq!(near.download(&y)?, [7]);
        refused(run(&far, single(&store).buffer_mut(&mut x).value(7)), ErrorKind::InvalidArgument, "a buffer is on");
        refused(far.record()?.duration_since(&near.record()?), ErrorKind::InvalidArgument, "different devices");
        Ok(())
    })
}

#[test]
fn a_bad_setting_is_named_every_time() -> Result<()> {
    in_process(&[("ROSEHIP_THREADS", "many".as_ref())], || {
        (0..2).for_each(|_| refused(Device::all(), ErrorKind::NoDevice, "ROSEHIP_THREADS is \"many\""));
        Ok(())
    })
}

#[test]
fn with_only_another_version_installed_the_error_says_what_to_do() -> Result<()> {
    let bin = tempfile::tempdir().unwrap();
    fs::write(bin.path().join("rosehip"), "#!/bin/sh\necho rosehip 0.0.1\n").unwrap();
    fs::set_permissions(bin.path().join("rosehip"), fs::Permissions::from_mode(0o755)).unwrap();
    in_process(&[("PATH", bin.path()), ("ROSEHIP_CACHE_DIR", &bin.path().join("cache"))], || {
        let advice = "is rosehip 0.0.1); install it, and put its hipcc on PATH or set ROCM_PATH";
        refused(Module::compile("", &[]), ErrorKind::Toolchain, advice);
        let ([stream], trap) = (streams(), module()?.kernel("trap")?);
        refused(run(&stream, single(&trap)), ErrorKind::Toolchain, advice);
        refused(stream.as_raw(), ErrorKind::Toolchain, advice);
        assert_eq!(stream.download(&stream.upload(&[1_u8])?)?, [1]);
        Ok(())
    })
}

#[test]
fn with_no_path_the_working_directory_is_not_searched() -> Result<()> {
    in_process(&[("PATH", "".as_ref())], || {
        let here = tempfile::tempdir().unwrap();
        fs::write(here.path().join("rosehip"), "").unwrap();
        env::set_current_dir(&here).unwrap();
        let untried = format!("compiler of rosehip {}; install it", env!("CARGO_PKG_VERSION"));
        refused(Module::compile("", &[]), ErrorKind::Toolchain, &untried);
        Ok(())
    })
}

#[test]
fn the_compiler_is_found_past_amds_rocm_through_a_link_to_hipcc() -> Result<()> {
    let here = tempfile::tempdir().unwrap();
    let [amd, linked] = ["amd", "my café"].map(|name| here.path().join(name));
    [&amd, &linked].into_iter().for_each(|root| fs::create_dir_all(root.join("bin")).unwrap());
    fs::write(amd.join("bin/hipcc"), "AMD's").unwrap();
    let mut on_path = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>().into_iter();
    if let Some(hipcc) = on_path.find_map(|bin| bin.join("hipcc").canonicalize().ok()) {
        symlink(hipcc, linked.join("bin/hipcc")).unwrap();
    }
    in_process(&[("PATH", &amd.join("bin")), ("ROCM_PATH", &amd), ("HIP_PATH", &linked)], || {
        Module::compile("__global__ void k() {}", &[])?.kernel("k").map(drop)
    })
}

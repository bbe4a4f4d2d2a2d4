use std::hint::black_box;

use rosehip_device::Error;

use super::*;

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box(recurse(depth + 1)) + 1 }
}

/// One block goes wrong while the others wait for it, on a worker and then on whichever thread gets there first.
fn error_of(fault: fn(&Block)) -> Error {
    let devices = devices(2, 2);
    let [queue, healthy] = [0, 1].map(|index| devices[index].create_queue(0).unwrap());
    let (never, runs) = (counter(), counter());
    let errors = [Kind::Pausing, Kind::Plain].map(|kind| {
        launch(&queue, kind, 5000, move |block| match block.index {
            3 => fault(&block),
            _ => block.wait_until(never, (kind == Kind::Pausing).into()),
        });
        launch(&queue, Kind::Plain, 1, move |_| _ = runs.fetch_add(100, SeqCst));
        call(&queue, move || _ = runs.fetch_add(1, SeqCst));
        let error = queue.synchronize().unwrap_err();
        assert_eq!((queue.is_idle(), healthy.is_idle()), (Err(error.clone()), Ok(true)));
        devices[0].reset().unwrap();
        launch(&queue, Kind::Plain, 1, move |_| _ = runs.fetch_add(10, SeqCst));
        queue.synchronize().unwrap();
        error
    });
    assert_eq!(runs.load(SeqCst), 22, "kernels after a fault are skipped until the reset, and calls are not");
    assert_eq!(errors[0], errors[1]);
    errors[0].clone()
}

#[test]
fn a_wild_pointer_is_named() {
    // SAFETY: the fault is caught.
    let error = error_of(|_| unsafe { (0x1230 as *mut u32).write_volatile(1) });
    assert_eq!(error, Error::IllegalAddress("kernel sample used the illegal address 0x1230".into()));
}

#[test]
fn a_stack_overflow_is_named() {
    assert!(error_of(|_| _ = recurse(0)).to_string().starts_with("kernel sample overflowed its stack"));
}

#[test]
fn a_trap_in_a_wave_is_named() {
    unsafe extern "C" fn wave(services: *mut std::ffi::c_void, _: u32) {
        // SAFETY: the block passes its services.
        unsafe { ((*services.cast::<Services>()).trap)() }
    }
    // SAFETY: this runs as a kernel.
    let error = error_of(|block| unsafe { (block.services.run_waves)(wave, &raw const *block.services as _, 2) });
    assert_eq!(error, Error::Trap("kernel sample trapped".into()));
}

#[test]
fn a_second_free_is_an_error() {
    let [queue] = queues(1, [0]);
    // SAFETY: this runs as a kernel.
    launch(&queue, Kind::Plain, 1, |Block { services, .. }| unsafe {
        assert!((services.malloc)(u64::MAX).is_null());
        let memory = (services.malloc)(40);
        (services.free)(memory);
        (services.free)(memory);
    });
    assert!(queue.synchronize().unwrap_err().to_string().contains("already free"));
}

#[test]
fn a_read_just_outside_shared_memory_is_forgiven() {
    let [queue] = queues(1, [0]);
    launch(&queue, Kind::Plain, 1, |block| {
        // SAFETY: that is what is tested.
        _ = [-4096, 70_000].map(|at| unsafe { block.shared.offset(at).read_volatile() })
    });
    assert_eq!(queue.synchronize(), Ok(()));
}

use std::ffi::c_void;
use std::sync::Mutex;

use rosehip_abi::kernel::Suspension;

use super::*;

/// Each block keeps its index in shared memory while all of them meet several times.
fn meet(queue: &Arc<dyn Queue>, kind: Kind, blocks: u32, all: u64, arrived: &'static AtomicU64) {
    launch(queue, kind, blocks, move |block| {
        // SAFETY: the kernel has eight shared bytes.
        let kept = unsafe { &*block.shared.cast::<AtomicU64>() };
        kept.store(block.index, SeqCst);
        for round in 1..=5 {
            arrived.fetch_add(1, SeqCst);
            block.wait_until(arrived, round * all);
            assert_eq!(kept.load(SeqCst), block.index);
        }
    });
}

#[test]
fn full_grids_on_two_devices_meet() {
    for threads in WORKER_COUNTS {
        let queues: Vec<_> = devices(2, threads).iter().map(|device| device.create_queue(0).unwrap()).collect();
        let (blocks, arrived) = (8 * threads as u32, counter());
        queues.iter().for_each(|queue| meet(queue, Kind::Cooperative, blocks, 2 * u64::from(blocks), arrived));
        queues.iter().for_each(|queue| queue.synchronize().unwrap());
        assert_eq!(arrived.load(SeqCst), 10 * u64::from(blocks));
    }
}

#[test]
fn a_grid_that_a_gpu_would_hold_at_once_meets_without_asking() {
    for threads in WORKER_COUNTS {
        let ([queue], arrived) = (queues(threads, [0]), counter());
        meet(&queue, Kind::Pausing, 60, 60, arrived);
        queue.synchronize().unwrap();
        assert_eq!(arrived.load(SeqCst), 300);
    }
}

#[test]
fn a_long_chain_of_blocks_stays_within_the_occupancy() {
    for threads in [1, 2, 8] {
        let ([queue], done, most_ahead) = (queues(threads, [0]), counter(), counter());
        let release = crate::system::now() + 30_000_000;
        launch(&queue, Kind::Pausing, 1100, move |block| {
            most_ahead.fetch_max(block.index - done.load(SeqCst), SeqCst);
            while crate::system::now() < release {
                // SAFETY: this runs as a kernel.
                unsafe { (block.services.pause)() };
            }
            block.wait_until(done, block.index);
            done.fetch_add(1, SeqCst);
        });
        queue.synchronize().unwrap();
        assert_eq!(done.load(SeqCst), 1100);
        assert!(most_ahead.load(SeqCst) < 8 * threads as u64);
    }
}

#[test]
fn urgent_spinning_starves_nothing() {
    for threads in WORKER_COUNTS {
        let ([spinning, other], flag) = (queues(threads, [-1, 2]), counter());
        launch(&spinning, Kind::Pausing, 2000, move |block| block.wait_until(flag, 100));
        launch(&other, Kind::Plain, 99, move |_| _ = flag.fetch_add(1, SeqCst));
        other.synchronize().unwrap();
        assert_eq!(spinning.is_idle(), Ok(false));
        call(&other, move || _ = flag.fetch_add(1, SeqCst));
        spinning.synchronize().unwrap();
    }
}

#[test]
fn waves_with_stacks_of_their_own_poll_and_meet_at_barriers() {
    struct State<'a> {
        services: &'a Services,
        log: &'a Mutex<Vec<u32>>,
    }
    unsafe extern "C" fn wave(state: *mut c_void, index: u32) {
        // SAFETY: the block passes its state, and this runs as a wave.
        let (state, suspend) = unsafe { (&*state.cast::<State>(), |s: &State, why| (s.services.suspend_wave)(why)) };
        while index == 0 && state.log.lock().unwrap().len() < 2 {
            suspend(state, Suspension::Poll);
        }
        state.log.lock().unwrap().push(index);
        if index != 1 {
            suspend(state, Suspension::Barrier);
            state.log.lock().unwrap().push(10 + index);
        }
    }
    let ([queue], log) = (queues(1, [0]), Arc::new(Mutex::new(Vec::new())));
    let own = log.clone();
    launch(&queue, Kind::Pausing, 1, move |Block { services, .. }| {
        let mut state = State { services, log: &own };
        // SAFETY: this runs as a kernel.
        unsafe { (services.run_waves)(wave, (&raw mut state).cast(), 3) };
    });
    queue.synchronize().unwrap();
    assert_eq!(*log.lock().unwrap(), [1, 2, 0, 10, 12]);
}

#[test]
fn blocks_that_were_taken_to_be_working_meet_too() {
    for threads in [1, 2] {
        let ([queue], arrived) = (queues(threads, [0]), counter());
        meet(&queue, Kind::RarelyPausing, 6, 6, arrived);
        queue.synchronize().unwrap();
        assert_eq!(arrived.load(SeqCst), 30);
    }
}

#[test]
fn a_block_that_waits_gives_back_the_rest_of_its_chunk() {
    for threads in WORKER_COUNTS {
        let ([queue], done) = (queues(threads, [0]), counter());
        launch(&queue, Kind::RarelyPausing, 5000, move |block| {
            if block.index == 1000 {
                block.wait_until(done, 4999);
            }
            done.fetch_add(1, SeqCst);
        });
        queue.synchronize().unwrap();
        assert_eq!(done.load(SeqCst), 5000);
    }
}

#[test]
fn a_grid_that_cannot_be_together_fails_and_says_so() {
    let [queue] = queues(2, [0]);
    meet(&queue, Kind::Pausing, 20_000, 20_000, counter());
    let Err(rosehip_device::Error::TimedOut(message)) = queue.synchronize() else { panic!("it did not time out") };
    assert!(message.starts_with("kernel sample is stuck: ") && message.contains("its 20000 blocks"), "{message}");
}

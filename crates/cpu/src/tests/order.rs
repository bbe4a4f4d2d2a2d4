use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

use rosehip_device::{Command, Error, MemoryKind, Pattern, Rows};

use super::*;

/// Moves the counter on only if it is as expected, so that any step out of order leaves it behind for good.
fn step(counter: &AtomicU64, expected: u64) {
    _ = counter.compare_exchange(expected, expected + 1, SeqCst, SeqCst);
}

#[test]
fn every_block_runs_once() {
    for threads in WORKER_COUNTS {
        let [queue] = queues(threads, [0]);
        for (kind, blocks) in [(Kind::Plain, 1), (Kind::Plain, 3), (Kind::Plain, 100_000), (Kind::Pausing, 3000)] {
            let runs: Arc<Vec<AtomicU8>> = Arc::new((0..blocks).map(|_| 0.into()).collect());
            let own = runs.clone();
            launch(&queue, kind, blocks, move |block| _ = own[block.index as usize].fetch_add(1, SeqCst));
            queue.synchronize().unwrap();
            assert!(runs.iter().all(|count| count.load(SeqCst) == 1));
        }
    }
}

#[test]
fn teams_stay_whole_however_slow_they_are() {
    let ([queue], log) = (queues(2, [0]), Arc::new(Mutex::new(Vec::new())));
    let own = log.clone();
    launch(&queue, Kind::Plain, 30, move |block| {
        thread::sleep(std::time::Duration::from_millis(1));
        own.lock().unwrap().push((block.index, block.shared as usize));
    });
    queue.synchronize().unwrap();
    let mut log = log.lock().unwrap();
    log.sort();
    assert!(log.len() == 30 && log.chunks(3).all(|team| team.iter().all(|&(_, shared)| shared == team[0].1)));
}

#[test]
fn kernels_and_calls_keep_their_order_across_queues_and_devices() {
    for threads in WORKER_COUNTS {
        let queues: Vec<_> = devices(3, threads).iter().zip(-1..).map(|(d, p)| d.create_queue(p).unwrap()).collect();
        let (steps, mut last) = (counter(), queues[0].mark(false).unwrap());
        for n in 0..2000 {
            let queue = &queues[(n * n / 7 % 3) as usize];
            submit(queue, Command::Wait(last));
            if n % 5 < 2 {
                call(queue, move || step(steps, n));
            } else {
                launch(queue, Kind::Plain, 1 + n as u32 % 4, move |_| step(steps, n));
            }
            last = queue.mark(n % 2 == 0).unwrap();
        }
        last.wait().unwrap();
        assert_eq!(steps.load(SeqCst), 2000);
    }
}

#[test]
fn a_marker_is_stamped_when_its_queue_gets_there() {
    let [queue, other] = queues(2, [2, 0]);
    let start = queue.mark(true).unwrap();
    assert_eq!(start.is_reached(), Ok(true));
    let release = hold(&queue);
    let end = queue.mark(true).unwrap();
    let meanwhile = other.mark(true).unwrap();
    assert_eq!((end.is_reached(), queue.is_idle()), (Ok(false), Ok(false)));
    drop((queue, release));
    end.wait().unwrap();
    assert!([start, meanwhile, end].map(|marker| marker.time().unwrap()).is_sorted());
}

#[test]
fn urgent_work_goes_first_and_interrupts_a_running_kernel() {
    let [low, middle, high] = queues(1, [2, 1, -1]);
    let (log, stage) = (Arc::new(Mutex::new(Vec::new())), counter());
    let record = |name| {
        let log = log.clone();
        move |_: Block| {
            stage.fetch_max(1, SeqCst);
            while stage.load(SeqCst) < 2 {
                thread::yield_now();
            }
            log.lock().unwrap().push(name);
        }
    };
    launch(&low, Kind::Plain, 1000, record("low"));
    while stage.load(SeqCst) < 1 {
        thread::yield_now();
    }
    launch(&middle, Kind::Plain, 1000, record("middle"));
    (0..2).for_each(|_| launch(&high, Kind::Plain, 1000, record("high")));
    stage.store(2, SeqCst);
    low.synchronize().unwrap();
    let mut log = log.lock().unwrap();
    log.dedup();
    assert_eq!(*log, ["low", "high", "middle", "low"]);
}

#[test]
fn a_full_queue_makes_its_submitter_wait() {
    const CALLS: u64 = 40_000;
    let [queue] = queues(2, [0]);
    let (release, submitted, steps) = (hold(&queue), counter(), counter());
    thread::scope(|scope| {
        scope.spawn(|| {
            for n in 0..CALLS {
                call(&queue, move || step(steps, n));
                submitted.store(n + 1, SeqCst);
            }
        });
        while submitted.load(SeqCst) < 1 << 15 {
            thread::sleep(std::time::Duration::from_millis(50));
        }
        assert_eq!(submitted.load(SeqCst), 1 << 15);
        drop(release);
    });
    queue.synchronize().unwrap();
    assert_eq!(steps.load(SeqCst), CALLS);
}

#[test]
fn transfers_wait_their_turn() {
    const BYTES: usize = 5 << 20;
    let device = devices(1, 8).remove(0);
    let queue = device.create_queue(0).unwrap();
    let (memory, mut host) = (device.allocate(MemoryKind::Device, BYTES).unwrap(), vec![0_u8; BYTES]);
    let [on_device, on_host] =
        [memory.address(), host.as_mut_ptr() as usize].map(|address| Rows { address, pitch: BYTES });
    let release = hold(&queue);
    submit(&queue, Command::Fill { to: on_device, pattern: Pattern::U8(1), row_bytes: BYTES, rows: 1 });
    submit(&queue, Command::Fill { to: on_device, pattern: Pattern::U8(2), row_bytes: 1, rows: 1 });
    submit(&queue, Command::Copy { to: on_host, from: on_device, row_bytes: BYTES, rows: 1 });
    drop(release);
    queue.synchronize().unwrap();
    assert!(host[0] == 2 && host[1..] == vec![1; BYTES - 1]);
}

#[test]
fn memory_is_counted_and_too_much_is_refused() {
    let device = devices(1, 1).remove(0);
    let all = device.properties().memory_bytes;
    let memory = device.allocate(MemoryKind::Device, 1000).unwrap();
    assert_eq!(device.free_memory_bytes(), Ok(all - 1024));
    for bytes in [all, 1 << 44, usize::MAX - 7] {
        assert_eq!(device.allocate(MemoryKind::Device, bytes).err(), Some(Error::OutOfMemory));
    }
    drop(memory);
    assert_eq!(device.free_memory_bytes(), Ok(all));
}

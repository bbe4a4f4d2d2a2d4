//! The collectives, as steps that all ranks take together.
//!
//! In a step each rank shows some data, waits until all have, and then reads what it needs of theirs. It shows data by
//! copying it to its stage, or, where all are in one process, by lending its buffers until the next step. Two stages
//! take turns: no rank comes to step 3 until all have come to step 2, and so have finished reading what step 1 showed.
//!
//! A large message passes the stages a window at a time. With three ranks, a window of an all-reduce takes two steps:
//!
//! | Step | Rank 1 shows | Then it |
//! | --- | --- | --- |
//! | 1 | Its input, `b0 b1 b2` | Reduces the slices `a1`, `b1` and `c1` to `r1` |
//! | 2 | `r1` | Copies `r0`, `r1` and `r2` to its output |
//!
//! With lent buffers, rank 1 writes `r1` straight to all three outputs, and the second step only ends the loans.

use std::cell::Cell;
use std::ops::Range;

use super::Run;
use super::memory::Move;
use crate::board::{AREA_BYTES, Area, Board, Notice, Ranks};
use crate::operation::{Collective, Factor, Pattern};
use crate::prelude::*;
use crate::reduction::{Operator, Source, Targets};
use crate::streaming::{self, LINE_BYTES};

/// Up to here, a second step costs more than the copying or the arithmetic that it would save.
const SMALL_BYTES: usize = 32 << 10;

impl Run<'_> {
    pub(super) async fn collectives(&self, collectives: &[Collective]) -> Result<(), Failure> {
        for collective in collectives {
            Steps::new(self, collective)?.take().await?;
        }
        Ok(())
    }
}

/// One rank's way through one collective.
struct Steps<'a> {
    run: &'a Run<'a>,
    board: &'a Board,
    rank: usize,
    /// Its addresses are those that the memory is reached at.
    call: Collective,
    factor: u64,
    /// All ranks decide alike.
    lends: bool,
    has_met: Cell<bool>,
}

fn windows(bytes: usize, window_bytes: usize) -> impl Iterator<Item = Range<usize>> {
    (0..bytes).step_by(window_bytes).map(move |start| start..bytes.min(start.saturating_add(window_bytes)))
}

/// One rank's share of so many bytes. It starts on a cache line, which is also the start of an element.
fn slice(bytes: usize, rank: usize, ranks: usize) -> Range<usize> {
    let each = bytes.div_ceil(ranks).next_multiple_of(LINE_BYTES);
    bytes.min(rank * each)..bytes.min((rank + 1) * each)
}

fn from_offset(mut sources: Vec<Source>, offset: usize) -> Vec<Source> {
    for source in &mut sources {
        source.address += offset;
    }
    sources
}

impl<'a> Steps<'a> {
    fn new(run: &'a Run<'a>, given: &Collective) -> Result<Self, Failure> {
        let member = run.member;
        let board = &member.board;
        let reach = |address| run.assistant.reach(address);
        let call = Collective {
            input: reach(given.input),
            output: reach(given.output),
            bias: given.bias.map(reach),
            ..*given
        };
        let mut factor = 0;
        match call.factor {
            Factor::Bits(bits) => factor = bits,
            Factor::OnDevice(address) => {
                let bytes = call.reduction.number.bytes();
                run.memory.copy(&[Move { to: &raw mut factor as Address, from: reach(address), bytes }])?;
            }
        }
        let can_lend = |rank| member.shares_process_with(rank) && member.identity_of(rank).is_reachable != 0;
        let lends = call.bytes > SMALL_BYTES && (0..board.size).all(can_lend);
        Ok(Self { run, board, rank: member.rank, call, factor, lends, has_met: Cell::new(false) })
    }

    async fn take(&self) -> Result<(), Failure> {
        let Collective { pattern, input, output, bytes, root, reduction, bias, .. } = self.call;
        if self.board.size == 1 && reduction.operator != Operator::PreMulSum && bias.is_none() {
            return self.run.memory.copy_out(&[Move { to: output, from: input, bytes }], bytes);
        }
        match pattern {
            Pattern::Broadcast => self.gather(Ranks::only(root), 0).await,
            Pattern::AllGather => self.gather(self.board.everyone(), bytes).await,
            Pattern::Reduce | Pattern::AllReduce if bytes <= SMALL_BYTES => self.reduce_at_once().await,
            Pattern::Reduce | Pattern::AllReduce if self.lends => self.reduce_directly().await,
            Pattern::Reduce | Pattern::AllReduce => self.reduce_in_slices().await,
            Pattern::ReduceScatter => self.reduce_scatter().await,
        }
    }

    /// Every rank gets the input of each of those, at this distance from one another.
    async fn gather(&self, senders: Ranks, stride: usize) -> Result<(), Failure> {
        let Collective { input, output, bytes, .. } = self.call;
        for window in windows(bytes, if self.lends { bytes } else { AREA_BYTES }) {
            let shown = self.show(&window, senders.contains(self.rank).into()).await?;
            let fetch = |sender: usize| Move {
                to: output + sender * stride + window.start,
                from: if sender == self.rank { input + window.start } else { shown[sender].address },
                bytes: window.len(),
            };
            let moves: Vec<_> = senders.iter().map(fetch).collect();
            self.borrowing(|| self.run.memory.copy_out(&moves, moves.len() * bytes))?;
        }
        self.take_back().await
    }

    async fn reduce_at_once(&self) -> Result<(), Failure> {
        let all = 0..self.call.bytes;
        let shown = self.show(&all, 1).await?;
        if self.call.has_output(self.rank) { self.reduce_to_output(&shown, &all) } else { Ok(()) }
    }

    async fn reduce_directly(&self) -> Result<(), Failure> {
        let Collective { bytes, reduction, .. } = self.call;
        let inputs = self.show(&(0..bytes), 1).await?;
        let receivers = self.board.everyone().filter(|rank| self.call.has_output(rank));
        let step = self.next_step() - 1;
        let notices = || receivers.iter().map(|rank| self.board.seats()[rank].notice(step).get());
        if notices().any(|notice| notice.has_bias != 0) {
            return self.reduce_in_slices().await;
        }
        let outputs: Vec<_> = notices().map(|notice| notice.output).collect();
        let targets = Targets { addresses: &outputs, bypass_cache: streaming::pays_for(bytes) };
        let own = slice(bytes, self.rank, self.board.size);
        self.borrowing(|| self.run.memory.combine_into(reduction, &inputs, targets, own))?;
        self.take_back().await
    }

    async fn reduce_in_slices(&self) -> Result<(), Failure> {
        let size = self.board.size;
        for window in windows(self.call.bytes, AREA_BYTES) {
            let slice = |rank| slice(window.len(), rank, size);
            let own = slice(self.rank);
            let inputs = from_offset(self.show(&window, 1).await?, own.start);
            self.borrowing(|| self.run.memory.combine(self.call.reduction, &inputs, self.next_stage(), own.len()))?;

            let results = self.meet(0).await?;
            if self.call.has_output(self.rank) {
                let place = |rank: usize| window.start + slice(rank).start..window.start + slice(rank).end;
                self.deliver((0..size).map(|rank| (results[rank].address, place(rank))))?;
            }
        }
        Ok(())
    }

    async fn reduce_scatter(&self) -> Result<(), Failure> {
        let size = self.board.size;
        let bytes = self.call.bytes;
        for window in windows(bytes, if self.lends { bytes } else { AREA_BYTES / size.next_power_of_two() }) {
            let stride = if self.lends { bytes } else { window.len() };
            let inputs = from_offset(self.show(&window, size).await?, self.rank * stride);
            self.borrowing(|| self.reduce_to_output(&inputs, &window))?;
        }
        self.take_back().await
    }

    /// A part that cannot go straight to the output fits in an area.
    fn reduce_to_output(&self, inputs: &[Source], part: &Range<usize>) -> Result<(), Failure> {
        let memory = &self.run.memory;
        if memory.is_reachable && self.call.bias.is_none() {
            return memory.combine(self.call.reduction, inputs, self.call.output + part.start, part.len());
        }
        let result = self.board.area(self.rank, Area::Result);
        memory.combine(self.call.reduction, inputs, result, part.len())?;
        self.deliver([(result, part.clone())].into_iter())
    }

    /// Brings each result to its part of the output, with the bias.
    fn deliver(&self, results: impl Iterator<Item = (Address, Range<usize>)>) -> Result<(), Failure> {
        let memory = &self.run.memory;
        let to_output = |from, part: Range<usize>| Move { to: self.call.output + part.start, from, bytes: part.len() };
        let Some(bias) = self.call.bias else {
            let moves: Vec<_> = results.map(|(result, part)| to_output(result, part)).collect();
            return memory.copy_out(&moves, self.call.bytes);
        };
        let area = self.board.area(self.rank, Area::Bias);
        for (result, part) in results {
            memory.copy(&[Move { to: area, from: bias + part.start, bytes: part.len() }])?;
            let sources = [result, area].map(|address| Source { address, factor: 0 });
            memory.combine(self.call.reduction.unscaled(), &sources, area, part.len())?;
            memory.copy(&[to_output(area, part)])?;
        }
        Ok(())
    }

    fn next_step(&self) -> u64 {
        self.run.member.seat().steps.load(SeqCst) + 1
    }

    fn next_stage(&self) -> Address {
        self.board.area(self.rank, Area::Stage(self.next_step()))
    }

    /// Takes a step that shows this window of each of the input's blocks. On a stage they lie side by side.
    async fn show(&self, window: &Range<usize>, blocks: usize) -> Result<Vec<Source>, Failure> {
        let start = self.call.input.wrapping_add(window.start);
        if self.lends {
            return self.meet(start).await;
        }
        let stage = self.next_stage();
        let bytes = window.len();
        let upload = |block: usize| Move { to: stage + block * bytes, from: start + block * self.call.bytes, bytes };
        self.run.memory.copy(&(0..blocks).map(upload).collect::<Vec<_>>())?;
        self.meet(0).await
    }

    /// For work on what [`Steps::show`] returned.
    fn borrowing(&self, operate: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
        self.run.member.borrow(if self.lends { self.run.member.peers() } else { Ranks::default() }, operate)
    }

    /// Waits until no rank uses what this one has lent.
    async fn take_back(&self) -> Result<(), Failure> {
        if self.lends { self.meet(0).await.map(drop) } else { Ok(()) }
    }

    /// Takes a step, and returns where each rank's data is.
    async fn meet(&self, lent: Address) -> Result<Vec<Source>, Failure> {
        let seats = self.board.seats();
        let step = self.next_step();
        seats[self.rank].notice(step).set(Notice {
            signature: self.call.signature(),
            lent,
            output: self.call.output,
            has_bias: self.call.bias.is_some().into(),
            factor: self.factor,
            ticket: self.run.assistant.ticket(),
        });
        seats[self.rank].steps.store(step, SeqCst);

        let late = || self.run.member.peers().filter(|peer| seats[peer].steps.load(SeqCst) < step);
        if late().is_empty() {
            self.board.ring_all();
        }
        self.run.waiting.until_none(self.call.function, late).await;

        let notices: Vec<_> = seats.iter().map(|seat| seat.notice(step).get()).collect();
        if !self.has_met.replace(true) {
            self.greet(&notices)?;
        }
        let source = |(rank, notice): (usize, &Notice)| Source {
            address: if notice.lent == 0 { self.board.area(rank, Area::Stage(step)) } else { notice.lent },
            factor: notice.factor,
        };
        Ok(notices.iter().enumerate().map(source).collect())
    }

    /// Makes sure that all ranks are in the same call. Although all wait for each other here, RCCL's wait only for those
    /// whose data they need, so the checker is told of no others.
    fn greet(&self, notices: &[Notice]) -> Result<(), Failure> {
        let first = notices[0].signature;
        if let Some(rank) = notices.iter().position(|notice| notice.signature != first) {
            let other = notices[rank].signature;
            let message = format_args!("the ranks' calls differ: rank 0 calls {first}, and rank {rank} calls {other}");
            return Err(Failure::new(ncclInvalidUsage, message));
        }
        let needs = |peer| self.call.has_input(peer) && self.call.has_output(self.rank);
        for peer in self.run.member.peers().filter(needs).iter() {
            self.run.follow(peer, notices[peer].ticket);
        }
        Ok(())
    }
}

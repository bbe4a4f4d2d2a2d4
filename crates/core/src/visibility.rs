//! The variables that hide and reorder devices.
//!
//! AMD's stack filters twice. ROCr applies `ROCR_VISIBLE_DEVICES` to the machine's GPUs. HIP then applies
//! `HIP_VISIBLE_DEVICES`, or `CUDA_VISIBLE_DEVICES` if that is unset, to what is left. So with four devices,
//! `ROCR_VISIBLE_DEVICES=3,1 HIP_VISIBLE_DEVICES=1` shows the machine's device 1. An empty list shows none.

use std::ffi::OsString;

const ROCR: &str = "ROCR_VISIBLE_DEVICES";
const HIP: &str = "HIP_VISIBLE_DEVICES";
const CUDA: &str = "CUDA_VISIBLE_DEVICES";
const UUID_PREFIX: &str = "GPU-";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    rocr: Option<String>,
    hip: Option<String>,
    cuda: Option<String>,
}

/// One of the machine's devices.
pub(crate) struct Candidate<T> {
    /// Its number on the machine. NVIDIA's driver may hide some, so there can be gaps.
    pub index: usize,
    pub uuid: String,
    pub device: T,
}

impl Visibility {
    pub(crate) fn parse(lookup: impl Fn(&str) -> Option<OsString>) -> Self {
        let list = |name| lookup(name).map(|list| list.to_string_lossy().into_owned());
        Self { rocr: list(ROCR), hip: list(HIP), cuda: list(CUDA) }
    }

    /// NVIDIA's driver has already applied `CUDA_VISIBLE_DEVICES`. This undoes its numbering, so that the lists can
    /// mean what they mean on AMD. A list of other things than numbers cannot be undone, and is not applied again.
    pub(crate) fn undo_driver_numbering<T>(&mut self, gpus: &mut [Candidate<T>]) {
        let list = self.cuda.take().unwrap_or_default();
        let numbers: Vec<u8> = list.split(',').map_while(|entry| entry.trim().parse().ok()).collect();
        if gpus.iter().all(|gpu| gpu.index < numbers.len()) {
            for gpu in gpus {
                gpu.index = numbers[gpu.index].into();
            }
            self.cuda = Some(numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        } else {
            // GPUs that are too old for us have no number, as on AMD.
            for (index, gpu) in gpus.iter_mut().enumerate() {
                gpu.index = index;
            }
        }
    }

    /// The devices that the program sees, in its order.
    pub(crate) fn select<T>(&self, mut candidates: Vec<Candidate<T>>) -> Vec<T> {
        if let Some(list) = &self.rocr {
            candidates = keep(rocr_choice(list, &candidates), candidates);
        }
        if let Some(list) = self.hip.as_ref().or(self.cuda.as_ref()) {
            candidates = keep(hip_choice(list, &candidates), candidates);
        }
        candidates.into_iter().map(|candidate| candidate.device).collect()
    }

    /// The lists that are set, with their names.
    fn lists(&self) -> impl Iterator<Item = (&str, &str)> {
        let all = [(ROCR, &self.rocr), (HIP, &self.hip), (CUDA, &self.cuda)];
        all.into_iter().filter_map(|(name, list)| Some((name, list.as_deref()?)))
    }

    /// Returns true if some list is empty or starts with a negative number, as when the user wants no device.
    pub(crate) fn asks_for_none(&self) -> bool {
        self.lists().any(|(_, list)| list.trim().is_empty() || list.starts_with('-'))
    }

    pub(crate) fn describe(&self) -> String {
        self.lists().map(|(name, list)| format!("{name}={list:?}")).collect::<Vec<_>>().join(" and ")
    }
}

/// Numbers the chosen ones afresh, in the order of their choice.
fn keep<T>(chosen: Vec<usize>, candidates: Vec<Candidate<T>>) -> Vec<Candidate<T>> {
    let renumber = |candidate: Candidate<T>| {
        let index = chosen.iter().position(|&index| index == candidate.index)?;
        Some(Candidate { index, ..candidate })
    };
    let mut kept: Vec<_> = candidates.into_iter().filter_map(renumber).collect();
    kept.sort_by_key(|candidate| candidate.index);
    kept
}

fn is_on_machine<T>(index: usize, candidates: &[Candidate<T>]) -> bool {
    candidates.iter().any(|candidate| candidate.index >= index)
}

/// The list ends at the first entry that is repeated or names no device. An entry may have spaces around it and any
/// letter case. It is a number as C writes one, or the start of exactly one UUID.
fn rocr_choice<T>(list: &str, candidates: &[Candidate<T>]) -> Vec<usize> {
    let resolve = |entry: &str| {
        if entry.len() <= UUID_PREFIX.len() || !entry.starts_with(UUID_PREFIX) {
            return c_number(entry).filter(|&index| is_on_machine(index, candidates));
        }
        let mut matches = candidates.iter().filter(|candidate| candidate.uuid.to_ascii_uppercase().starts_with(entry));
        matches.next().filter(|_| matches.next().is_none()).map(|candidate| candidate.index)
    };
    let mut chosen = Vec::new();
    for entry in list.to_ascii_uppercase().split(',') {
        match resolve(entry.trim()) {
            Some(index) if !chosen.contains(&index) => chosen.push(index),
            _ => break,
        }
    }
    chosen
}

/// The text is in capitals.
fn c_number(text: &str) -> Option<usize> {
    match text.strip_prefix("0X") {
        Some(digits) => usize::from_str_radix(digits, 16).ok(),
        None => usize::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

/// The list may be in quotes. It ends at the first entry that names no device, and a repeated one is skipped. An entry
/// is a plain number with no space or sign, or the start of a UUID.
fn hip_choice<T>(list: &str, candidates: &[Candidate<T>]) -> Vec<usize> {
    let unquoted = list.trim_matches(' ').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let resolve = |entry: &str| {
        if entry.starts_with(UUID_PREFIX) {
            return candidates.iter().find(|candidate| candidate.uuid.starts_with(entry)).map(|found| found.index);
        }
        entry.parse().ok().filter(|&index: &usize| index.to_string() == entry && is_on_machine(index, candidates))
    };
    let mut chosen = Vec::new();
    for index in unquoted.unwrap_or(list).split(',').map_while(resolve) {
        if !chosen.contains(&index) {
            chosen.push(index);
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visibility(settings: &[(&str, &str)]) -> Visibility {
        Visibility::parse(|name| settings.iter().find(|setting| setting.0 == name).map(|setting| setting.1.into()))
    }

    fn candidates(count: usize) -> Vec<Candidate<usize>> {
        (0..count).map(|index| Candidate { index, uuid: format!("GPU-ab{index}0"), device: index }).collect()
    }

    #[track_caller]
    fn shows(settings: &[(&str, &str)], wanted: &[usize]) {
        assert_eq!(visibility(settings).select(candidates(4)), wanted);
    }

    #[test]
    fn hip_filters_what_rocr_leaves_and_overrides_cuda() {
        shows(&[], &[0, 1, 2, 3]);
        shows(&[(ROCR, "3,1"), (HIP, "1")], &[1]);
        shows(&[(ROCR, "3,1"), (CUDA, "1,0")], &[1, 3]);
        shows(&[(ROCR, "1"), (HIP, "1")], &[]);
        shows(&[(HIP, "2"), (CUDA, "3")], &[2]);
        shows(&[(HIP, ""), (CUDA, "3")], &[]);
    }

    #[test]
    fn an_empty_list_hides_everything() {
        for name in [ROCR, HIP, CUDA] {
            shows(&[(name, "")], &[]);
            shows(&[(name, "-1")], &[]);
        }
    }

    #[test]
    fn each_layer_has_its_own_syntax() {
        for (list, by_rocr, by_hip) in [
            ("2,0,7,1", &[2, 0][..], &[2, 0][..]),
            ("1,1,2", &[1], &[1, 2]),
            ("0, 1", &[0, 1], &[0]),
            ("0x2,03", &[2, 3], &[]),
            ("\"2,3\"", &[], &[2, 3]),
            ("GPU-ab30,1", &[3, 1], &[3, 1]),
            ("gpu-AB2", &[2], &[]),
            ("GPU-ab", &[], &[0]),
            ("0,GPU-ff,1", &[0], &[0]),
        ] {
            shows(&[(ROCR, list)], by_rocr);
            shows(&[(HIP, list)], by_hip);
        }
    }

    #[test]
    fn what_nvidias_driver_has_applied_is_not_applied_twice() {
        let of_two_gpus = |settings: &[(&str, &str)]| {
            let (mut visibility, mut gpus) = (visibility(settings), candidates(2));
            visibility.undo_driver_numbering(&mut gpus);
            visibility.select(gpus)
        };
        assert_eq!(of_two_gpus(&[(CUDA, "5, 2")]), [0, 1]);
        assert_eq!(of_two_gpus(&[(CUDA, "5,2"), (HIP, "2")]), [1]);
        assert_eq!(of_two_gpus(&[(CUDA, "5,2"), (HIP, "0")]), [0; 0]);
        assert_eq!(of_two_gpus(&[(CUDA, "MIG-1,MIG-2")]), [0, 1]);
        assert_eq!(of_two_gpus(&[(CUDA, "GPU-ab0,GPU-ab1"), (HIP, "1")]), [1]);
    }
}

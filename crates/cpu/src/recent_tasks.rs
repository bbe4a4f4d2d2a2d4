//! Lets the thread that submits small tasks be the one that frees them.
//!
//! A worker that freed them would contend with that thread for the allocator's lock, which costs more than such a task.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rosehip_device::{Task, Unpoisoned};

/// More than one, so that a backlog shrinks.
const FREED_AT_A_TIME: usize = 2;

/// One more reference to each of a queue's small tasks, oldest first.
#[derive(Default)]
pub struct RecentTasks(Mutex<VecDeque<Arc<Task>>>);

impl RecentTasks {
    pub fn add(&self, task: &Arc<Task>) {
        // A graph keeps its own tasks, and one of many units may hold large tables.
        if task.units() > 1 || Arc::strong_count(task) > 1 {
            return;
        }
        let mut tasks = self.0.lock().unpoisoned();
        for _ in 0..FREED_AT_A_TIME {
            if tasks.front().is_some_and(|oldest| Arc::strong_count(oldest) == 1) {
                tasks.pop_front();
            }
        }
        tasks.push_back(task.clone());
    }

    pub fn clear(&self) {
        self.0.lock().unpoisoned().clear();
    }
}

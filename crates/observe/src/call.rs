//! Which function this thread is in: one of HIP's, or that of a library which calls HIP in turn.

use std::cell::Cell;

use crate::trace::{self, Event};

thread_local! {
    static NAME: Cell<Option<&'static str>> = const { Cell::new(None) };
    static IS_LIBRARY: Cell<bool> = const { Cell::new(false) };
}

pub fn name() -> Option<&'static str> {
    NAME.get()
}

/// The same, if the function is a library's.
pub fn library() -> Option<&'static str> {
    NAME.get().filter(|_| IS_LIBRARY.get())
}

/// It lasts until it is dropped.
pub struct Call {
    outer: Option<&'static str>,
    is_traced: bool,
}

impl Call {
    #[cold]
    pub fn enter(name: &'static str) -> Self {
        // The others are calls that the compiler makes.
        let is_traced = trace::is_on() && !name.starts_with("__");
        if is_traced {
            trace::record(Event::Call(name.into()));
        }
        let outer = NAME.get();
        NAME.set(outer.or(Some(name.trim_end_matches("_spt"))));
        Self { outer, is_traced }
    }

    pub fn of_library(self) -> Self {
        if self.outer.is_none() {
            IS_LIBRARY.set(true);
        }
        self
    }
}

impl Drop for Call {
    #[cold]
    fn drop(&mut self) {
        NAME.set(self.outer);
        IS_LIBRARY.set(IS_LIBRARY.get() && self.outer.is_some());
        if self.is_traced {
            trace::record(Event::Return);
        }
    }
}

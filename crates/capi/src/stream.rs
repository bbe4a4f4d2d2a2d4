//! Streams.

use crate::prelude::*;

impl hipStream_t {
    pub fn or_per_thread(self) -> Self {
        if self.0 <= 1 { Self(2) } else { self }
    }
}

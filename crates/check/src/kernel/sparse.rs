//! An array whose elements are made when some thread first needs them.

use std::sync::OnceLock;

const NODE_LENGTH: usize = 128;

type Node<T> = Box<[OnceLock<Box<T>>]>;

/// A launch that touches little of a large allocation pays little.
pub struct Sparse<T> {
    nodes: Box<[OnceLock<Node<T>>]>,
    length: usize,
}

fn empty<T>(length: usize) -> Box<[OnceLock<T>]> {
    (0..length).map(|_| OnceLock::new()).collect()
}

impl<T> Sparse<T> {
    pub fn new(length: usize) -> Self {
        Self { nodes: empty(length.div_ceil(NODE_LENGTH)), length }
    }

    #[inline(always)]
    pub fn get_if_made(&self, index: usize) -> Option<&T> {
        Some(self.nodes.get(index / NODE_LENGTH)?.get()?.get(index % NODE_LENGTH)?.get()?)
    }

    pub fn get(&self, index: usize, make: impl FnOnce() -> T) -> &T {
        let node = self.nodes[index / NODE_LENGTH].get_or_init(|| empty(self.length.min(NODE_LENGTH)));
        node[index % NODE_LENGTH].get_or_init(|| Box::new(make()))
    }
}

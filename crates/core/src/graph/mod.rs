//! Graphs: operations and the edges between them, to be instantiated and then launched many times.

mod allocation;
mod branches;
pub(crate) mod capture;
mod dot;
mod executable;
mod operands;
mod plan;
mod scratch;
mod user_object;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

pub use self::allocation::{Allocation, Grants, GraphUsage, trim, with_usage};
pub(crate) use self::allocation::{free as free_allocation, free_all as free_allocations, is_dormant};
pub use self::capture::{CaptureInfo, CaptureMode, CaptureStatus, exchange_capture_mode, forbid_unsafe_call};
pub use self::executable::{Executable, UpdateFailure};
use self::user_object::References;
pub use self::user_object::UserObject;
use crate::library::Task;
use crate::memory::{Fill, Transfer, ValueOperation};
use crate::sync::{Mutex, rank};
use crate::table::{Id, Table, fresh_id};
use crate::{Error, Event, Exchange, HostFunction, Launch, Result, require, valid};

/// How deep graphs may lie within graphs. Copying, printing and dropping them recurse.
const MAX_DEPTH: usize = 256;

/// Those that the program owns.
static OWNED: Table<Arc<Graph>> = Table::empty();
static GRAPHS: Table<Weak<Graph>> = Table::empty();
/// The graph of each node.
static NODES: Table<Weak<Graph>> = Table::empty();

#[derive(Clone)]
pub enum Operation {
    Empty,
    Kernel(Box<Launch>),
    /// A library's native code, which programs see as a kernel.
    Task(Arc<Task>),
    /// Programs see this as a kernel too.
    Exchange(Arc<Exchange>),
    Copy(Box<Transfer>),
    Fill(Fill),
    Host(HostFunction),
    /// The node has its own copy of the graph.
    Child(Arc<Graph>),
    Record(Arc<Event>),
    Wait(Arc<Event>),
    Allocate(Arc<Allocation>),
    Free(Arc<Allocation>),
    Values(Vec<ValueOperation>),
}

impl Operation {
    /// Takes another of the same kind, and hands back the old one, to be dropped once no lock is held.
    fn exchange(&mut self, other: &mut Self) -> Result<()> {
        valid(self.is_same_kind(other))?;
        require(!self.is_about_memory(), Error::NotSupported)?;
        if let (Self::Kernel(old), Self::Kernel(new)) = (&*self, &mut *other) {
            new.is_cooperative = old.is_cooperative;
        }
        std::mem::swap(self, other);
        Ok(())
    }

    fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) || (self.is_kernel() && other.is_kernel())
    }

    /// Whether programs see it as one.
    fn is_kernel(&self) -> bool {
        matches!(self, Self::Kernel(_) | Self::Task(_) | Self::Exchange(_))
    }

    fn runs_same_code(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Kernel(old), Self::Kernel(new)) => Arc::ptr_eq(&old.function, &new.function),
            (Self::Task(old), Self::Task(new)) => Arc::ptr_eq(old, new),
            (Self::Exchange(old), Self::Exchange(new)) => Arc::ptr_eq(old, new),
            _ => false,
        }
    }

    fn is_about_memory(&self) -> bool {
        matches!(self, Self::Allocate(_) | Self::Free(_))
    }
}

#[derive(Clone)]
pub struct Node {
    pub operation: Operation,
    pub dependencies: Vec<Id>,
    pub dependents: Vec<Id>,
    /// The node that this was cloned from.
    original: Option<Id>,
    origin: branches::Origin,
    hints: LaunchHints,
    /// Memory in which the program reads lists of the node's parameters.
    lent: Vec<u64>,
}

/// Launch attributes by number, as the program set them. They only read back.
pub type LaunchHints = BTreeMap<u32, [u8; 64]>;

#[derive(Default)]
struct Contents {
    /// In the order of their making.
    nodes: BTreeMap<Id, Node>,
    user_objects: References,
    /// The executable, since a graph with memory nodes can have only one at a time.
    instance: Weak<Executable>,
}

pub struct Graph {
    id: Id,
    /// How many graphs it lies within.
    depth: AtomicUsize,
    contents: Mutex<Contents, { rank::GRAPH }>,
}

impl Graph {
    /// It lives until [`Graph::destroy`].
    pub fn new() -> Arc<Self> {
        Self::with(Contents::default()).owned()
    }

    fn with(contents: Contents) -> Arc<Self> {
        let nodes: Vec<_> = contents.nodes.keys().copied().collect();
        let graph = Arc::new(Self { id: fresh_id(), depth: AtomicUsize::new(0), contents: Mutex::new(contents) });
        GRAPHS.insert(graph.id, Arc::downgrade(&graph));
        for node in nodes {
            NODES.insert(node, Arc::downgrade(&graph));
        }
        graph
    }

    fn owned(self: Arc<Self>) -> Arc<Self> {
        OWNED.insert(self.id, self.clone());
        self
    }

    pub fn find(id: Id) -> Result<Arc<Self>> {
        GRAPHS.get(id).and_then(|graph| graph.upgrade()).ok_or(Error::InvalidValue)
    }

    pub fn of_node(node: Id) -> Result<Arc<Self>> {
        NODES.get(node).and_then(|graph| graph.upgrade()).ok_or(Error::InvalidValue)
    }

    pub fn destroy(&self) -> Result<()> {
        OWNED.remove(self.id).ok_or(Error::InvalidValue)?;
        GRAPHS.remove(self.id);
        Ok(())
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// A deep copy, which lives until [`Graph::destroy`].
    pub fn duplicate(&self) -> Result<Arc<Self>> {
        let copy = self.copy()?;
        copy.nest_children()?;
        Ok(copy.owned())
    }

    /// A node that runs a copy of this graph.
    pub fn as_child(&self) -> Result<Operation> {
        Ok(Operation::Child(self.copy()?))
    }

    fn copy(&self) -> Result<Arc<Self>> {
        let (nodes, user_objects) = self.snapshot();
        let renamed: BTreeMap<Id, Id> = nodes.keys().map(|&id| (id, fresh_id())).collect();
        let copy_node = |(id, mut node): (Id, Node)| {
            require(!node.operation.is_about_memory(), Error::NotSupported)?;
            if let Operation::Child(child) = &mut node.operation {
                *child = child.copy()?;
            }
            node.dependencies.iter_mut().chain(&mut node.dependents).for_each(|other| *other = renamed[other]);
            Ok((renamed[&id], Node { original: Some(id), ..node }))
        };
        let nodes = nodes.into_iter().map(copy_node).collect::<Result<_>>()?;
        Ok(Self::with(Contents { nodes, user_objects, instance: Weak::new() }))
    }

    /// Places a child, and all within it, below this graph.
    fn nest(&self, operation: &Operation) -> Result<()> {
        let Operation::Child(child) = operation else { return Ok(()) };
        let depth = self.depth.load(Ordering::Relaxed) + 1;
        valid(depth <= MAX_DEPTH)?;
        child.depth.store(depth, Ordering::Relaxed);
        child.nest_children()
    }

    fn nest_children(&self) -> Result<()> {
        self.contents.lock().nodes.values().try_for_each(|node| self.nest(&node.operation))
    }

    fn snapshot(&self) -> (BTreeMap<Id, Node>, References) {
        let contents = self.contents.lock();
        (contents.nodes.clone(), contents.user_objects.clone())
    }

    /// The copy here of a node of the graph that this was cloned from.
    pub fn counterpart(&self, original: Id) -> Result<Id> {
        let contents = self.contents.lock();
        contents
            .nodes
            .iter()
            .find(|(_, node)| node.original == Some(original))
            .map(|(&id, _)| id)
            .ok_or(Error::InvalidValue)
    }

    pub fn add(self: &Arc<Self>, operation: Operation, dependencies: &[Id]) -> Result<Id> {
        self.nest(&operation)?;
        let mut contents = self.contents.lock();
        valid(dependencies.iter().all(|dependency| contents.nodes.contains_key(dependency)))?;
        valid(dependencies.len() < 2 || dependencies.iter().collect::<BTreeSet<_>>().len() == dependencies.len())?;
        if let Operation::Free(memory) = &operation {
            memory.assign_free_node(self)?;
        }
        let id = fresh_id();
        for dependency in dependencies {
            contents.node(*dependency)?.dependents.push(id);
        }
        let dependencies = dependencies.to_vec();
        let node = Node {
            operation,
            dependencies,
            dependents: Vec::new(),
            original: None,
            origin: branches::origin(),
            hints: BTreeMap::new(),
            lent: Vec::new(),
        };
        contents.nodes.insert(id, node);
        Ok(NODES.insert(id, Arc::downgrade(self)))
    }

    pub fn remove(&self, id: Id) -> Result<()> {
        let mut contents = self.contents.lock();
        require(!contents.node(id)?.operation.is_about_memory(), Error::NotSupported)?;
        let node = contents.nodes.remove(&id).ok_or(Error::InvalidValue)?;
        for &neighbour in node.dependencies.iter().chain(&node.dependents) {
            let neighbour = contents.node(neighbour)?;
            neighbour.dependencies.retain(|&other| other != id);
            neighbour.dependents.retain(|&other| other != id);
        }
        NODES.remove(id);
        // A child's user objects may run their destructors when the node goes.
        drop(contents);
        Ok(())
    }

    /// Adds all the edges or none. A cycle is refused only when the graph is instantiated.
    pub fn connect(&self, edges: &[(Id, Id)]) -> Result<()> {
        let mut contents = self.contents.lock();
        contents.check_edges(edges, false)?;
        for &(from, to) in edges {
            contents.node(from)?.dependents.push(to);
            contents.node(to)?.dependencies.push(from);
        }
        Ok(())
    }

    /// Removes all the edges or none.
    pub fn disconnect(&self, edges: &[(Id, Id)]) -> Result<()> {
        let mut contents = self.contents.lock();
        contents.check_edges(edges, true)?;
        for &(from, to) in edges {
            contents.node(from)?.dependents.retain(|&other| other != to);
            contents.node(to)?.dependencies.retain(|&other| other != from);
        }
        Ok(())
    }

    pub fn nodes(&self) -> Vec<Id> {
        self.contents.lock().nodes.keys().copied().collect()
    }

    pub fn roots(&self) -> Vec<Id> {
        self.contents.lock().nodes.iter().filter(|(_, node)| node.dependencies.is_empty()).map(|(&id, _)| id).collect()
    }

    pub fn edges(&self) -> Vec<(Id, Id)> {
        let contents = self.contents.lock();
        contents.nodes.iter().flat_map(|(&from, node)| node.dependents.iter().map(move |&to| (from, to))).collect()
    }

    pub fn read<T>(&self, id: Id, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
        read(self.contents.lock().node(id)?)
    }

    /// `describe` is also given memory that lives as long as the node.
    pub fn lend<T>(&self, id: Id, describe: impl FnOnce(&Operation, &mut Vec<u64>) -> Result<T>) -> Result<T> {
        let mut contents = self.contents.lock();
        let node = contents.node(id)?;
        describe(&node.operation, &mut node.lent)
    }

    /// Changes whether a kernel node is cooperative, and its hints. For a task, the first is only a hint too.
    pub fn edit_kernel<T>(&self, id: Id, edit: impl FnOnce(&mut bool, &mut LaunchHints) -> Result<T>) -> Result<T> {
        match self.contents.lock().node(id)? {
            Node { operation: Operation::Kernel(launch), hints, .. } => edit(&mut launch.is_cooperative, hints),
            Node { operation: Operation::Task(_) | Operation::Exchange(_), hints, .. } => edit(&mut false, hints),
            _ => Err(Error::InvalidValue),
        }
    }

    /// Gives a node another operation of the same kind.
    pub fn replace(&self, id: Id, mut operation: Operation) -> Result<()> {
        self.nest(&operation)?;
        let mut contents = self.contents.lock();
        let node = contents.node(id)?;
        if !node.operation.runs_same_code(&operation) && operation.is_kernel() {
            branches::move_origin(&mut node.origin, branches::origin());
        }
        node.operation.exchange(&mut operation)
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        GRAPHS.remove(self.id);
        for &node in self.contents.lock().nodes.keys() {
            NODES.remove(node);
        }
    }
}

impl Contents {
    fn node(&mut self, id: Id) -> Result<&mut Node> {
        self.nodes.get_mut(&id).ok_or(Error::InvalidValue)
    }

    fn check_edges(&mut self, edges: &[(Id, Id)], must_exist: bool) -> Result<()> {
        let mut seen = BTreeSet::new();
        edges.iter().try_for_each(|&(from, to)| {
            self.node(from)?;
            valid(from != to && seen.insert((from, to)) && self.node(to)?.dependencies.contains(&from) == must_exist)
        })
    }
}

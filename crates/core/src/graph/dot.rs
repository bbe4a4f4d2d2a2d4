//! A graph in Graphviz's language.

use std::fmt::{self, Write};

use super::{Graph, Operation};

impl Graph {
    pub fn to_dot(&self, is_detailed: bool) -> String {
        let mut text = "digraph dot {\n".to_owned();
        // Writing to a string cannot fail.
        let _ = self.write_cluster(&mut text, is_detailed);
        text + "}\n"
    }

    fn write_cluster(&self, text: &mut String, is_detailed: bool) -> fmt::Result {
        let (nodes, _) = self.snapshot();
        writeln!(text, "subgraph cluster_{:x} {{", self.id)?;
        for (index, (id, node)) in nodes.iter().enumerate() {
            let (kind, detail) = describe(&node.operation);
            let detail = if is_detailed { detail } else { String::new() };
            let label = format!("{index}\n{kind}\n{detail}");
            writeln!(text, "node_{id:x} [shape=box, label=\"{}\"];", label.trim_end().escape_default())?;
            node.dependents.iter().try_for_each(|next| writeln!(text, "node_{id:x} -> node_{next:x};"))?;
            if let Operation::Child(child) = &node.operation {
                child.write_cluster(text, is_detailed)?;
            }
        }
        writeln!(text, "}}")
    }
}

fn describe(operation: &Operation) -> (String, String) {
    let (kind, detail) = match operation {
        Operation::Kernel(launch) => {
            let shape = format!("<<<{:?}, {:?}, {}>>>", launch.grid, launch.block, launch.dynamic_shared_bytes);
            return (format!("KERNEL {}", launch.function.name().to_string_lossy()), shape);
        }
        Operation::Empty => ("EMPTY", String::new()),
        Operation::Copy(copy) => {
            let [to, from] = copy.places();
            let [to_side, from_side] = [0, 1].map(|end| match (&copy.places()[end].array, copy.devices()[end]) {
                (Some(_), _) => 'A',
                (None, Some(_)) => 'D',
                (None, None) => 'H',
            });
            let detail = format!("{:?} bytes from {:#x} to {:#x}", copy.extent(), from.base, to.base);
            return (format!("MEMCPY {from_side}to{to_side}"), detail);
        }
        Operation::Fill(fill) => {
            ("MEMSET", format!("{:?} bytes at {:#x} with {:#x}", fill.extent(), fill.place().base, fill.value()))
        }
        Operation::Task(task) => ("KERNEL", task.name.into()),
        Operation::Exchange(exchange) => ("KERNEL", exchange.name.into()),
        Operation::Host(function) => ("HOST", format!("{:#x}({:#x})", function.origin[0], function.origin[1])),
        Operation::Child(child) => ("CHILD_GRAPH", format!("cluster_{:x}", child.id)),
        Operation::Record(event) => ("EVENT_RECORD", format!("{:#x}", event.id())),
        Operation::Wait(event) => ("EVENT_WAIT", format!("{:#x}", event.id())),
        Operation::Allocate(memory) => ("MEM_ALLOC", format!("{} bytes at {:#x}", memory.bytes(), memory.address())),
        Operation::Free(memory) => ("MEM_FREE", format!("{:#x}", memory.address())),
        Operation::Values(operations) => ("BATCH_MEM_OP", format!("{} operations", operations.len())),
    };
    (kind.to_owned(), detail)
}

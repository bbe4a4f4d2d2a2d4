//! The C prototypes of a `#[hipsolver]` function's members.

use quote::ToTokens;

use super::declare;
use crate::hipsolver::{Api, Family, Member, Parameter, Role, Slot};
use crate::sparse::split;

pub fn prototype(family: &Family, member: Member) -> String {
    let parameters: Vec<_> = family.slots(member).into_iter().map(|slot| parameter(family, member, slot)).collect();
    format!("hipsolverStatus_t {}({});\n", family.symbol(member), parameters.join(", "))
}

/// The group of prototypes that it belongs to, if it is not a regular function.
pub fn header(member: Member) -> Option<String> {
    match member.api {
        Api::Regular => None,
        Api::Dense => Some("dense".into()),
        Api::Sparse => Some("sparse".into()),
    }
}

fn parameter(family: &Family, member: Member, slot: Slot) -> String {
    let parameter = match slot {
        Slot::Work(workspace) if workspace.role == Role::ByteWorkspace => return "void* work".into(),
        Slot::Work(workspace) => return format!("{}* work", element(workspace, member)),
        Slot::Length(workspace) => {
            let c_type = if workspace.role == Role::ByteWorkspace { "size_t" } else { "int" };
            return format!("{c_type}{} lwork", if member.is_query { "*" } else { "" });
        }
        Slot::Own(parameter) => parameter,
    };
    let name = parameter.name.to_string();
    let name = name.trim_start_matches('_');
    match parameter.role {
        Role::Call => "hipsolverHandle_t handle".into(),
        Role::Int => format!("int {name}"),
        Role::Real => format!("{} {name}", member.precision.expect("a precision").c_real),
        Role::Input | Role::Output if family.is_const(parameter, member) => {
            format!("const {}* {name}", element(parameter, member))
        }
        Role::Input | Role::Output | Role::Results => format!("{}* {name}", element(parameter, member)),
        Role::Table => format!("{}* {name}[]", element(parameter, member)),
        Role::Plain | Role::Workspace | Role::ByteWorkspace => declare(&parameter.kind, name),
    }
}

/// The C name of `X` in `Input<X>`.
fn element(array: &Parameter, member: Member) -> &'static str {
    let precision = member.precision.expect("a precision");
    match split(&array.kind).1.to_token_stream().to_string().as_str() {
        "T" => precision.c_element,
        "T :: Real" => precision.c_real,
        "Int" => "int",
        "f64" => "double",
        other => panic!("{other} has no C name"),
    }
}

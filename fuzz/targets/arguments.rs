//! A response file's text, through hipcc's parser to its plan. Nothing is run, and `@` names no further file.
#![cfg_attr(fuzzing, no_main)]

use std::path::Path;

use rosehip::compile::arguments::{Environment, Invocation};
use rosehip::compile::{Dialect, plan, response_files};
use rosehip_toolchain::{Prefix, Toolchain};

rosehip_fuzz::target!(plan_command);

fn plan_command(input: &[u8]) -> Option<()> {
    let arguments = response_files::split(input).ok()?;
    let joined = response_files::join(arguments.iter().map(AsRef::as_ref));
    assert_eq!(response_files::split(&joined).expect("our own quoting"), arguments);

    let dialect = [Dialect::Hipcc, Dialect::ClangCxx, Dialect::Clang][input.len() % 3];
    let invocation = Invocation::parse(dialect, arguments, &Environment::default()).ok()?;
    let toolchain = Toolchain { prefix: Prefix::new("/prefix"), clang: "clang".into() };
    let plan = plan::plan(&invocation, &toolchain, Path::new("/scratch")).ok()?;
    assert!(plan.steps().next().is_some());
    Some(())
}

//! Making a failing kernel small.

use anyhow::Result;

use crate::tree::{Body, Expression, Kernel, Statement};
use crate::{Case, Failure, Runner};

/// Building costs more than running, so several candidates share a program.
const BATCH: usize = 16;

/// Applies simplifications until none leaves a kernel that still fails. That can take minutes, so `save` gets each step.
pub fn shrink(runner: &Runner, failure: Failure, save: impl Fn(&Failure) -> Result<()>) -> Result<Failure> {
    shrink_while(failure, |cases| {
        let smaller = runner.failures(cases)?.next().transpose()?;
        smaller.as_ref().map(&save).transpose()?;
        Ok(smaller)
    })
}

fn shrink_while(mut failure: Failure, first_failure: impl Fn(&[Case]) -> Result<Option<Failure>>) -> Result<Failure> {
    // A change that did not help seldom does later, so each pass goes on from where the last success was.
    loop {
        let (mut tried, mut has_shrunk) = (0, false);
        loop {
            let candidates = simpler(&failure.case.kernel).into_iter().enumerate().skip(tried);
            let defined = candidates.filter_map(|(index, kernel)| Some((index, Case::new(failure.case.seed, kernel)?)));
            let (indices, batch): (Vec<_>, Vec<_>) = defined.take(BATCH).unzip();
            let Some(last) = indices.last() else { break };
            tried = last + 1;
            if let Some(smaller) = first_failure(&batch)? {
                tried = indices[batch.iter().position(|case| case.kernel == smaller.case.kernel).unwrap_or(0)];
                (failure, has_shrunk) = (smaller, true);
            }
        }
        if !has_shrunk {
            return Ok(failure);
        }
    }
}

/// Kernels that differ by one step: fewer threads, then fewer statements, then smaller expressions.
fn simpler(kernel: &Kernel) -> Vec<Kernel> {
    let mut found = Vec::new();
    if kernel.blocks() > 1 {
        found.push(Kernel { grid: [1; 3], ..kernel.clone() });
    }
    if kernel.functions.len() > 1 && !kernel.has(|statement| matches!(statement, Statement::Call { .. })) {
        found.push(Kernel { functions: kernel.functions[..1].to_vec(), ..kernel.clone() });
    }
    for change in [fewer_statements, smaller_expressions] {
        for (index, function) in kernel.functions.iter().enumerate() {
            found.extend(at_any_depth(&function.body, change).into_iter().map(|body| {
                let mut kernel = kernel.clone();
                kernel.functions[index].body = body;
                kernel
            }));
        }
    }
    found
}

fn spliced(body: &Body, index: usize, replacement: Body) -> Body {
    [&body[..index], &replacement, &body[index + 1..]].concat()
}

fn at_any_depth(body: &Body, change: fn(&Body) -> Vec<Body>) -> Vec<Body> {
    let mut found = change(body);
    for (index, statement) in body.iter().enumerate() {
        for (part, inner) in statement.clone().parts().1.into_iter().enumerate() {
            found.extend(at_any_depth(inner, change).into_iter().map(|changed| {
                let mut statement = statement.clone();
                *statement.parts().1[part] = changed;
                spliced(body, index, vec![statement])
            }));
        }
    }
    found
}

fn has_loop_jump(body: &mut Body) -> bool {
    body.iter_mut().any(|statement| match statement {
        Statement::JumpIf(_, jump) => *jump != crate::tree::Jump::Return,
        Statement::Loop { .. } => false,
        _ => statement.parts().1.into_iter().any(has_loop_jump),
    })
}

fn fewer_statements(body: &Body) -> Vec<Body> {
    let mut found = Vec::new();
    if body.len() > 3 {
        let (first, second) = body.split_at(body.len() / 2);
        found.extend([first.to_vec(), second.to_vec()]);
    }
    found.extend((0..body.len()).map(|index| spliced(body, index, Vec::new())));
    for (index, statement) in body.iter().enumerate() {
        let is_loop = matches!(statement, Statement::Loop { .. });
        for inner in statement.clone().parts().1 {
            if !(inner.is_empty() || is_loop && has_loop_jump(inner)) {
                found.push(spliced(body, index, inner.clone()));
            }
        }
    }
    found
}

fn smaller_expressions(body: &Body) -> Vec<Body> {
    let mut found = Vec::new();
    // A jump's condition must stay unknown to the compiler.
    for (index, statement) in body.iter().enumerate().filter(|(_, s)| !matches!(s, Statement::JumpIf(..))) {
        for (part, expression) in statement.clone().parts().0.into_iter().enumerate() {
            found.extend(smaller(expression).into_iter().map(|changed| {
                let mut statement = statement.clone();
                *statement.parts().0[part] = changed;
                spliced(body, index, vec![statement])
            }));
        }
    }
    found
}

fn smaller(expression: &mut Expression) -> Vec<Expression> {
    let mut found = expression.children().to_vec();
    if !found.is_empty() {
        found.insert(0, Expression::Constant(1));
    }
    for index in 0..expression.children().len() {
        for child in smaller(&mut expression.children()[index]) {
            let mut changed = expression.clone();
            changed.children()[index] = child;
            found.push(changed);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_in_one_statement_shrinks_to_that_statement() {
        let is_faulty = |case: &Case| case.kernel.has(|statement| *statement == Statement::Ticket);
        let failure = |case: &Case| Failure { case: case.clone(), output: String::new() };
        let is_simple = |case: &Case| case.kernel.functions.len() == 1 && case.kernel.threads() < 70;
        let case = (0..)
            .map(|seed| Case::generate(seed, &crate::Style::default()))
            .find(|case| is_faulty(case) && is_simple(case))
            .unwrap();
        let small = shrink_while(failure(&case), |cases| Ok(cases.iter().find(|case| is_faulty(case)).map(failure)));
        assert_eq!(small.unwrap().case.kernel.functions[0].body, [Statement::Ticket]);
    }
}

//! Random kernels. Most have a defined result, and the interpreter refuses the rest.

mod exchanges;
mod expressions;
mod statements;

use fastrand::Rng;

use self::exchanges::{Permission, Strips};
use self::expressions::Expressions;
use self::statements::{Callee, Generator};
use crate::tree::{Body, Expression, Kernel, LoopForm, Statement};
use crate::{Kind, Style};

const BLOCKS: [[u32; 3]; 18] = [
    [1, 1, 1],
    [7, 1, 1],
    [32, 1, 1],
    [33, 1, 1],
    [64, 1, 1],
    [64, 1, 1],
    [100, 1, 1],
    [128, 1, 1],
    [256, 1, 1],
    [8, 8, 1],
    [16, 16, 1],
    [32, 3, 1],
    [32, 4, 1],
    [64, 2, 1],
    [1, 40, 2],
    [5, 3, 7],
    [4, 4, 4],
    [48, 2, 2],
];
/// The first three are small enough for a large kernel. All blocks of any of them fit on a GPU at once.
const GRIDS: [[u32; 3]; 7] = [[1, 1, 1], [2, 1, 1], [1, 1, 2], [3, 1, 1], [11, 1, 1], [5, 3, 1], [2, 2, 1]];

/// A kernel may expand to this many times [`Style::statements`], and to the spare ones that set its variables.
const MOST_EXPANDED: usize = 5;
const SPARE_STATEMENTS: usize = 50;

/// What one kernel may contain. Each has only some features, since one feature can hide the compiler's faults in
/// another: a shuffle, for one, may keep a whole wave together that would otherwise run in pieces.
#[derive(Clone, Copy)]
pub struct Features {
    waves: bool,
    barriers: bool,
    exchanges: bool,
    spins: bool,
    overflow: bool,
    wrapping: bool,
    reals: bool,
    unrolling: bool,
    /// More statements, more variables and longer switches.
    large: bool,
}

impl Features {
    pub fn choose(random: &mut Rng, style: &Style) -> Self {
        let mut chance = |percent| random.u32(..100) < percent;
        let allows = |kind| style.kinds.contains(&kind);
        Self {
            waves: chance(45),
            barriers: chance(45),
            exchanges: chance(50) && allows(Kind::Exchanges),
            spins: chance(20) && allows(Kind::Spins),
            overflow: chance(30) && allows(Kind::Overflow),
            wrapping: chance(25) && allows(Kind::Wrapping),
            reals: chance(15) && allows(Kind::Reals),
            unrolling: chance(30),
            large: chance(10),
        }
    }
}

/// Returns `None` for a kernel that would take so long to compile that many others could be tested instead.
pub fn kernel(random: &mut Rng, style: &Style, features: Features) -> Option<Kernel> {
    let wave_size = style.wave_size;
    let block = BLOCKS[random.usize(..BLOCKS.len())];
    let grid = GRIDS[random.usize(..if features.large { 3 } else { GRIDS.len() })];
    let strips = Strips::choose(random, block, wave_size, features.exchanges);
    let mut kernel = Kernel { wave_size, grid, block, strip_words: strips.words() as usize, functions: Vec::new() };
    let statements = if features.large { 3 * style.statements } else { style.statements };
    let budget = random.u32(statements / 5..statements);
    let helpers = random.usize(..6).saturating_sub(2);
    let expressions = Expressions {
        block_threads: kernel.block_threads() as i64,
        threads: kernel.threads() as i64,
        cell_layout: random.u32(..4),
        random,
        features,
        strips,
        in_kernel: false,
        extra_variables: 0,
    };
    let mut generator = Generator::new(expressions, wave_size);
    let most = if features.exchanges { Permission::Write } else { Permission::Nothing };

    for index in 1..=helpers {
        let e = &mut generator.expressions;
        let is_block_wide = features.barriers && index == helpers && e.chance(50);
        let strips = most.min(e.pick(&[Permission::Nothing, Permission::Read, Permission::Write, Permission::Write]));
        let callee = Callee { index, is_block_wide, strips };
        let is_recursive = e.chance(35);
        if is_recursive {
            generator.callees.push(callee);
        }
        kernel.functions.push(generator.function(callee, style.statements / 5));
        if !is_recursive {
            generator.callees.push(callee);
        }
    }
    kernel.functions.insert(0, generator.function(Callee { index: 0, is_block_wide: true, strips: most }, budget));
    let size = expanded_size(&kernel, &mut kernel.functions[0].body.clone(), 0);
    (size <= MOST_EXPANDED * style.statements as usize + SPARE_STATEMENTS).then_some(kernel)
}

/// Counts the statements of a body in the given function, once calls are inlined and loops unrolled.
fn expanded_size(kernel: &Kernel, body: &mut Body, function: usize) -> usize {
    let callee_size = |callee: usize| match callee == function {
        true => 0,
        false => expanded_size(kernel, &mut kernel.functions[callee].body.clone(), callee),
    };
    let size = |statement: &mut Statement| {
        let inside: usize = statement.parts().1.into_iter().map(|body| expanded_size(kernel, body, function)).sum();
        1 + match statement {
            Statement::Call { targets, .. } => targets.iter().copied().map(callee_size).sum(),
            Statement::Loop { form: LoopForm::Unrolled, bound: Expression::Constant(trips), .. } => {
                inside * *trips as usize
            }
            _ => inside,
        }
    };
    body.iter_mut().map(size).sum()
}

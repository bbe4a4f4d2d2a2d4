//! The comments, such as `// flags: -O0`, by which a program says how to test it. `docs/testing.md` lists them.

use rosehip_tests::TIME_LIMIT_SECONDS;

#[derive(Debug, Default)]
pub struct Directives {
    pub flags: Vec<String>,
    /// Each is one build.
    pub architectures: Vec<String>,
    /// Each is one more build, for the first architecture.
    pub variants: Vec<Vec<String>>,
    /// Each is built with `--genco`, and its path is an argument of the program.
    pub modules: Vec<Vec<String>>,
    /// Each is one run of every build.
    pub environments: Vec<Vec<(String, String)>>,
    /// Folders of the prefix's `include`, which a build of rosehip may have had to leave out.
    pub needs: Vec<String>,
    pub output: Vec<String>,
    pub no_output: Vec<String>,
    pub build_errors: Vec<String>,
    pub fails: bool,
    pub cpu_only: bool,
    pub gpu_only: bool,
    pub time_limit_seconds: u32,
}

impl Directives {
    pub fn parse(source: &str) -> Result<Self, String> {
        let mut directives = Self { time_limit_seconds: TIME_LIMIT_SECONDS, ..Self::default() };
        for (name, value) in source.lines().filter_map(|line| line.strip_prefix("// ")?.split_once(':')) {
            let value = value.trim();
            let malformed = || format!("cannot read the directive `{name}: {value}`");
            let words = || shlex::split(value).ok_or_else(malformed);
            match name {
                "flags" => directives.flags.extend(words()?),
                "arch" => directives.architectures.extend(words()?),
                "variant" => directives.variants.push(words()?),
                "module" => directives.modules.push(words()?),
                "env" => {
                    let setting = |word: String| word.split_once('=').map(|(name, value)| (name.into(), value.into()));
                    let settings: Option<_> = words()?.into_iter().map(setting).collect();
                    directives.environments.push(settings.ok_or_else(malformed)?);
                }
                "needs" => directives.needs.extend(words()?),
                "output" => directives.output.push(value.into()),
                "no-output" => directives.no_output.push(value.into()),
                "build-error" => directives.build_errors.push(value.into()),
                "fails" => directives.fails = true,
                "cpu-only" => directives.cpu_only = true,
                "gpu-only" => directives.gpu_only = true,
                "timeout" => directives.time_limit_seconds = value.parse().map_err(|_| malformed())?,
                _ => {}
            }
        }
        if directives.fails && directives.output.is_empty() {
            return Err("a program that `fails` needs an `output` directive, or any crash would pass".into());
        }
        if directives.architectures.is_empty() {
            directives.architectures.push("gfx1030".into());
        }
        if directives.environments.is_empty() {
            directives.environments.push(Vec::new());
        }
        Ok(directives)
    }
}

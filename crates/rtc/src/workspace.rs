//! The files and processes of one compilation.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rosehip_abi::image::Options;
use rosehip_device::{Ending, Environment, Recipe, run_hidden};
use rosehip_toolchain::{Prefix, Step, Targets, advice_on};
use serde_json::json;
use tempfile::TempDir;

use crate::{Error, SourceFile};

/// Where clang sees the program's headers. Their names are the user's text, so they never name a real file, and a fixed
/// place keeps the debug information the same from run to run.
pub const VIRTUAL_DIRECTORY: &str = "/hiprtc";

pub struct Workspace {
    directory: TempDir,
    log: String,
}

impl Workspace {
    pub fn new() -> io::Result<Self> {
        Ok(Self { directory: tempfile::Builder::new().prefix("hiprtc-").tempdir()?, log: String::new() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> io::Result<PathBuf> {
        fs::write(self.path(name), contents).map(|()| self.path(name))
    }

    /// Writes the files, and the map by which clang's `-vfsoverlay` finds them under their own names.
    pub fn overlay(&self, files: &[SourceFile]) -> io::Result<PathBuf> {
        let mut roots = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let real = self.write(&format!("source-{index}"), &file.text)?;
            let (name, real) =
                (Path::new(VIRTUAL_DIRECTORY).join(&file.name).display().to_string(), real.display().to_string());
            roots.push(json!({ "type": "file", "name": name, "external-contents": real }));
        }
        self.write(
            "overlay.json",
            json!({ "version": 0, "use-external-names": false, "roots": roots }).to_string().as_bytes(),
        )
    }

    pub fn pack(
        &mut self,
        prefix: &Prefix,
        targets: &Targets,
        options: Options,
        programs: &[(&str, Vec<PathBuf>)],
    ) -> Result<Vec<u8>, Error> {
        let image = self.path("image");
        self.run(&prefix.pack(targets, options, programs, &image), &[])?;
        Ok(fs::read(image)?)
    }

    /// Returns the step's standard output, and logs the rest.
    pub fn run(&mut self, step: &Step, input: &[u8]) -> Result<Vec<u8>, Error> {
        let environment = Environment::of_this_process();
        let Step { program, arguments } = step;
        let output =
            run_hidden(Recipe { program, arguments, environment: &environment, processor_seconds: None }, input)?;
        self.log += &String::from_utf8_lossy(&output.stderr);
        let (log, program) = (&self.log, step.program.display());
        match output.ending {
            Ending::Exited(0) => Ok(output.stdout),
            Ending::Exited(_) => Err(Error::Rejected(format!("{log}{}", advice_on(log)))),
            Ending::Killed(signal) => {
                Err(io::Error::other(format!("{program} was killed by signal {signal}\n{log}")).into())
            }
            Ending::NeverStarted => Err(io::Error::other(format!("{program} did not start")).into()),
        }
    }

    pub fn into_log(self) -> String {
        self.log
    }
}

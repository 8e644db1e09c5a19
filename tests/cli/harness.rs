//! A temporary project, and runs of the binary in it with a fixed date and a clean environment.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_custodian");
/// Noon on 2026-03-14, UTC.
pub const EPOCH: &str = "1773489600";

pub const MANIFEST: &str = include_str!("../fixtures/manifest.md");

pub struct Project {
    folder: TempDir,
    pub root: PathBuf,
}

impl Project {
    /// A folder with no store.
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap().join("project");
        fs::create_dir(&root).unwrap();
        fs::create_dir(folder.path().join("home")).unwrap();
        Self { folder, root }
    }

    /// The six core files, with a written brief and no entries.
    pub fn new() -> Self {
        let project = Self::empty();
        project
            .memory("manifest.md", MANIFEST)
            .memory("brief.md", "# Project Brief\n\nA bakery's recipe book.\n");
        project.memory("decisions.md", "# Decisions\n").memory("constraints.md", "# Constraints\n");
        project.memory("do-not-use.md", "# Do Not Use\n").memory("inbox.md", "# Inbox\n");
        project
    }

    /// A copy of a folder of this repository, such as `examples/nightnotes`.
    pub fn copy_of(folder: &str) -> Self {
        let project = Self::empty();
        for (name, bytes) in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            project.write(&name, bytes);
        }
        project
    }

    /// The throw-away home folder, beside the project.
    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn memory(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("docs/memory/{name}"), contents)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn read_memory(&self, name: &str) -> String {
        self.read(&format!("docs/memory/{name}"))
    }

    /// Every file but git's and the store's own state.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.root)
    }

    /// Any program, in the project, with `custodian` on its path.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let folders = Path::new(BINARY)
            .parent()
            .map(Path::to_owned)
            .into_iter()
            .chain(std::env::split_paths(&inherited));
        let mut command = Command::new(program);
        command.current_dir(&self.root).env_clear().env("PATH", std::env::join_paths(folders).unwrap());
        command.envs(std::env::var_os("SystemRoot").map(|value| ("SystemRoot", value)));
        command.envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, self.home())));
        command.env("SOURCE_DATE_EPOCH", EPOCH).env("GIT_CONFIG_NOSYSTEM", "1");
        command.envs(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"].map(|name| (name, "Test")));
        command.envs(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"].map(|name| (name, "test@example.com")));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(BINARY);
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap().into()
    }

    /// Runs a command that must succeed, and returns what it printed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        self.run(arguments).exits(0).stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[&["--format", "json"], arguments].concat()).exits(0).json()
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        Run::from(self.program("git").args(arguments).output().unwrap()).exits(0).stdout
    }

    /// Commits everything, on `main` of a new repository if there is none.
    pub fn commit(&self, message: &str) -> &Self {
        if !self.root.join(".git").exists() {
            self.git(&["init", "--quiet", "--initial-branch=main"]);
        }
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
        self
    }
}

fn files_under(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()) {
            if path.ends_with(".git") || path.ends_with(".custodian") {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
                files.insert(name, fs::read(&path).unwrap_or_default());
            }
        }
    }
    files
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "`{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.stdout))
    }
}

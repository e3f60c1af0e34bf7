//! Runs the program, and checks what it did.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The program, in the project's folder, with no say from the environment about colour.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")).stdin(Stdio::null());
    command.env("AFFRAY_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

pub fn affray(args: &[&str]) -> Run {
    Run::of(&mut command(args))
}

/// A scratch folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self(TempDir::new().unwrap()).and(name, contents)
    }

    pub fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn affray(&self, args: &[&str]) -> Run {
        Run::of(command(args).current_dir(self.path()))
    }
}

/// Runs a command on `file.toml`, which holds `contents`. `args` are parted by spaces.
pub fn on_file(args: &str, contents: impl AsRef<[u8]>) -> Run {
    let args: Vec<_> = args.split(' ').chain(["file.toml"]).collect();
    Folder::with("file.toml", contents).affray(&args)
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self { code: status.code(), out: String::from_utf8(stdout).unwrap(), err: String::from_utf8(stderr).unwrap() }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    /// What it printed, having succeeded with no warning.
    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""));
        &self.out
    }

    /// The one object that it printed, having succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{}", self.err);
        Value::Object(serde_json::from_str(&self.out).unwrap())
    }

    /// It succeeded, with a warning that says all of this.
    #[track_caller]
    pub fn warns(&self, words: &[&str]) -> &Self {
        self.complains(0, "warning: ", words)
    }

    /// It took the input to be bad, with an error that says all of this.
    #[track_caller]
    pub fn refuses(&self, words: &[&str]) -> &Self {
        self.complains(2, "error: ", words)
    }

    #[track_caller]
    fn complains(&self, code: i32, level: &str, words: &[&str]) -> &Self {
        assert_eq!(self.code, Some(code), "{}", self.err);
        assert_says(&self.err, &[level]);
        assert_says(&self.err, words);
        self
    }
}

#[track_caller]
pub fn assert_says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

/// The events of one type in a fight's or a bout's JSON.
pub fn events<'a>(answer: &'a Value, kind: &str) -> Vec<&'a Value> {
    answer["events"].as_array().unwrap().iter().filter(|event| event["type"] == kind).collect()
}

//! The one error type. Its kind picks the exit code, and its hints name what to do next.

use std::fmt;

use serde::Serialize;

use crate::text::secrets;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ErrorKind {
    /// Bad usage or invalid input.
    Invalid,
    /// The request was understood, and the store's state forbids it.
    Refused,
    Io,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Error {
    pub(crate) kind: ErrorKind,
    pub(crate) message: String,
    /// Relative to the project root.
    pub(crate) file: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) hints: Vec<String>,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message, file: None, line: None, hints: Vec::new() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message.into())
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, message.into())
    }

    pub(crate) fn io(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message.into())
    }

    pub(crate) fn in_file(mut self, file: impl Into<String>) -> Self {
        self.file = Some(file.into());
        self
    }

    pub(crate) fn at(mut self, file: impl Into<String>, line: usize) -> Self {
        self.line = Some(line);
        self.in_file(file)
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds a hint that lists `names`, if there are any.
    pub(crate) fn suggest(self, names: &[String]) -> Self {
        if names.is_empty() { self } else { self.hint(format!("did you mean: {}", names.join(", "))) }
    }

    /// Errors quote what was typed or stored, which may be a credential.
    pub(crate) fn masked(self) -> Self {
        let hints = self.hints.iter().map(|hint| secrets::masked(hint)).collect();
        Self { message: secrets::masked(&self.message), hints, ..self }
    }

    pub(crate) fn exit_code(&self) -> u8 {
        match self.kind {
            ErrorKind::Invalid => 2,
            ErrorKind::Refused | ErrorKind::Io => 1,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}:{line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, _) => {}
        }
        formatter.write_str(&self.message)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::io(error.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::io(error.to_string())
    }
}

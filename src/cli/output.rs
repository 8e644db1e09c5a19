//! Results to stdout, warnings and errors to stderr, and the exit code that goes with them.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use clap::ValueEnum;

use crate::error::{Error, Result};
use crate::render::{Page, Report, json, style};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Text,
    Json,
    /// Workflow annotations (check only)
    Github,
    /// SARIF 2.1.0 (check only)
    Sarif,
    /// A pull-request report (diff only)
    Markdown,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Output {
    pub(super) format: Format,
}

impl Output {
    pub(super) fn new(format: Format) -> Self {
        Self { format }
    }

    pub(super) fn report(self, report: &impl Report) -> Result<ExitCode> {
        let text = if self.format == Format::Json {
            json::report(report)
        } else {
            let mut page = Page::new(AutoStream::choice(&std::io::stdout()) != ColorChoice::Never);
            report.write_text(&mut page);
            page.into_text()
        };
        self.report_as(report, &text)
    }

    /// Prints `text` as the result, and takes the warnings and the exit code from `report`.
    pub(super) fn report_as(self, report: &impl Report, text: &str) -> Result<ExitCode> {
        print(text)?;
        report.diagnostics().warnings.iter().for_each(|warning| remark(style::WARNING, "warning", warning));
        report.diagnostics().errors.iter().for_each(|error| remark(style::BAD, "error", error));
        Ok(ExitCode::from(u8::from(report.has_failed())))
    }

    pub(super) fn fail(self, error: Error) -> ExitCode {
        let error = error.masked();
        if self.format == Format::Json {
            // The error is told on stderr either way.
            let _ = print(&json::error(&error));
        }
        remark(style::BAD, "error", &error.to_string());
        error.hints.iter().for_each(|hint| remark(style::ID, "hint", hint));
        ExitCode::from(error.exit_code())
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = AutoStream::always(std::io::stdout().lock());
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io(format!("the output cannot be written: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn print_to_stderr(text: &str) {
    // With stderr closed there is nobody left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

fn remark(look: Style, label: &str, message: &str) {
    let mut page = Page::new(true);
    page.put(look.bold(), format!("{label}:")).line(format!(" {message}"));
    print_to_stderr(&page.into_text());
}

//! Reads the events of Claude Code, Codex and Gemini. Unknown events, tools and keys are let pass.

use std::path::PathBuf;

use serde_json::Value;

use super::patch;
use crate::app::agents::{Event, FileEdit, Moment, TextChange};
use crate::app::init::Host;
use crate::error::{Error, Result};
use crate::limits;

/// Gemini puts the start hook's text between these, in front of a headless prompt.
const ECHO: (&str, &str) = ("<hook_context>", "</hook_context>");

pub(super) struct Sent {
    /// The host's name for the event, which the answer repeats.
    pub(super) name: String,
    pub(super) cwd: Option<PathBuf>,
    pub(super) event: Event,
}

/// `None` for an event that is none of ours.
pub(super) fn read(host: Host, bytes: &[u8]) -> Result<Option<Sent>> {
    let json = String::from_utf8_lossy(bytes);
    let json = json.trim_start_matches('\u{feff}');
    let value: Value = serde_json::from_str(json)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(json)))
        .map_err(|error| {
            Error::invalid(format!("standard input holds no hook event: {}", limits::named_in(&error)))
        })?;
    let filled = |key| text(&value, key).filter(|text| !text.is_empty()).map(str::to_owned);
    let name =
        filled("hook_event_name").ok_or_else(|| Error::invalid("the event has no `hook_event_name`"))?;
    let edits =
        || Some(edits(text(&value, "tool_name")?, value.get("tool_input")?)).filter(|all| !all.is_empty());
    let moment = match name.as_str() {
        "SessionStart" => Some(Moment::Start { source: filled("source").unwrap_or_default() }),
        // With any other trigger it fires before every request, compressing or not.
        "PreCompress" if text(&value, "trigger") == Some("manual") => Some(Moment::Compaction),
        "UserPromptSubmit" | "BeforeAgent" => {
            Some(Moment::Prompt(without_echo(text(&value, "prompt").unwrap_or_default()).to_owned()))
        }
        "PreToolUse" | "BeforeTool" => edits().map(Moment::BeforeEdit),
        "PostToolUse" | "AfterTool" => edits().map(Moment::AfterEdit),
        "Stop" | "AfterAgent" => Some(Moment::Stop { was_refused: flag(&value, "stop_hook_active") }),
        _ => None,
    };
    Ok(moment.map(|moment| Sent {
        name,
        cwd: filled("cwd").map(PathBuf::from),
        event: Event { host, session: filled("session_id"), subagent: filled("agent_id"), moment },
    }))
}

/// JavaScript escapes half of a character when a string was cut inside it, which serde refuses.
fn without_lone_surrogates(json: &str) -> String {
    let unit =
        |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some((plain, escape)) = rest.find('\\').and_then(|at| rest.split_at_checked(at)) {
        let (length, is_lone) = match (unit(escape, 0), unit(escape, 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (12, false),
            (Some(0xD800..=0xDFFF), _) => (6, true),
            _ => (2, false),
        };
        let Some((escape, after)) = escape.split_at_checked(length) else { break };
        mended.extend([plain, if is_lone { "\u{fffd}" } else { escape }]);
        rest = after;
    }
    mended + rest
}

fn text<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

fn flag(object: &Value, key: &str) -> bool {
    object.get(key).and_then(Value::as_bool).unwrap_or_default()
}

fn without_echo(prompt: &str) -> &str {
    let echoed = prompt.trim_start().strip_prefix(ECHO.0).and_then(|rest| rest.split_once(ECHO.1));
    echoed.map_or(prompt, |(_, typed)| typed)
}

fn edits(tool: &str, input: &Value) -> Vec<FileEdit> {
    let owned = |object: &Value, key| text(object, key).unwrap_or_default().to_owned();
    let replacement = |edit: &Value| {
        let is_everywhere = flag(edit, "replace_all") || flag(edit, "allow_multiple");
        (owned(edit, "old_string"), owned(edit, "new_string"), is_everywhere)
    };
    let change = match tool {
        "apply_patch" => return patch::edits(text(input, "command").or(input.as_str()).unwrap_or_default()),
        "Write" | "write_file" => TextChange::Whole(owned(input, "content")),
        "Edit" | "replace" => TextChange::Replacements(vec![replacement(input)]),
        "MultiEdit" => {
            let all = input.get("edits").and_then(Value::as_array).into_iter().flatten();
            TextChange::Replacements(all.map(replacement).collect())
        }
        "NotebookEdit" => TextChange::Lines { removed: String::new(), added: owned(input, "new_source") },
        _ => return Vec::new(),
    };
    let path = text(input, "file_path").or_else(|| text(input, "notebook_path"));
    path.map(|path| FileEdit { path: path.to_owned(), change }).into_iter().collect()
}

//! `wait`: a proposer hears the verdict.

use std::process::Stdio;
use std::time::Duration;

use super::added;
use crate::harness::{Project, Run};

/// Waits on `id` while a reviewer acts.
fn wait_through(project: &Project, id: &str, review: impl FnOnce()) -> Run {
    let mut command = project.command(&["wait", id, "--timeout", "120", "--as", "proposer"]);
    let mut waiter = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(400));
    assert!(waiter.try_wait().unwrap().is_none(), "it did not wait");
    review();
    waiter.wait_with_output().unwrap().into()
}

#[test]
fn a_promotion_ends_the_wait_even_if_it_rewords_the_entry() {
    let project = Project::new();
    let id = added(&project, &["Try rye."]);
    let promote =
        || drop(project.ok(&["promote", &id, "--type", "decision", "--text", "Use rye.", "--apply"]));
    wait_through(&project, &id[..6], promote)
        .exits(0)
        .says(&format!("promoted {id} Use rye"))
        .says("decisions.md");
    assert_eq!(project.json(&["wait", &id])["verdict"], "promoted");
}

#[test]
fn a_rejection_ends_the_wait_with_its_reason() {
    let project = Project::new();
    let id = added(&project, &["Try rye."]);
    let reject = || drop(project.ok(&["reject", &id, "--reason", "Too dense.", "--apply"]));
    wait_through(&project, &id, reject).exits(0).says("rejected on 2026-03-14: Too dense.");
    assert_eq!(project.json(&["wait", &id])["verdict"], "rejected");
}

#[test]
fn a_candidate_that_is_deleted_or_forgotten_is_not_awaited_for_ever() {
    let project = Project::new();
    let (purged, forgotten) = (added(&project, &["Try rye."]), added(&project, &["Try spelt."]));
    project.ok(&["forget", "--id", &forgotten, "--apply"]);
    project.run(&["wait", &forgotten]).exits(1).says("without a verdict");
    // On a slow machine the first look may come after the purge.
    let run = wait_through(&project, &purged, || {
        drop(project.ok(&["forget", "--id", &purged, "--mode", "purge", "--apply"]))
    });
    assert!(
        run.stdout.starts_with("removed") && run.code == Some(1)
            || run.stderr.contains("no entry has the id")
    );
    run.never_says("rye");
}

#[test]
fn time_can_run_out_and_wrong_arguments_fail_at_once() {
    let project = Project::new();
    let (id, decision) =
        (added(&project, &["Try rye."]), added(&project, &["Weigh flour.", "--type", "decision"]));
    for seconds in ["0", "0.2"] {
        let run = project.run(&["wait", &id, "--timeout", seconds, "--format", "json"]).exits(1);
        assert_eq!(run.json()["verdict"], "pending");
    }
    project.run(&["wait", &decision]).exits(0).says("needs no verdict");
    project.run(&["wait", "zzzz"]).exits(2).says("no entry has the id");
    for seconds in ["--timeout=-1", "--timeout=nan", "--timeout=1e99", "--timeout=soon"] {
        project.run(&["wait", &id, seconds]).exits(2).says("number of seconds");
    }
}

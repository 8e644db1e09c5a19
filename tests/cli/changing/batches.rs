//! `apply` and recipes.

use crate::harness::Project;

#[test]
fn a_clean_up_is_one_plan() {
    let project = Project::new();
    let (a, b) = (
        project.add("Weigh flour.", &["--type", "decision"]),
        project.add("Weigh salt.", &["--type", "decision"]),
    );
    let (moved, idea) =
        (project.add("Use cents.", &["--type", "constraint"]), project.add("Proof overnight.", &[]));
    let batch = format!(
        "- add: {{type: decision, text: Weigh everything., supersedes: ['{a}', '{b}']}}\n- op: edit\n  id: '{moved}'\n  area: billing\n- promote: {{id: '{idea}', type: constraint}}\n"
    );
    project.write("batch.yaml", batch).previews_then_applies(&["apply", "batch.yaml"]);
    assert_eq!(
        [&a, &b, &idea].map(|id| project.shown(id)["status"].clone()),
        ["superseded", "superseded", "active"]
    );
    assert_eq!(project.shown(&moved)["file"], "docs/memory/areas/billing.md");
}

#[test]
fn one_bad_operation_stops_them_all() {
    let project = Project::new();
    project.write("batch.json", r#"[{"add": {"text": "Fine."}}, {"restore": {"id": "nothing"}}]"#);
    project.refuses(2, &["apply", "batch.json", "--apply"]).says("operation 2 (restore)");
    for (batch, message) in [
        ("- add: {txt: a}", "did you mean: text"),
        ("- ad: {text: a}", "did you mean: add"),
        ("- add: {text: {a: b}}", "quotes"),
        ("- add: {text: Weigh flour, salt and yeast}", "a comma ends a value"),
        ("- add: {text: a}\n  add: {text: b}", "duplicate"),
        (r#"[{"add": {"text": "a", "text": "b"}}]"#, "duplicate"),
        ("- add: {text: a, path: x, paths: y}", "twice"),
        ("- add:\n    text: !important words", "quotes"),
        ("# Tidy\n- add: a\n\n- add:\n    txt: a", "batch.yaml:4: operation 2"),
        ("description: x\noperations:\n  - compact\n  - ad", "batch.yaml:4: operation 2"),
        ("[\n\t{\"add\": \"a\"},\n\t{\"ad\": \"a\"}\n]", "batch.yaml:3: operation 2"),
        ("- add: {text: a}\n- add: {text: 'open}\n", "batch.yaml:"),
        ("```yaml\n- compact\n```", "code fence"),
        ("- migrate: {adopt: maybe}", "true or false"),
        ("", "no operation"),
        (&"[".repeat(5000), "128"),
    ] {
        project.write("batch.yaml", batch).refuses(2, &["apply", "batch.yaml", "--apply"]).says(message);
    }
}

#[test]
fn parameters_are_values_and_never_yaml() {
    let project = Project::new();
    project.memory(
        "recipes/note.yaml",
        "parameters:\n  what: the idea\noperations:\n  - add:\n      text: 'Idea: ${what} $${HOME}'\n",
    );
    project.refuses(2, &["apply", "note"]).says("--set what=");
    project.refuses(2, &["apply", "note", "--set", "wat=x"]).says("did you mean: what");
    let value = "x'\n  - forget: {topic: ${what}}";
    let applied = project.json(&["apply", "note", "--set", &format!("what={value}"), "--apply"]);
    assert_eq!(
        project.shown(applied["id"].as_str().unwrap())["statement"],
        format!("Idea: {value} ${{HOME}}")
    );
}

#[test]
fn the_built_in_recipes_work() {
    let project = Project::new();
    project.ok(&[
        "apply",
        "new-area",
        "--set=name=billing",
        "--set=path=src/pay/**",
        "--set=about=Invoices",
        "--set=constraint=Use cents.",
        "--apply",
    ]);
    assert!(project.ok(&["read", "--path", "src/pay/a.rs"]).contains("Use cents."));
    let id = format!("--set=id={}", project.add("Bake with gas.", &["--type", "decision"]));
    project.ok(&[
        "apply",
        "replace-approach",
        &id,
        "--set=decision=Bake with wood.",
        "--set=rejected=gas ovens",
        "--set=reason=Taste.",
        "--apply",
    ]);
    let pack = project.implementation_pack();
    assert!(
        pack.contains("Bake with wood.")
            && pack.contains("Tombstone: gas ovens")
            && !pack.contains("Bake with gas.")
    );
}

#[test]
fn scalars_are_taken_as_typed() {
    let project = Project::new();
    for typed in ["1.50", "0x1F", "True", "12e345", "+5", "1e3"] {
        project.write("batch.yaml", format!("- add: {{text: {typed}, type: Inbox, allow-long: Yes}}"));
        let applied = project.json(&["apply", "batch.yaml", "--apply"]);
        assert_eq!(project.shown(applied["id"].as_str().unwrap())["statement"], typed);
    }
}

#[test]
fn no_operation_quotes_what_another_erases() {
    let project = Project::new();
    let id = project.add("Order flour from Zebulon today.", &["--type", "decision", "--key", "mill"]);
    let purge = "- forget: {topic: zebulon, mode: purge}";
    for (first, code) in [
        (format!("add: {{type: decision, text: Mill it., supersedes: {id}}}"), 0),
        ("add: {type: decision, text: Order flour from today.}".to_owned(), 0),
        ("add: {type: decision, text: Mill it., key: mill}".to_owned(), 1),
        (format!("confirm: {id}"), 0),
    ] {
        project.write("batch.yaml", format!("- {first}\n{purge}"));
        for format in ["text", "json"] {
            project
                .refuses(code, &["apply", "batch.yaml", "--format", format])
                .never_says("Zebulon")
                .never_says(&id);
        }
    }
}

//! Who may reach the viewer, and what it lets them reach.

use std::path::Path;

use serde_json::json;

use super::Viewer;
use crate::harness::Project;

#[test]
fn every_data_route_needs_this_run_s_token() {
    let project = Project::new();
    let (viewer, other) = (Viewer::start(&project, &[]), Viewer::start(&project, &[]));
    assert!(viewer.host.starts_with("127.0.0.1:"));
    let reads = ["revision", "store", "check", "file", "entry", "search", "graph", "deliveries"];
    let targets = reads.map(|route| format!("GET /api/{route}"));
    let writes = ["render", "pack", "save", "operate"].map(|route| format!("POST /api/{route}"));
    for target in targets.iter().chain(&writes) {
        viewer.raw(target, &[("Host", &viewer.host)], "").fails(401, "token");
        let foreign = format!("Bearer {}", other.token);
        viewer.raw(target, &[("Host", &viewer.host), ("Authorization", &foreign)], "").fails(401, "token");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused_even_with_the_token() {
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    let (bearer, own) = (format!("Bearer {}", viewer.token), format!("http://{}", viewer.host));
    let status = |host: &str, origin: &str| {
        viewer
            .raw("GET /api/store", &[("Host", host), ("Origin", origin), ("Authorization", &bearer)], "")
            .status
    };
    assert_eq!(status(&viewer.host, &own), 200);
    let rebound = viewer.host.replace("127.0.0.1", "site.example");
    assert_eq!(status(&rebound, &format!("http://{rebound}")), 403);
    for origin in ["http://site.example", "null", "http://127.0.0.1"] {
        assert_eq!(status(&viewer.host, origin), 403, "{origin}");
    }
}

#[test]
fn the_page_holds_no_data_and_may_load_nothing_remote() {
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    let page = viewer.raw("GET /", &[("Host", &viewer.host)], "");
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(!page.head.contains("unsafe") && !page.body.contains(&viewer.token));
}

#[test]
fn every_module_and_style_sheet_is_embedded() {
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let files =
        ["src", "styles", "vendor"].into_iter().flat_map(|folder| ignore::Walk::new(web.join(folder)));
    for file in
        files.flatten().filter(|file| file.path().extension().is_some_and(|own| own == "js" || own == "css"))
    {
        let name = file.path().strip_prefix(&web).unwrap().to_str().unwrap().replace('\\', "/");
        assert_eq!(
            viewer.send(&format!("GET /assets/{name}"), "").status,
            200,
            "list {name} in src/web/assets.rs"
        );
    }
}

#[test]
fn only_the_store_and_the_skill_can_be_read_or_written() {
    let project = Project::new();
    project
        .write("AGENTS.md", "Private.\n")
        .write(".claude/settings.json", "{}")
        .memory(".custodian/note.md", "State.");
    let (viewer, before) = (Viewer::start(&project, &[]), project.files());
    for file in [
        "AGENTS.md",
        "docs/memory/../../AGENTS.md",
        "docs/memory/..\\..\\AGENTS.md",
        "docs/memory-other/a.md",
        "docs/memory/.custodian/note.md",
        ".claude/settings.json",
        ".claude/skills/custodian/../../settings.json",
    ] {
        viewer.get("file", &[("file", file)]).fails(400, "no file of the store");
        viewer.post("save", &json!({ "file": file, "text": "x" })).fails(400, "no file of the store");
    }
    for file in ["docs/memory/run.sh", ".claude/skills/custodian/new.md"] {
        viewer.post("save", &json!({ "file": file, "text": "x" })).fails(400, "creates only Markdown");
    }
    assert_eq!(project.files(), before);
}

#[test]
fn roles_limit_saves_and_operations() {
    let project = Project::new();
    let settings = "---\ncustodian: 1\nroles:\n  writer: [read, write]\n---\n";
    project.memory("manifest.md", format!("{settings}# Memory Manifest\n\n## Always load\n- brief.md\n"));
    project.memory("constraints.md", "# Constraints\n\n- Stay small.\n");
    let add_line = |text: &str| format!("{text}- Stay fast.\n");

    let reader = Viewer::start(&project, &["--as", "reader"]);
    assert_eq!(reader.get("store", &[]).json(200)["rights"], json!(["read"]));
    reader.post("save", &reader.edited("docs/memory/constraints.md", add_line)).fails(409, "`write`");
    reader.post("operate", &json!({ "operation": { "add": "An idea." } })).fails(409, "`propose`");

    let writer = Viewer::start(&project, &["--as", "writer"]);
    writer.post("save", &writer.edited("docs/memory/manifest.md", add_line)).fails(409, "`admin`");
    writer
        .post("save", &writer.edited("docs/memory/constraints.md", |_| String::new()))
        .fails(409, "`forget`");
    writer.apply("save", writer.edited("docs/memory/constraints.md", add_line));
}

#[test]
fn markup_in_memory_stays_text_and_loads_nothing() {
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    let text = "- <script>a()</script>\n- b <img src=x onerror=c()> [d](javascript:e()) ![f](https://site.example/f.png)\n";
    let reply =
        viewer.post("render", &json!({ "file": "docs/memory/constraints.md", "text": text })).json(200);
    let html: String =
        super::column(&reply["passages"], "html").iter().filter_map(|html| html.as_str()).collect();
    assert!(html.contains("&lt;script&gt;a()&lt;/script&gt;") && html.contains(">f</a>"), "{html}");
    assert!(!["<script", "<img", "javascript:"].iter().any(|live| html.contains(live)), "{html}");
}

#[test]
fn bad_requests_are_told_as_json() {
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    viewer.send("POST /api/save", "{").fails(400, "not valid");
    viewer.get("search", &[("kind", "wish")]).fails(400, "wish");
    viewer.get("nothing", &[]).fails(404, "no such route");
    viewer.send("POST /api/save", &" ".repeat((16 << 20) + 1)).fails(413, "16 MiB");
}

#[test]
fn it_does_not_start_without_a_store_or_on_a_busy_port() {
    Project::empty().run(&["ui", "--no-open"]).exits(1).says("custodian init");
    let project = Project::new();
    let viewer = Viewer::start(&project, &[]);
    let port = viewer.host.rsplit(':').next().unwrap();
    project.run(&["ui", "--no-open", "--port", port]).exits(1).says("--port");
}

/** The pack view: what an agent would get and why, and what the hooks have delivered. */

/** @import { Agent, Pack, Route, View } from "./types.js" */

import { newestOnly, post } from "./api.js";
import { capitalised, counted, fill, h, setValues, valuesOf } from "./dom.js";
import {
  budgetBar,
  dot,
  entryLink,
  failure,
  labelled,
  notice,
  options,
  paged,
  section,
  withCode,
} from "./parts.js";
import { address, changed, replace } from "./router.js";
import { on, state } from "./state.js";

/** @param {Record<string, string>} params */
function requestOf({ task, query, paths = "", area, budget, strategy }) {
  return {
    task: task ?? defaultTask(),
    query,
    paths: paths
      .split("\n")
      .map((path) => path.trim())
      .filter(Boolean),
    areas: area ? [area] : [],
    budget: budget ? Math.max(0, Math.round(Number(budget))) : undefined,
    strategy,
  };
}

function defaultTask() {
  return state.store.tasks.find((task) => task === "implementation") ?? state.store.tasks[0];
}

/** The command that prints the same pack. @param {ReturnType<typeof requestOf>} request */
function commandOf({ task, query, paths, areas, budget, strategy }) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  const flags = Object.entries({ task, query, path: paths, area: areas, budget, strategy }).flatMap(
    ([name, values]) => [values ?? []].flat().map((value) => `--${name} ${quoted(`${value}`)}`),
  );
  return ["custodian read", ...flags].join(" ");
}

/** @param {Pack["stages"][number]} stage */
function stageCard({ stage, files, entries, tokens }) {
  const result = { route: counted(files, "file"), render: counted(tokens, "token") }[stage];
  return h(
    "li",
    {},
    h("small", {}, capitalised(stage)),
    h("strong", {}, result ?? counted(entries, "entry")),
  );
}

/** @param {Pack["entries"][number]} verdict */
function entryRow(verdict) {
  return h(
    "div",
    { class: "verdict" },
    verdict.is_personal ? h("span", { class: "item" }, dot(verdict.kind), verdict.title) : entryLink(verdict),
    h("span", { class: "muted" }, withCode(verdict.why)),
    h("small", {}, verdict.score ? `score ${verdict.score.toFixed(2)}` : ""),
    h("small", {}, verdict.tokens > 0 && counted(verdict.tokens, "token")),
  );
}

/** @param {Pack["files"][number]} verdict */
function fileRow({ id, loaded, why }) {
  const name = h("a", { class: "item", href: address("file", `${state.store.store}/${id}`) }, id);
  return h(
    "div",
    { class: "verdict" },
    name,
    h("span", { class: "muted" }, why),
    h("span"),
    h("small", {}, loaded ? "in" : "out"),
  );
}

/** @param {Pack} pack */
function reasons(pack) {
  const [loaded, left] = [true, false].map((wanted) => pack.entries.filter((own) => own.loaded === wanted));
  const none = (/** @type {string} */ text) => h("p", { class: "muted" }, text);
  return [
    section(
      `In the pack (${loaded?.length})`,
      loaded?.length ? paged(loaded, entryRow) : none("No entry is loaded."),
    ),
    section(
      `Left out (${left?.length})`,
      left?.length ? paged(left, entryRow, 30) : none("Every routed entry fits."),
    ),
    section("Files", paged(pack.files, fileRow)),
  ];
}

/** @param {Agent} agent @param {boolean} open */
function agentRow({ host, session, updated, entries }, open) {
  const time = new Date(updated * 1000).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  return h(
    "details",
    { open, "data-session": session },
    h(
      "summary",
      { title: `Last delivery: ${time}` },
      h("span", { class: "grow" }, host, " ", h("code", {}, session.slice(0, 8))),
      h("small", {}, counted(entries.length, "entry")),
    ),
    paged(entries, entryLink),
  );
}

/** @returns {View} */
export function packView() {
  const [task, area] = [h("select", { name: "task" }), h("select", { name: "area" })];
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    {
      class: "form",
      oninput: () => replace(changed(valuesOf(form))),
      onsubmit: (event) => event.preventDefault(),
    },
    labelled("Task", task),
    labelled(
      "Query",
      h("input", { name: "query", dir: "auto", placeholder: "What the work is about", autocomplete: "off" }),
    ),
    labelled(
      "Paths",
      h("textarea", { name: "paths", rows: 2, placeholder: "One file on each line", spellcheck: "false" }),
    ),
    labelled("Area", area),
    h(
      "div",
      { class: "row" },
      labelled(
        "Budget",
        h("input", { name: "budget", type: "number", min: 0, step: 100, placeholder: "Default" }),
      ),
      labelled("Strategy", h("select", { name: "strategy" }, options(["ordered", "index"], "ranked"))),
    ),
  );
  const agents = h("div");
  const output = h("div", { class: "column wide" });
  const side = h(
    "div",
    { class: "side wide" },
    section("Request", form),
    section("Delivered by hooks", agents),
  );
  const newest = newestOnly();
  let revision = "";

  function drawAgents() {
    const opened = [...agents.querySelectorAll("details[open]")].map((own) =>
      own.getAttribute("data-session"),
    );
    fill(
      agents,
      state.agents.map((agent) =>
        agentRow(agent, state.agents.length === 1 || opened.includes(agent.session)),
      ),
      state.agents.length > 0
        ? h("p", {}, h("a", { href: address("graph") }, "See them lit in the graph"))
        : h(
            "p",
            { class: "muted" },
            withCode("No running agent has been given anything. `custodian init --hooks` sets the hooks up."),
          ),
    );
  }

  /** @param {Route} route */
  async function show({ params }) {
    if (revision !== state.store.revision) {
      revision = state.store.revision;
      fill(task, options(state.store.tasks));
      fill(area, options(Object.keys(state.store.areas), "By path"));
    }
    const request = requestOf(params);
    setValues(form, { ...params, task: request.task ?? "" });
    const tab = (/** @type {string} */ label, /** @type {string | undefined} */ show) =>
      h("a", { href: changed({ show }), "aria-current": params.show === show && "true" }, label);
    try {
      const pack = await newest(post("pack", request));
      fill(
        output,
        h(
          "div",
          { class: "card budget" },
          h(
            "p",
            {},
            h("strong", {}, pack.tokens.toLocaleString("en")),
            ` of ${counted(pack.budget, "token")}`,
          ),
          budgetBar(pack.tokens, pack.budget),
          h("ol", { class: "stages", "aria-label": "Stages" }, pack.stages.map(stageCard)),
          h("code", { class: "command" }, commandOf(request)),
        ),
        (pack.errors ?? []).map((error) => notice("error", withCode(error))),
        pack.warnings.map((warning) => notice("warning", withCode(warning))),
        h(
          "nav",
          { class: "segments", "aria-label": "Show" },
          tab("Why", undefined),
          tab("What the agent reads", "text"),
        ),
        params.show === "text" ? h("pre", { class: "card pack-text" }, pack.text) : reasons(pack),
      );
    } catch (error) {
      fill(output, failure(error));
    }
  }

  on("agents", drawAgents);
  drawAgents();
  return { element: h("div", { class: "view" }, side, h("div", { class: "grow scrolls" }, output)), show };
}

/** The inbox: candidates one by one, each beside the entries that read like it. */

/** @import { Entry, Found, Route, View } from "./types.js" */

import { promote, reject } from "./actions.js";
import { get, newestOnly } from "./api.js";
import { counted, fill, h } from "./dom.js";
import { entryBody, similarCards } from "./entry.js";
import { badges, button, empty, failure, notice, section, withCode } from "./parts.js";
import { address, replace } from "./router.js";
import { may } from "./state.js";

const PAGE = 100;

/** @returns {View} */
export function inboxView() {
  const list = h("nav", { class: "side wide", "aria-label": "Candidates" });
  const detail = h("div", { class: "triage" });
  const element = h("div", { class: "view" }, list, detail);
  const newest = newestOnly();
  /** @type {Found["entries"]} */
  let candidates = [];
  /** @type {Entry | null} */
  let current = null;
  let [position, limit] = [0, PAGE];

  /** @param {Route} route */
  async function show(route) {
    // A key pressed while the next candidate loads must not act on the last one.
    if (route.name !== current?.entry.id) current = null;
    try {
      const found = await newest(get("search", { status: "candidate", limit: `${limit}` }));
      if (element.hidden) return;
      candidates = found.entries;

      // Exact copies share an id, so the position counts first.
      const named =
        candidates[position]?.id === route.name
          ? position
          : candidates.findIndex(({ id }) => id === route.name);
      // When a candidate is settled, the next one takes its place.
      position = named >= 0 ? named : Math.max(0, Math.min(position, candidates.length - 1));
      const chosen = candidates[position];
      const warnings = found.warnings.map((warning) => notice("warning", withCode(warning)));
      list.hidden = !chosen;
      if (!chosen) {
        current = null;
        const advice =
          "What agents propose with `custodian add` waits here, and reaches no pack until it is promoted.";
        return fill(
          detail,
          h("div", { class: "whole" }, warnings, empty("inbox", "No candidate is waiting", advice)),
        );
      }
      if (named < 0) return replace(address("inbox", chosen.id, route.params));
      current = await newest(get("entry", { id: chosen.id }));
      drawList(found.total, () => show(route));
      drawCandidate(current);
    } catch (error) {
      fill(detail, failure(error));
    }
  }

  /** @param {number} total @param {() => unknown} reload */
  function drawList(total, reload) {
    const rows = candidates.map(({ id, title, date }, index) =>
      h(
        "a",
        { class: "result", href: address("inbox", id), "aria-current": index === position && "true" },
        h("span", { dir: "auto" }, withCode(title)),
        h("small", {}, date),
      ),
    );
    const more = () => {
      limit *= 2;
      reload();
    };
    fill(
      list,
      section(
        counted(total, "candidate"),
        rows,
        total > limit && button("Show more", more, { class: "more" }),
      ),
    );
    rows[position]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Entry} view */
  function drawCandidate(view) {
    const key = (/** @type {string} */ name, /** @type {string} */ effect) =>
      h("span", {}, h("kbd", {}, name), ` ${effect}`);
    fill(
      detail,
      h(
        "div",
        {},
        section(
          "Candidate",
          h(
            "article",
            { class: "card" },
            h("p", { class: "meta" }, badges(view.entry), view.entry.date),
            entryBody(view),
          ),
        ),
        h(
          "p",
          { class: "meta" },
          key("j", "next"),
          key("k", "previous"),
          may("write") && [key("p", "promote"), key("r", "reject")],
        ),
      ),
      section(
        "Similar entries",
        similarCards(view),
        view.similar.length === 0 && h("p", { class: "muted" }, "No current entry shares its words."),
      ),
    );
  }

  /** @param {number} step */
  function move(step) {
    const next = candidates[position + step];
    if (!next) return;
    position += step;
    replace(address("inbox", next.id));
  }

  const settle = (/** @type {(view: Entry) => void} */ action) => () =>
    current && may("write") && action(current);
  const [next, previous] = [() => move(1), () => move(-1)];
  return {
    element,
    show,
    keys: { j: next, k: previous, ArrowDown: next, ArrowUp: previous, p: settle(promote), r: settle(reject) },
  };
}

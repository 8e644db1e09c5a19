/** What can be done to an entry. Each action is one operation of `custodian apply`. */

/** @import { Change } from "./plan.js" */
/** @import { Attributes } from "./dom.js" */
/** @import { Entry, Right } from "./types.js" */

import { post } from "./api.js";
import { h } from "./dom.js";
import { button, checkbox, labelled, options } from "./parts.js";
import { review } from "./plan.js";
import { address, changed, go, replace, route } from "./router.js";
import { may, state } from "./state.js";

const TYPES = ["decision", "constraint", "tombstone", "preference"];

/**
 * @param {Omit<Change, "request">} change
 * @param {(values: Record<string, string>) => object} operation From the fields that are filled in.
 */
function operate(change, operation) {
  review({
    ...change,
    request: (values, plan) => {
      const filled = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));
      return post("operate", { operation: operation(filled), plan });
    },
  });
}

/** @param {string} label @param {string} name @param {string[]} values @param {string | null} chosen @param {string} [none] */
function choice(label, name, values, chosen, none) {
  const select = h("select", { name }, options(values, none));
  if (chosen && values.includes(chosen)) select.value = chosen;
  return labelled(label, select);
}

/** @param {string} label @param {string} name @param {Attributes} [attributes] */
function line(label, name, attributes) {
  return labelled(label, h("input", { name, dir: "auto", autocomplete: "off", ...attributes }));
}

/** @param {string} label @param {string} name @param {string | null} text @param {boolean} [required] */
function lines(label, name, text, required) {
  return labelled(label, h("textarea", { name, rows: required ? 3 : 2, dir: "auto", required }, text));
}

/** @param {string | null} area */
const areaChoice = (area) => choice("Area", "area", Object.keys(state.store.areas), area, "Whole project");
const allowLong = () => checkbox("allow_long", "Accept a long decision");

/** Keeps the panel on the entry, whose id may have changed. @param {{id: string | null}} plan */
function follow({ id }) {
  if (id && route().params.entry) replace(changed({ entry: id, line: undefined }));
}

export function add() {
  const types = may("write") ? [...TYPES, "inbox"] : ["inbox"];
  const fields = [
    lines("Text", "text", "", true),
    lines("Reason", "reason", ""),
    h("div", { class: "row" }, choice("Type", "type", types, null), areaChoice(null), line("Title", "title")),
    allowLong(),
  ];
  const after = (/** @type {{id: string | null}} */ { id }) => id && go(address("entry", id));
  operate({ title: "New entry", verb: "Add", done: "Added", fields, after }, (add) => ({ add }));
}

/** @param {Entry} view */
export function promote({ entry, proposed, area }) {
  const type = choice("Type", "type", TYPES, proposed);
  const fields = [
    h("div", { class: "row" }, type, areaChoice(area), line("Title", "title")),
    line("Reason", "reason"),
    allowLong(),
  ];
  operate({ title: "Promote", verb: "Promote", done: "Promoted", fields, after: follow }, (values) => ({
    promote: { id: entry.id, ...values },
  }));
}

/** @param {Entry} view */
export function reject({ entry }) {
  const fields = [line("Reason", "reason", { required: true, placeholder: "Why it is turned down" })];
  operate({ title: "Reject", verb: "Reject", done: "Rejected", fields }, (values) => ({
    reject: { id: entry.id, ...values },
  }));
}

/** @param {Entry} view */
function correct({ entry, statement, reason }) {
  const fields = [lines("Text", "text", statement, true), lines("Reason", "reason", reason), allowLong()];
  operate({ title: "Correct", verb: "Apply", done: "Corrected", fields, after: follow }, (values) => ({
    edit: {
      id: entry.id,
      text: values.text === statement ? undefined : values.text,
      reason: (values.reason ?? null) === reason ? undefined : (values.reason ?? ""),
      allow_long: values.allow_long,
    },
  }));
}

/** @param {Entry} view */
function supersede({ entry, area, fields: own }) {
  const values = (/** @type {string} */ name) => own.find((field) => field.name === name)?.values;
  const fields = [
    lines("What holds now", "text", "", true),
    lines("Reason", "reason", ""),
    h(
      "div",
      { class: "row" },
      choice("Type", "type", TYPES, entry.kind),
      areaChoice(area),
      line("Title", "title"),
    ),
    allowLong(),
  ];
  // The successor answers the same question for the same code.
  const kept = {
    supersedes: entry.id,
    key: values("Key")?.[0],
    paths: values("Paths"),
    owner: values("Owner")?.[0],
  };
  operate({ title: "Supersede", verb: "Supersede", done: "Superseded", fields, after: follow }, (typed) => ({
    add: { ...kept, ...typed },
  }));
}

/** @param {Entry} view */
function confirm({ entry }) {
  const fields = [line("Next review (optional)", "review_by", { type: "date" })];
  operate({ title: "Confirm", verb: "Confirm", done: "Confirmed", fields, after: follow }, (values) => ({
    confirm: { id: entry.id, ...values },
  }));
}

/** @param {Entry} view */
function forget({ entry }) {
  const modes = [
    new Option("Soft: move it to the archive, from where it can be restored", "soft"),
    new Option("Hard: erase it, and keep it from returning", "hard"),
    new Option("Purge: erase it, and leave no trace", "purge"),
  ];
  const fields = [labelled("Mode", h("select", { name: "mode" }, modes))];
  const after = () => replace(changed({ entry: undefined, line: undefined }));
  operate({ title: "Forget", verb: "Forget", done: "Forgotten", fields, after }, (values) => ({
    forget: { id: entry.id, ...values },
  }));
}

/** @param {Entry} view */
function restore({ entry }) {
  operate({ title: "Restore", verb: "Restore", done: "Restored", after: follow }, () => ({
    restore: { id: entry.id },
  }));
}

/** @type {{label: string, run: (view: Entry) => void, right: Right, statuses?: string[]}[]} */
const ACTIONS = [
  { label: "Promote", run: promote, right: "write", statuses: ["candidate"] },
  { label: "Reject", run: reject, right: "write", statuses: ["candidate"] },
  { label: "Correct", run: correct, right: "write", statuses: ["active", "candidate"] },
  { label: "Supersede", run: supersede, right: "write", statuses: ["active"] },
  { label: "Confirm", run: confirm, right: "write", statuses: ["active"] },
  { label: "Restore", run: restore, right: "write", statuses: ["superseded", "archived", "forgotten"] },
  { label: "Forget", run: forget, right: "forget" },
];

/** The actions that fit the entry and the role. Prose has no statement, and is changed in the editor. @param {Entry} view */
export function actionBar(view) {
  const offered = ACTIONS.filter(
    ({ right, statuses }) =>
      view.statement !== null && may(right) && (statuses?.includes(view.entry.status) ?? true),
  );
  const buttons = offered.map(({ label, run }) =>
    button(label, () => run(view), { class: { Promote: "primary", Forget: "danger" }[label] }),
  );
  return (
    buttons.length > 0 && h("div", { class: "actions", role: "group", "aria-label": "Actions" }, buttons)
  );
}

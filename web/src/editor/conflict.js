/** A file changed on disk under an unsaved edit: both versions, side by side. */

/** @import { Buffer } from "./buffer.js" */

import * as cm from "../../vendor/codemirror.js";
import { openDialog, toast } from "../dialog.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { documentOf, extensions } from "./code.js";

/** Both sets of changes, unless they meet on a line. @param {string} base @param {string} mine @param {string} theirs */
function combined(base, mine, theirs) {
  const lines = documentOf(base);
  const changes = [mine, theirs]
    .flatMap((text, side) =>
      cm
        .presentableDiff(base, text, { timeout: 1000 })
        .map((own) => ({ ...own, side, insert: text.slice(own.fromB, own.toB) })),
    )
    .sort((a, b) => a.fromA - b.fromA);
  let [text, at, side] = ["", 0, changes[0]?.side];
  for (const change of changes) {
    if (change.side !== side && lines.lineAt(change.fromA).number <= lines.lineAt(at).number) return null;
    [text, at, side] = [text + base.slice(at, change.fromA) + change.insert, change.toA, change.side];
  }
  return text + base.slice(at);
}

/** @param {Buffer} buffer @param {(saves: boolean) => void} onSettled */
export function compare(buffer, onSettled) {
  const disk = buffer.newer;
  if (!disk) return;
  const both = disk.version === null ? null : combined(buffer.base.text, buffer.text, disk.text);
  const sides = h("div", { class: "sides" });
  const explanation =
    both === null
      ? "Your version is on the right. Edit it, or copy parts over with the arrows; nothing is written yet."
      : "The two sets of changes do not overlap, so the right side holds both. Nothing is written yet.";

  const takeDisk = () => {
    dialog.close();
    buffer.rebase(disk, disk.text);
    buffer.editor.focus();
    toast("Loaded from disk. Undo brings your version back.");
    onSettled(false);
  };
  const keepRight = () => {
    const text = merge.b.state.doc.toString();
    dialog.close();
    buffer.rebase(disk, text);
    onSettled(true);
  };
  const headings = h(
    "div",
    { class: "side-names" },
    h("strong", {}, disk.version === null ? "On disk: deleted" : "On disk"),
    h("strong", {}, both === null ? "Yours" : "Yours, with the changes on disk"),
  );
  const keep = button("Continue with the right side", keepRight, { class: "primary" });
  const dialog = openDialog(
    "The file changed on disk",
    [h("p", {}, explanation), headings, sides],
    [button("Take the disk's version", takeDisk), keep],
    "wide",
  );
  const merge = new cm.MergeView({
    parent: sides,
    a: { doc: documentOf(disk.text), extensions: [extensions("On disk"), cm.EditorState.readOnly.of(true)] },
    b: { doc: documentOf(both ?? buffer.text), extensions: extensions("Yours") },
    revertControls: "a-to-b",
    collapseUnchanged: { margin: 4 },
    diffConfig: { timeout: 1000 },
  });
  dialog.addEventListener("close", () => merge.destroy());
  keep.focus();
}

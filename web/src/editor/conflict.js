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

/** @param {Buffer} buffer @param {() => void} onSettled */
export function compare(buffer, onSettled) {
  const disk = buffer.newer;
  if (!disk) return;
  const both = disk.version === null ? null : combined(buffer.base.text, buffer.text, disk.text);
  const sides = h("div", { class: "sides" });
  const explanation =
    both === null
      ? "Edit your version, or copy parts into it with the arrows. Nothing is written yet."
      : "The changes are on different lines, so you can keep both. Nothing is written yet.";

  /** @param {string} text */
  const keep = (text) => {
    dialog.close();
    buffer.rebase(disk, text);
    onSettled();
  };
  const takeDisk = () => {
    keep(disk.text);
    buffer.editor.focus();
    toast("Loaded from disk. Undo brings your version back.");
  };
  const keepMine = button("Keep yours", () => keep(merge.b.state.doc.toString()), {
    class: both === null && "primary",
  });
  const keepBoth = button("Keep both changes", () => keep(both ?? ""), {
    class: "primary",
    hidden: both === null,
  });
  const headings = h(
    "div",
    { class: "side-names" },
    h("strong", {}, disk.version === null ? "On disk: deleted" : "On disk"),
    h("strong", {}, "Yours"),
  );
  const dialog = openDialog(
    "The file changed on disk",
    [h("p", {}, explanation), headings, sides],
    [button("Take the disk's version", takeDisk), keepMine, keepBoth],
    "wide",
  );
  // Once the right side is edited, the combination made before would drop that edit.
  const onEdit = cm.EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    [keepBoth.hidden, keepMine.className] = [true, "primary"];
  });
  const merge = new cm.MergeView({
    parent: sides,
    a: { doc: documentOf(disk.text), extensions: [extensions("On disk"), cm.EditorState.readOnly.of(true)] },
    b: { doc: documentOf(buffer.text), extensions: [extensions("Yours"), onEdit] },
    revertControls: "a-to-b",
    collapseUnchanged: { margin: 4 },
    diffConfig: { timeout: 1000 },
  });
  dialog.addEventListener("close", () => merge.destroy());
  (both === null ? keepMine : keepBoth).focus();
}

/** An open file: its editor, the version that the edit started from, and a newer one on disk. */

/** @import { FileView, Finding } from "../types.js" */

import * as cm from "../../vendor/codemirror.js";
import { get } from "../api.js";
import { documentOf, extensions, replacement } from "./code.js";

export class Buffer {
  #lock = new cm.Compartment();
  #syncs = 0;
  #latestSync = Promise.resolve();
  #isRebasing = false;
  isDirty = false;
  /** Set while the file on disk is not the one that the unsaved edit started from. @type {FileView | null} */
  newer = null;

  /** @param {FileView} base @param {() => void} onEdit */
  constructor(base, onEdit) {
    this.file = base.file;
    this.base = base;

    this.editor = new cm.EditorView({
      doc: documentOf(base.text),
      extensions: [
        extensions(`Source of ${base.file}`, base.file.endsWith(".md")),
        cm.lintGutter(),
        cm.highlightActiveLine(),
        this.#lock.of(cm.EditorState.readOnly.of(base.locked !== null)),
        cm.EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged || this.#isRebasing) return;
          this.isDirty =
            state.doc.length !== this.base.text.length || state.doc.toString() !== this.base.text;
          onEdit();
        }),
      ],
    });
  }

  get text() {
    return this.isDirty ? this.editor.state.doc.toString() : this.base.text;
  }

  /** The first line in sight. */
  get topLine() {
    const { from } = this.editor.lineBlockAtHeight(this.editor.scrollDOM.scrollTop + 4);
    return this.editor.state.doc.lineAt(from).number;
  }

  get cursorLine() {
    const { doc, selection } = this.editor.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** Follows the disk, unless that would disturb an unsaved edit. */
  sync() {
    this.#latestSync = this.#follow(++this.#syncs);
    return this.#latestSync;
  }

  /** @param {number} own @returns {Promise<void>} */
  async #follow(own) {
    const disk = await get("file", { file: this.file });
    // A call that was overtaken still ends only once the buffer knows the disk.
    if (own !== this.#syncs) return this.#latestSync;
    const { text } = this;
    if (disk.text === this.base.text || disk.text === text) this.rebase(disk, text);
    else if (this.isDirty) this.newer = disk;
    else this.rebase(disk, disk.text, false);
  }

  /** Goes on from `disk`, with `text` in the editor. @param {FileView} disk @param {string} text */
  rebase(disk, text, isUndoable = true) {
    const old = this.text;
    [this.base, this.newer, this.isDirty, this.#isRebasing] = [disk, null, text !== disk.text, true];
    this.editor.dispatch({
      changes: text === old ? [] : replacement(old, text),
      effects: this.#lock.reconfigure(cm.EditorState.readOnly.of(disk.locked !== null)),
      annotations: [cm.Transaction.addToHistory.of(isUndoable), cm.isolateHistory.of("full")],
    });
    this.#isRebasing = false;
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.editor.state;
    return doc.line(Math.min(Math.max(1, Math.floor(number) || 1), doc.lines));
  }

  /** @param {number} number */
  reveal(number, movesCursor = true) {
    const { from } = this.#line(number);
    this.editor.dispatch({
      selection: movesCursor ? { anchor: from } : undefined,
      effects: cm.EditorView.scrollIntoView(from, { y: "start", yMargin: 12 }),
    });
  }

  /** @param {Finding[]} findings */
  mark(findings) {
    const diagnostics = findings.map(({ line, severity, message, hint, rule }) => ({
      from: this.#line(line).from,
      to: this.#line(line).to,
      severity: severity === "error" ? /** @type {const} */ ("error") : /** @type {const} */ ("warning"),
      message: hint ? `${message}\n${hint}` : message,
      source: rule,
    }));
    this.editor.dispatch(cm.setDiagnostics(this.editor.state, diagnostics));
  }
}

// What tuning found, with a button that makes the changes.

import { button, element, fill, withCode } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { explain } from "../workspace/failures.js";

/** @import { Editor } from "../editor/editor.js" */
/** @import { Span } from "../workspace/types.js" */
/** Each table opens with its headings.
 * @typedef {{ verdict: string, reasons: string[], changes: string[][], shares: string[][], notes: string[], edits: { span: Span }[] }} Tuning */

/** @param {(Node | string)[][]} rows */
function table([headings, ...rows]) {
  const drawRow = (/** @type {(Node | string)[]} */ cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  const head = element("tr", {}, ...headings.map((heading) => element("th", {}, heading)));
  return rows.length > 0 && element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(drawRow)));
}

/** @param {Tuning} tuning @param {Editor} editor @param {() => void} onMade */
export function drawTuning({ verdict, reasons, changes: [headings, ...changes], shares, notes, edits }, editor, onMade) {
  const offer = element("p", { role: "status" });

  async function make() {
    await editor.rewrite("weighing.make_changes", { edits });
    fill(offer, say("studio.changes-made"));
    onMade();
    editor.view.focus();
  }

  if (edits.length) fill(offer, button({ class: "primary", "data-action": "make-changes" }, () => make().catch(explain), say("studio.make-changes")));
  const linked = changes.map(([place, ...cells], rank) => [button({ class: "quiet small" }, () => editor.reveal(edits[rank].span), place), ...cells]);
  return element(
    "div",
    { class: "sheet", id: "tuning", tabindex: 0, role: "region", "aria-label": say("studio.tune") },
    element("p", { class: "lead" }, verdict),
    ...reasons.map((reason) => element("p", {}, ...withCode(reason))),
    table([headings, ...linked]),
    offer,
    table(shares),
    ...notes.map((note) => element("p", { class: "hint" }, note)),
  );
}

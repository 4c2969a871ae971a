// How hard the book is: a playtest's report, the odds, and tuning.

import { labelled } from "../ui/dialogs.js";
import { button, download, element, fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { say } from "../ui/words.js";
import { Frame } from "./frame.js";
import { jobBar } from "./job.js";
import { drawTuning } from "./tuning.js";

/** @import { Way } from "../workspace/types.js" */
/** @import { Desk } from "../workspace/workspace.js" */
/** @typedef {{ conclusion: string, findings: string[], hero: string, headings: string[], rows: string[][], notes: string[] }} Odds */

const GAMES = [200, 2000, 20_000];
const AIMS = [10, 20, 30, 40, 50, 60, 70, 80, 90];
const USUAL_AIM = 60;
const REPLAYS_OFFERED = 3;

/** @param {Odds} odds @param {(id: string) => void} open */
function drawOdds({ conclusion, findings, hero, headings, rows, notes }, open) {
  const drawRow = (/** @type {string[]} */ [id, rule, chances]) =>
    element("tr", {}, element("td", {}, id && button({ class: "quiet small" }, () => open(id), id)), element("td", {}, element("code", {}, rule)), element("td", {}, chances));
  const head = element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading))));
  return element(
    "div",
    { class: "sheet", id: "odds", tabindex: 0, role: "region", "aria-label": say("studio.odds") },
    element("p", { class: "lead" }, conclusion),
    ...findings.map((finding) => element("p", {}, finding)),
    element("p", { class: "hint" }, hero),
    rows.length > 0 && element("table", {}, head, element("tbody", {}, ...rows.map(drawRow))),
    ...notes.map((note) => element("p", { class: "hint" }, note)),
  );
}

/** @param {Desk} desk @param {(way: Way) => void} replay */
export function weighView({ book, checker, editor, closing, openParagraph }, replay) {
  const job = jobBar(book, closing);
  const hero = element("select", { name: "hero" }, new Option(say("studio.any-hero"), ""));
  const policy = element("select", { name: "policy" }, ...["random", "best"].map((name) => new Option(say(`studio.reader-${name}`), name)));
  const runs = element("select", { name: "runs" }, ...GAMES.map((count) => new Option(say("studio.games", { count }), `${count}`, false, count === GAMES[1])));
  const aim = element("select", { name: "victory" }, ...AIMS.map((share) => new Option(say("studio.share", { share }), `${share}%`, false, share === USUAL_AIM)));
  const heroField = labelled(say("preview.hero"), hero);
  const stale = element("p", { class: "remark", hidden: true }, say("studio.figures-are-old"));
  const keep = button({ class: "quiet", hidden: true }, () => download(`${book.name}-report.html`, report), icon("download"), say("studio.keep-report"));
  const result = element("div", { class: "result" }, element("div", { class: "sheet" }, ...["playtest", "odds", "tune"].map((name) => element("p", {}, say(`studio.${name}-hint`)))));
  const frame = new Frame("report", say("studio.playtest"), ({ paragraph }) => openParagraph(String(paragraph), false), closing);
  const replays = element("div", { class: "buttons" });
  let report = "";

  /** @param {string} name @param {object} parameters @param {(result: any) => unknown} draw */
  async function weigh(name, parameters, draw) {
    const { revision } = checker;
    const found = await job.run(say(`studio.${name}-running`), `weighing.${name}`, { hero: hero.value, ...parameters });
    if (!found) return;
    stale.hidden = revision === checker.revision;
    keep.hidden = name !== "playtest";
    fill(replays);
    await draw(found);
  }

  /** @param {Way & { paragraph: string }} game */
  function replayButton(game) {
    return button({ class: "small" }, () => replay(game), icon("play"), say("studio.replay-stuck", { paragraph: game.paragraph }));
  }

  const playtest = () =>
    weigh("playtest", { runs: Number(runs.value), policy: policy.value }, ({ page, stuck }) => {
      fill(replays, ...stuck.slice(0, REPLAYS_OFFERED).map(replayButton));
      if (!frame.node.isConnected) fill(result, frame.node);
      return frame.show((report = page));
    });
  const odds = () => weigh("odds", {}, (found) => fill(result, drawOdds(found, openParagraph)));
  const tune = () => weigh("tune", { victory: aim.value }, (found) => fill(result, drawTuning(found, editor, () => (stale.hidden = true))));

  function listHeroes() {
    const heroes = checker.survey?.heroes ?? [];
    const [any, ...listed] = hero.options;
    const chosen = hero.value;
    heroField.hidden = heroes.length < 2;
    if (`${listed.map((it) => [it.value, it.text])}` !== `${heroes}`) fill(hero, any, ...heroes.map(([id, name]) => new Option(name, id, false, id === chosen)));
  }

  checker.addEventListener("news", listHeroes);
  checker.addEventListener("edit", () => (stale.hidden = !result.querySelector("iframe, #odds, #tuning")));
  const settings = element("div", { class: "settings" }, labelled(say("studio.reader"), policy), labelled(say("studio.how-many"), runs), heroField, labelled(say("studio.aim"), aim));
  const buttons = element(
    "div",
    { class: "buttons" },
    button({ class: "primary", "data-action": "playtest" }, playtest, say("studio.playtest")),
    button({ "data-action": "odds" }, odds, say("studio.odds")),
    button({ "data-action": "tune" }, tune, say("studio.tune")),
    keep,
  );
  return { node: element("div", {}, element("div", { class: "controls" }, settings, buttons, replays, job.node), stale, result), enter: listHeroes };
}

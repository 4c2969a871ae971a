// Has the service worker keep the studio for use without a network, and tells of updates.

import { notify } from "../ui/dialogs.js";
import { button, element } from "../ui/dom.js";
import { say } from "../ui/words.js";

const NUDGE_MS = 2000;

export const offlineState = element("span", { id: "offline", hidden: true }, say("library.offline"));

/** @param {Promise<unknown>} idle The first visit fetches nothing for later until then. */
export async function keepOffline(idle) {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.addEventListener("message", ({ data: isCurrent }) => {
    offlineState.hidden = false;
    if (!isCurrent) notify(say("library.update"), button({ "data-action": "update" }, () => location.reload(), say("library.reload")));
  });
  const introduce = () => workers.controller?.postMessage(import.meta.url);
  workers.addEventListener("controllerchange", introduce);
  workers.startMessages();
  introduce();
  // Firefox ends a service worker that has had no event for a minute, even in the middle of a download.
  setInterval(async () => (await workers.getRegistration())?.installing?.postMessage(null), NUDGE_MS);
  await idle;
  // It fails without a network. The next try keeps the files that had arrived.
  const register = () => workers.register("service-worker.js").catch(() => {});
  addEventListener("online", register);
  await register();
}

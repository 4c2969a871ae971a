// Keeps a whole build for use offline. Every file but the page is named after its content, so two builds cannot mix.

// Its own globals are missing from the types that the rest of the site is checked with.
const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const CACHE = `${scope} ${BUILD.id}`;
const PAGE = new URL("index.html", scope).href;

/** If the site changes meanwhile, a file fails its digest, and the build that was there before stays. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const [path, digest] of Object.entries(BUILD.files)) {
    const address = new URL(path, scope).href;
    const kept = address !== PAGE && (await caches.match(address));
    const response = kept || (await fetch(address, { integrity: `sha256-${digest}`, cache: address === PAGE ? "reload" : "default" }));
    await cache.put(address, response);
  }
  await worker.skipWaiting();
}

/** An open page may still need the files of an earlier build, so those go only when a page of this one is alone. */
async function forgetEarlierBuilds() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((/** @type {{ url: string }} */ { url }) => url.startsWith(scope)).length > 1) return;
  const earlier = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  if (worker.registration.installing || worker.registration.waiting) return;
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = [scope, PAGE].includes(origin + pathname);
  return (await (isPage ? caches.match(PAGE, { cacheName: CACHE }) : caches.match(request.url))) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => event.request.url.startsWith(scope) && event.respondWith(respond(event.request));

// A page sends the address of its script, and is told whether that is this build's. An empty message only keeps the worker alive.
worker.onmessage = (/** @type {any} */ event) => {
  if (!event.data) return;
  const isCurrent = event.data.slice(scope.length) in BUILD.files;
  event.waitUntil((isCurrent ? forgetEarlierBuilds() : Promise.resolve()).then(() => event.source.postMessage(isCurrent)));
};

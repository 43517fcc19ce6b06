// The service worker, which keeps all that the page has loaded.

declare const self: ServiceWorkerGlobalScope;

const PAGE = ["./", "page.js", "page.css", "worker.js", "task.json", "suite.bin", "licences.txt"];
// Sites of several tasks may share an origin.
const CACHE = `grader ${self.registration.scope}`;

function partIn(address: string): string | undefined {
  return /([a-z]+)-[0-9a-f]+\.part$/.exec(address)?.[1];
}

async function keep(cache: Cache, request: Request, response: Response): Promise<void> {
  const part = partIn(request.url);
  for (const old of await cache.keys()) if (part !== undefined && partIn(old.url) === part) await cache.delete(old);
  await cache.put(request, response);
}

// A part's name changes with its content. Anything else may have been exported again.
async function respond(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request.mode === "navigate" && /\/(index\.html)?$/.test(new URL(request.url).pathname) ? "./" : request);
  if (kept && partIn(request.url) !== undefined) return kept;
  try {
    const response = await fetch(request, { cache: "no-cache" });
    if (response.ok) event.waitUntil(keep(cache, request, response.clone()));
    return response.status >= 500 && kept ? kept : response;
  } catch {
    return kept ?? Response.error();
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(PAGE)).then(() => self.skipWaiting()));
});
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(self.registration.scope)) event.respondWith(respond(event));
});

export {};

// The service worker, which keeps all that the page has loaded.

declare const self: ServiceWorkerGlobalScope;

const PAGE = ["index.html", "page.js", "page.css", "worker.js", "task.json", "suite.bin", "licences.txt"];
// Sites of several tasks may share an origin.
const CACHE = `grader ${self.registration.scope}`;

function partIn(address: string): string | undefined {
  return /([a-z]+)-[0-9a-f]+\.part$/.exec(address)?.[1];
}

async function keep(cache: Cache, address: string, response: Response): Promise<void> {
  const part = partIn(address);
  for (const old of await cache.keys()) if (part !== undefined && partIn(old.url) === part) await cache.delete(old);
  await cache.put(address, response);
}

// A host may redirect index.html to its folder, and a browser shows no kept page that was redirected.
function unredirected(response: Response | undefined): Response | undefined {
  return response?.redirected ? new Response(response.body, response) : response;
}

// A part's name changes with its content. Anything else may have been exported again.
async function respond(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const cache = await caches.open(CACHE);
  const address = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const kept = unredirected(await cache.match(address));
  if (kept && partIn(request.url) !== undefined) return kept;
  try {
    const response = await fetch(request, { cache: "no-cache" });
    if (response.ok) event.waitUntil(keep(cache, address, response.clone()));
    return response.status >= 500 && kept ? kept : response;
  } catch {
    return kept ?? Response.error();
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll(PAGE))
      .then(() => self.skipWaiting()),
  );
});
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(self.registration.scope))
    event.respondWith(respond(event));
});

export {};

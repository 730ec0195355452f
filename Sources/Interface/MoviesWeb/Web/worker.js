// Lets the app open with no connection. It keeps one page, the app's own files and the list of the user's films, and
// always asks the server first. Browsers run it only on https and on localhost.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "movies " + worker.registration.scope;
const KEPT = ["offline", "app.css", "app.js", "icon.png", "films"].map((name) => new URL(name, location.href).href);
/** How long to wait for a server that neither answers nor refuses, as on a weak signal. */
const PATIENCE = 4000;
let lastFailure = 0;

/** Brings the kept copies up to date. A device that was revoked loses them. */
async function refresh() {
  const cache = await caches.open(CACHE);
  for (const address of KEPT) {
    const response = await fetch(address);
    if (response.status === 401) return void (await caches.delete(CACHE));
    if (!response.ok) return;
    const kept = await cache.match(address);
    const version = response.headers.get("ETag");
    if (!kept || !version || kept.headers.get("ETag") !== version) await cache.put(address, response);
  }
}

/**
 * The server's answer or, where it is out of reach, the kept copy of `fallback`.
 * @param {Request} request
 * @param {string} fallback
 */
async function answer(request, fallback) {
  const kept = async () => (await caches.open(CACHE)).match(fallback);
  // The offline page must not wait all over again for each of its files.
  const quick = request.mode !== "navigate" && Date.now() - lastFailure < PATIENCE ? await kept() : undefined;
  if (quick) return quick;
  const asked = fetch(request);
  // A search or a new film's page may wait for TMDB, so a slow answer counts as none only if a small file is slow too.
  const silence = new Promise((resolve) => {
    const timer = setTimeout(() => isReachable().then((is) => is || resolve(undefined)), PATIENCE / 2);
    asked.then(() => clearTimeout(timer), () => clearTimeout(timer));
  });
  /** @type {Response | undefined} */
  const response = await Promise.race([asked.catch(() => undefined), silence]);
  // A proxy answers for a server that is down, but without the app's own headers.
  const isAnswer = response !== undefined && (response.status < 500 || response.headers.has("Content-Security-Policy"));
  noteAttempt(isAnswer);
  return isAnswer ? asked : (await kept()) || asked;
}

/** @param {boolean} wasAnswered */
function noteAttempt(wasAnswered) {
  lastFailure = wasAnswered ? 0 : Date.now();
}

function isReachable() {
  const tooLate = new Promise((resolve) => setTimeout(() => resolve(false), PATIENCE / 2));
  return Promise.race([fetch("app.webmanifest").then((response) => response.ok, () => false), tooLate]);
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(refresh());
});
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(refresh().catch(() => undefined)));
worker.addEventListener("fetch", (event) => {
  const request = event.request;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") return event.respondWith(answer(request, KEPT[0]));
  if (KEPT.includes(request.url)) event.respondWith(answer(request, request.url));
});

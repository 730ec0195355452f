// Adds search as you type, drafts that survive a reload, and a queue of entries that waits out a lost connection.
// It uses nothing that plain http lacks, but for the service worker.
"use strict";

/**
 * @typedef {[id: string, title: string, year: number, director: string, halves: number, marks: string]} OwnFilm
 * @typedef {Record<string, string>} Fields
 * @typedef {{error: string, choices: {id: string, label: string}[], mayBeOwn: boolean, mayPass: boolean}} Refusal
 * @typedef {{fields: Fields, label: string, made: number, refusal?: Refusal}} Entry
 */

(function () {
  const RETRY = 5000;
  const PATIENCE = 20000;
  const PROBE_PATIENCE = 3000;
  /** A proxy may put several apps on one origin. */
  const PREFIX = "movies " + new URL("./", location.href).pathname + " ";
  /** @type {Record<string, string>} */
  const MARKS = { s: "Seen", w: "Wanted", o: "Owned", l: "Liked" };
  /** @type {Record<string, string>} */
  const PLAIN_LETTERS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss" };

  // Storage. Each entry has a key of its own, so that two tabs never write over each other.

  /** @param {string} key */
  function recall(key) {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key) || "null");
    } catch (error) {
      return null;
    }
  }

  /**
   * Returns false if the browser would not keep it. Null removes it.
   * @param {string} key
   * @param {unknown} value
   */
  function keep(key, value) {
    try {
      if (value === null) localStorage.removeItem(PREFIX + key);
      else localStorage.setItem(PREFIX + key, JSON.stringify(value));
      return true;
    } catch (error) {
      return false;
    }
  }

  /** @returns {Entry[]} */
  function entries() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + "entry "));
      return keys.map((key) => recall(key.slice(PREFIX.length))).filter(Boolean).sort((a, b) => a.made - b.made);
    } catch (error) {
      return [];
    }
  }

  // A device that is not paired keeps nothing of the collection. What it has queued is its user's own, and stays.
  if (document.getElementById("pairing")) {
    keep("films", null);
    const worker = navigator.serviceWorker && navigator.serviceWorker.controller;
    if (worker) worker.postMessage("");
  }
  if (!document.getElementById("queue")) return;

  const searchForm = /** @type {HTMLFormElement} */ (part(".top form"));
  const input = /** @type {HTMLInputElement} */ (part(".top input"));
  const offlineForm = /** @type {HTMLFormElement} */ (part("#offline-log"));
  const [ownResults, otherResults] = Array.from(part("#results").children);
  const isOfflinePage = Boolean(document.getElementById("offline"));
  let isOutOfReach = isOfflinePage;

  /** @param {string} selector */
  function part(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  }

  /**
   * Whatever it is given stays text.
   * @param {string} tag
   * @param {string} className
   * @param {...(Node | string)} children
   */
  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  /**
   * @param {string} name
   * @param {string} subject
   * @param {() => void} action
   */
  function button(name, subject, action) {
    const made = element("button", "", name);
    made.setAttribute("aria-label", `${name}: ${subject}`);
    made.addEventListener("click", action);
    return made;
  }

  /** @param {string} text */
  function say(text) {
    part("#notices").append(element("p", "notice", text));
  }

  /** @param {"page" | "results" | "offline-log"} shown */
  function show(shown) {
    for (const id of ["page", "results", "offline-log"]) part("#" + id).hidden = id !== shown;
  }

  /** The phone's own day. */
  function today() {
    return new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  }

  /** Plain http has no crypto.randomUUID. */
  function newID() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
  }

  /**
   * Returns the server's answer, or nothing if it is out of reach. Only the app sends that header, and no proxy.
   * @param {string} address
   * @param {RequestInit} [options]
   */
  async function ask(address, options, patience = PATIENCE) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), patience);
    try {
      const response = await fetch(address, Object.assign({ signal: abort.signal }, options));
      const text = await response.text();
      isOutOfReach = !response.headers.has("Content-Security-Policy");
      return isOutOfReach ? undefined : { status: response.status, text };
    } catch (error) {
      isOutOfReach = true;
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  async function isInReach() {
    return Boolean(await ask("app.webmanifest", { method: "HEAD", cache: "no-store" }, PROBE_PATIENCE));
  }

  // Forms and their drafts.

  /** @param {HTMLFormElement} form */
  function fieldsOf(form) {
    /** @type {Fields} */
    const fields = {};
    new FormData(form).forEach((value, name) => (fields[name] = String(value)));
    return fields;
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Fields} fields
   */
  function fill(form, fields) {
    for (const control of /** @type {HTMLInputElement[]} */ (Array.from(form.querySelectorAll("[name]")))) {
      const value = fields[control.name] || "";
      if (control.type === "radio" || control.type === "checkbox") control.checked = control.value === value;
      else if (control.type !== "hidden" || control.name in fields) control.value = value;
    }
  }

  /**
   * Puts back what was typed into the form and not saved. An edit's draft has the fingerprint that it was begun with,
   * so the server still notices what has changed since.
   * @param {HTMLFormElement} form
   */
  function restoreDraft(form) {
    const draft = recall("draft " + form.dataset.draft);
    if (!draft) return;
    fill(form, draft);
    const day = draft.date && draft.date !== today() ? ", for " + draft.date : "";
    const note = element("div", "notice draft", element("p", "", `This is what you had written${day}.`));
    const discard = button("Discard", "what you had written", () => {
      keep("draft " + form.dataset.draft, null);
      if (form === offlineForm) form.reset();
      else location.reload();
    });
    discard.setAttribute("type", "button");
    note.append(discard);
    form.insertBefore(note, form.children[1]);
  }

  /** @param {HTMLFormElement} form */
  function watchViewingForm(form) {
    const isNew = form.getAttribute("action") === "log";
    const saveDraft = () => keep("draft " + form.dataset.draft, fieldsOf(form));
    if (form !== offlineForm) {
      if (isNew && form.dataset.fresh) fill(form, Object.assign(fieldsOf(form), { date: today() }));
      if (form.dataset.fresh) restoreDraft(form);
      else saveDraft();
    }
    form.addEventListener("input", saveDraft);
    form.addEventListener("submit", (event) => {
      if (!isNew) return void keep("submitted", form.dataset.draft);
      const fields = fieldsOf(form);
      // An entry that is being corrected keeps its id. Any other gets a new one, since a page can be gone back to.
      if (form !== offlineForm || !fields.id) fields.id = newID();
      // Where the browser keeps nothing, the form is simply posted.
      if (!enqueue(fields, form.dataset.label || fields.film)) return;
      event.preventDefault();
      keep("draft " + form.dataset.draft, null);
      form.hidden = true;
      input.value = "";
      show("page");
      sendAll(fields.id);
    });
  }

  /**
   * Opens the form that needs no server.
   * @param {string} label
   * @param {Fields} fields
   */
  function logOffline(label, fields) {
    offlineForm.querySelectorAll(".draft").forEach((note) => note.remove());
    Object.assign(offlineForm.dataset, { label, draft: "log " + fields.film });
    fill(offlineForm, Object.assign({ id: "", local: "", liked: "", date: today() }, fields));
    if (!fields.id) restoreDraft(offlineForm);
    part("#offline-log h1").textContent = label;
    // With this in the address, a reload comes back to the form.
    history.replaceState(null, "", "log?" + new URLSearchParams({ film: fields.film }));
    show("offline-log");
    scrollTo(0, 0);
    part("#offline-log :checked").focus();
  }

  // The queue. An entry leaves it only when the server says that it is on the disk, or its user discards it.

  /**
   * @param {Fields} fields
   * @param {string} label
   */
  function enqueue(fields, label) {
    /** @type {Entry} */
    const entry = { fields, label, made: Date.now() };
    // The list of films can be fetched again, so it gives way if the storage is full.
    return keep("entry " + fields.id, entry) || (keep("films", null) && keep("entry " + fields.id, entry));
  }

  /**
   * @param {string} film An id or a title.
   * @param {string} label
   */
  function want(film, label) {
    if (!enqueue({ id: newID(), kind: "wish", film, date: today() }, label)) {
      return say("This browser keeps nothing, so that can't wait here. Try again with a connection.");
    }
    input.value = "";
    show("page");
    sendAll();
  }

  let sending = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let retry;
  let isUnpaired = false;

  /** @param {Entry} entry */
  function isWorthSending(entry) {
    const isBeingEdited = !offlineForm.hidden && fieldsOf(offlineForm).id === entry.fields.id;
    return !isBeingEdited && (!entry.refusal || entry.refusal.mayPass);
  }

  /** @param {string} [followed] The entry whose film to go to, once it is saved. */
  function sendAll(followed) {
    drawQueue();
    sending = sending.then(async () => {
      for (const { fields } of entries()) {
        // It may have been changed or discarded while the one before it was sent.
        const entry = recall("entry " + fields.id);
        if (!entry || !isWorthSending(entry)) continue;
        if (!(await send(entry, entry.fields.id === followed).catch(() => false))) break;
      }
      drawQueue();
      clearTimeout(retry);
      const isAnyWaiting = entries().some((entry) => !entry.refusal || entry.refusal.mayPass);
      if (isAnyWaiting) retry = setTimeout(() => sendAll(), RETRY);
    });
  }

  /**
   * Returns false if there is no use in trying another entry now.
   * @param {Entry} entry
   * @param {boolean} isFollowed
   */
  async function send(entry, isFollowed) {
    const key = "entry " + entry.fields.id;
    const response = await ask("queue", { method: "POST", body: new URLSearchParams(entry.fields) });
    if (!response) return false;
    isUnpaired = response.status === 401;
    if (isUnpaired) return false;
    const answer = JSON.parse(response.text);
    // The answer is about the entry as it was sent. One that has been edited since is sent again.
    if (JSON.stringify((recall(key) || entry).fields) !== JSON.stringify(entry.fields)) return true;
    if (answer.saved === entry.fields.id) {
      keep(key, null);
      if (isFollowed) location.replace(answer.next);
      else say(answer.message);
    } else if (recall(key)) {
      const refusal = Object.assign({ choices: [], mayBeOwn: false, mayPass: response.status >= 500 }, answer);
      keep(key, Object.assign(entry, { refusal }));
    }
    return true;
  }

  let drawn = "";

  function drawQueue() {
    const all = entries();
    // Drawing it again would take the focus from a button in it.
    const state = JSON.stringify([all, isUnpaired, isOutOfReach]);
    if (state === drawn) return;
    drawn = state;
    part("#queue").hidden = all.length === 0;
    part("#queue ul").replaceChildren(...all.map(drawEntry));
  }

  /** @param {Entry} entry */
  function drawEntry(entry) {
    const { fields, label, refusal } = entry;
    const resend = (/** @type {Fields} */ changes, newLabel = label) => {
      keep("entry " + fields.id, { fields: Object.assign({}, fields, changes), label: newLabel, made: entry.made });
      sendAll();
    };
    const isWish = fields.kind === "wish";
    const facts = [isWish ? "For your wishlist" : "A viewing", fields.date, fields.rating && fields.rating + " stars"];
    const waiting = isOutOfReach ? "It will be sent when your computer is in reach." : "Sending…";
    const status = isUnpaired ? "This device is not paired any more. Reload, and pair it again to send this." : waiting;
    const buttons = (refusal ? refusal.choices : []).map((choice) =>
      button(choice.label, "this is the film", () => resend({ film: choice.id, local: "" }, choice.label))
    );
    if (refusal) {
      const keepByTitle = () => resend({ film: label, local: "yes" });
      if (refusal.mayBeOwn) buttons.push(button("Keep it by its title", label, keepByTitle));
      const rename = () => {
        const film = prompt("Which film is it? Give its title, and its year in brackets.", label);
        if (film) resend({ film, local: "" }, film);
      };
      buttons.push(button("Another title", label, rename), button("Try again", label, () => resend({})));
    }
    if (!isWish) buttons.push(button("Edit", label, () => logOffline(label, fields)));
    const discard = () => {
      if (confirm(`Discard this entry for ${label}?`)) keep("entry " + fields.id, null);
      drawQueue();
    };
    buttons.push(button("Discard", label, discard));
    return element(
      "li",
      "",
      element("b", "", label),
      element("p", "facts", facts.filter(Boolean).join(" · ")),
      element("p", "text", fields.note || ""),
      refusal ? element("p", "refusal", refusal.error) : element("p", "facts", status),
      element("div", "buttons", ...buttons)
    );
  }

  // Searching.

  /** @type {Promise<{film: OwnFilm, title: string, words: string}[]> | undefined} */
  let ownFilms;

  /**
   * Words with no case, accents or punctuation, each after one space.
   * @param {string} text
   */
  function fold(text) {
    const letters = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "");
    const plain = letters.replace(/[æœøłđðþıß]/g, (letter) => PLAIN_LETTERS[letter]);
    return (" " + plain).replace(/[^\p{L}\p{N}]+/gu, " ").trimEnd();
  }

  /** The service worker keeps the list where there is one. On plain http, the page does. */
  async function fetchFilms() {
    /** @type {OwnFilm[] | null} */
    const films = await fetch("films").then((response) => (response.ok ? response.json() : null)).catch(() => null);
    if (films && !navigator.serviceWorker) keep("films", films);
    return films;
  }

  function loadFilms() {
    const kept = recall("films");
    /** @type {Promise<OwnFilm[] | null>} */
    const films = kept ? Promise.resolve(kept) : fetchFilms();
    ownFilms =
      ownFilms ||
      films.then((all) =>
        (all || []).map((film) => ({ film, title: fold(film[1]), words: fold(`${film[1]} ${film[2]} ${film[3]}`) }))
      );
    return ownFilms;
  }

  /** @param {OwnFilm} film */
  function labelOf(film) {
    return film[1] + (film[2] ? ` (${film[2]})` : "");
  }

  /**
   * @param {string} film An id or a title.
   * @param {string} label
   * @param {string} facts
   * @param {string} marks
   */
  function offlineRow(film, label, facts, marks) {
    const badges = Array.from(marks, (mark) => element("span", "badge", MARKS[mark]));
    const actions = [button("Log", label, () => logOffline(label, { film }))];
    if (!marks.includes("w")) actions.push(button("Want", label, () => want(film, label)));
    const about = element("div", "", element("bdi", "name", label), element("p", "facts", facts), ...badges);
    return element("li", "", element("span", "poster"), about, element("div", "actions", ...actions));
  }

  /** @param {OwnFilm} film */
  function filmRow(film) {
    const stars = "★".repeat(film[4] >> 1) + (film[4] % 2 ? "½" : "");
    return offlineRow(film[0], labelOf(film), [film[3], stars].filter(Boolean).join(" · "), film[5]);
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} rows
   */
  function section(title, rows) {
    return rows.length ? element("section", "", element("h2", "", title), element("ol", "rows", ...rows)) : "";
  }

  /** @param {string} typed */
  async function searchOffline(typed) {
    const films = await (ownFilms || loadFilms());
    if (typed !== input.value.trim()) return;
    const query = fold(typed);
    const words = query.split(/(?= )/);
    const rank = (/** @type {string} */ title) => (title === query ? 0 : title.startsWith(query) ? 1 : 2);
    const found = films.filter((film) => query && words.every((word) => film.words.includes(word)));
    const best = found.sort((a, b) => rank(a.title) - rank(b.title)).slice(0, 20);
    ownResults.replaceChildren(section("Your films", best.map((each) => filmRow(each.film))));
    otherResults.replaceChildren(section("Another film", [offlineRow(typed, typed, "It is looked up later.", "")]));
  }

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  /**
   * The server has escaped what it sends, as it does for whole pages.
   * @param {string} typed
   * @param {"own" | "tmdb"} which
   */
  async function searchServer(typed, which) {
    const query = new URLSearchParams(Object.assign(fieldsOf(searchForm), { part: which }));
    const response = await ask("search?" + query);
    if (typed !== input.value.trim()) return;
    if (!response) return searchOffline(typed);
    if (response.status === 401) return location.reload();
    (which === "own" ? ownResults : otherResults).innerHTML = response.status === 200 ? response.text : "";
    if (which === "own") pause = setTimeout(() => searchServer(typed, "tmdb"), 250);
  }

  function search() {
    const typed = input.value.trim();
    clearTimeout(pause);
    show(typed ? "results" : "page");
    if (!typed) return;
    if (isOutOfReach) searchOffline(typed);
    else otherResults.replaceChildren();
    searchServer(typed, "own");
  }

  /** The offline page stands in for whichever page was asked for. */
  async function openAskedFilm() {
    const query = new URLSearchParams(location.search);
    const id = query.get("film") || query.get("id") || "";
    const known = (await loadFilms()).find((each) => each.film[0].split("/")[0] === id.split("/")[0]);
    if (query.has("film")) {
      const [label, film] = known ? [labelOf(known.film), known.film[0]] : [id, id];
      logOffline(label, { film, local: query.get("local") || "" });
    } else if (known) {
      part("#page").append(section("The film", [filmRow(known.film)]));
    } else if (query.has("q")) {
      input.value = query.get("q") || "";
      search();
    } else {
      const wanted = (await loadFilms()).filter((each) => each.film[5].includes("w")).slice(0, 30);
      part("#page").append(section("From your wishlist", wanted.map((each) => filmRow(each.film))));
    }
  }

  // Wiring.

  if (new URLSearchParams(location.search).has("done")) keep("draft " + recall("submitted"), null);
  keep("submitted", null);
  document.querySelectorAll("form.viewing").forEach((form) => watchViewingForm(/** @type {HTMLFormElement} */ (form)));
  offlineForm.addEventListener("reset", () => show("page"));
  input.addEventListener("input", search);
  searchForm.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
    input.blur();
  });
  if (location.pathname.endsWith("/search") && !input.value) input.focus();

  // With no service worker, a page that fails to load would take the app with it. So the server is asked first.
  document.addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || link.origin !== location.origin || link.hash || event.ctrlKey || event.metaKey) return;
    const hasWorker = navigator.serviceWorker && navigator.serviceWorker.controller;
    if (hasWorker && !(link.dataset.film && isOutOfReach)) return;
    event.preventDefault();
    if (!hasWorker && (await isInReach())) location.assign(link.href);
    else if (link.dataset.film) logOffline(link.dataset.label || "", { film: link.dataset.film });
    else say("Your computer is out of reach. You can still search above, to log or want a film.");
  });

  /** The forms that are being submitted again, now that the server has answered. */
  const clearedForms = new Set();
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || clearedForms.delete(form)) return;
    event.preventDefault();
    const fields = fieldsOf(form);
    if (await isInReach()) {
      clearedForms.add(form);
      form.requestSubmit(event.submitter);
    } else if (form.getAttribute("action") === "add" && fields.list === "wishlist") {
      want(fields.film, form.dataset.label || "");
    } else {
      say("That needs your computer, which is out of reach. What you typed is still here.");
    }
  });
  addEventListener("online", () => sendAll());
  addEventListener("storage", drawQueue);
  addEventListener("pageshow", () => sendAll());
  document.addEventListener("visibilitychange", () => document.hidden || sendAll());

  if (isOfflinePage) {
    openAskedFilm();
  } else if (navigator.serviceWorker) {
    navigator.serviceWorker.register("worker.js").then((registration) => {
      if (registration.active) registration.active.postMessage("");
    });
  } else {
    setTimeout(fetchFilms, 500);
  }
})();

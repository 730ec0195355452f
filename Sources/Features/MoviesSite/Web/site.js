// Search, filters, and the wishlist's sorting and picking. Every page is whole without this. The films' data is a
// script too, since a page that was opened from a file may not fetch, and it is loaded only once it is needed.
"use strict";

/**
 * @typedef {[page: string, title: string, year: number, poster: string, director: string, stars: number,
 *   marks: string, remark: string, originalTitle: string, minutes?: number, score?: number]} Row
 * @typedef {{name: string, films: number[], added?: number[]}} List
 * @typedef {{films: Row[], lists: Record<string, List>}} Data
 * @typedef {{row: Row, title: string, words: string, joined: string}} Film
 */

(function () {
  const BATCH = 20;
  /** @type {Record<string, string>} */
  const PLAIN_LETTERS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss", "&": " and " };
  /** A film's marks are the first letters of the filters that it passes. */
  const BADGES = { seen: "Seen", liked: "♥ Liked", wishlist: "On the wishlist" };
  /**
   * Each gives a film's key for one order of the wishlist. The lowest comes first, and what is unknown comes last.
   * @type {Record<string, (row: Row, index: number) => number>}
   */
  const SORT_KEYS = {
    title: (_, index) => index,
    year: (row) => -row[2],
    length: (row) => row[9] || Number.MAX_SAFE_INTEGER,
    score: (row) => -(row[10] || 0),
  };

  const root = document.body.dataset.root || "";
  const listName = document.body.dataset.list || "";
  const input = /** @type {HTMLInputElement} */ (part(".top input"));
  const filters = Array.from(part(".filters").querySelectorAll("button"));
  const heading = part("#results h1");
  const rows = part("#results ol");
  const more = part("#results button");
  // Only the wishlist's pages have these two.
  const sorter = /** @type {HTMLSelectElement | null} */ (document.querySelector(".tools select"));
  const picker = document.querySelector(".tools button");

  /** @type {{films: Film[], lists: Data["lists"]} | undefined} */
  let loaded;
  let isLoading = false;
  /** @type {Film[]} */
  let found = [];
  /** Whether a film is to be drawn at random as soon as the data is there. */
  let wantsPick = false;
  /** The page of the film that was drawn, which is then the only result. */
  let picked = "";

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
   * Words with no case, accents or punctuation, each after one space.
   * @param {string} text
   */
  function fold(text) {
    if (/^[a-z0-9]+( [a-z0-9]+)*$/i.test(text)) return " " + text.toLowerCase();
    const letters = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]|['’`]/g, "");
    const plain = letters.replace(/[æœøłđðþıß&]/g, (letter) => PLAIN_LETTERS[letter]);
    return (" " + plain + " ").replace(/[\s!-/:-@[-`{-\u00bf\u2000-\u206f\u3000-\u3003]+/g, " ").trimEnd();
  }

  /** @param {Row} row */
  function filmOf(row) {
    const [, name, year, , director, , , , originalTitle] = row;
    const title = fold(name);
    const titles = originalTitle ? title + fold(originalTitle) : title;
    return { row, title, words: titles + fold(director) + (year ? ` ${year}` : ""), joined: titles.replace(/ /g, "") };
  }

  function load() {
    if (isLoading) return;
    isLoading = true;
    const script = document.createElement("script");
    script.src = root + "search.js";
    script.onload = () => {
      const data = /** @type {Data} */ (Reflect.get(window, "searchData"));
      loaded = { films: data.films.map(filmOf), lists: data.lists };
      show();
    };
    script.onerror = () => {
      isLoading = false;
      heading.textContent = "The file search.js could not be loaded. Open this page from the site's own folder.";
    };
    document.head.append(script);
  }

  /**
   * Whole titles come first, then those that start so, then other matches in titles, then the rest.
   * @param {Film[]} films
   * @param {string} query
   */
  function search(films, query) {
    const words = query.split(/(?= )/);
    const hasWords = (/** @type {string} */ text) => words.every((word) => text.includes(word));
    const joined = query.replace(/ /g, "");
    // A title may be typed without its spaces, and some scripts have none.
    const mayBeInside = joined.length > 4 || /[\u0e00-\uffff]/.test(joined);
    /** @type {Film[][]} */
    const ranks = [[], [], [], []];
    for (const film of films) {
      if (!hasWords(film.words)) {
        if (mayBeInside && film.joined.includes(joined)) ranks[3].push(film);
        continue;
      }
      const title = film.title.startsWith(query) ? film.title : film.title.replace(/^ (the|an?) /, " ");
      if (title.startsWith(query)) ranks[title === query ? 0 : 1].push(film);
      else ranks[hasWords(film.title) ? 2 : 3].push(film);
    }
    return ranks.flat();
  }

  /**
   * The whole list, whichever part of it the page has. The data has all films by title.
   * @param {List} list
   * @param {Film[]} all
   * @param {string} order
   */
  function sorted(list, all, order) {
    const indices = (order === "added" && list.added) || list.films.slice();
    const key = SORT_KEYS[order];
    if (key) indices.sort((one, other) => key(all[one].row, one) - key(all[other].row, other));
    return indices.map((index) => all[index]);
  }

  /**
   * Returns the page of one of the films, and not the same one twice running.
   * @param {Film[]} films
   */
  function pickAmong(films) {
    const pages = films.map((film) => film.row[0]).filter((page) => page !== picked || films.length === 1);
    return pages[Math.floor(Math.random() * pages.length)] || "";
  }

  /** @param {number} minutes */
  function runningTime(minutes) {
    return minutes < 60 ? `${minutes}m` : `${Math.floor(minutes / 60)}h\u00a0${String(minutes % 60).padStart(2, "0")}m`;
  }

  /** @param {Film} film */
  function draw(film) {
    const [page, title, year, posterName, director, stars, marks, remark, , minutes, score] = film.row;
    const poster = element(posterName ? "img" : "span", "poster");
    if (posterName) Object.assign(poster, { alt: "", loading: "lazy", src: `${root}posters/${posterName}` });
    else poster.style.setProperty("--hue", String((Number(page.replace(/\D/g, "")) * 47) % 360));

    const link = element("a", "name", element("bdi", "", title));
    link.setAttribute("href", `${root}film/${page}.html`);
    const rating = element("span", "stars", "★".repeat(Math.floor(stars)) + (stars % 1 ? "½ " : " "));
    rating.setAttribute("role", "img");
    rating.setAttribute("aria-label", `${stars} stars`);
    const badges = Object.entries(BADGES).filter(([name]) => marks.includes(name[0])).map(([, words]) => words);
    const labels = badges.concat(remark.split("\n").filter(Boolean)).map((text) => element("bdi", "badge", text));
    const words = [year, director, minutes && runningTime(minutes), score && `TMDB\u00a0${score.toFixed(1)}`];
    const facts = element("p", "facts", words.filter(Boolean).join(" · "));
    return element("li", "", poster, element("div", "", link, facts, element("p", "", stars ? rating : "", ...labels)));
  }

  function drawMore() {
    rows.append(...found.slice(rows.children.length, rows.children.length + BATCH).map(draw));
    more.hidden = rows.children.length >= found.length;
  }

  function pressed() {
    return filters.filter((filter) => filter.getAttribute("aria-pressed") === "true").map((filter) => filter.value);
  }

  /** Words search all films. Without them, the filters, the order and the pick are about the list on the page. */
  function show() {
    const typed = input.value.trim();
    const wanted = pressed();
    const order = sorter ? sorter.value : "";
    const isSearching = typed !== "" || wanted.length > 0 || order !== "" || wantsPick || picked !== "";
    if (sorter) part(".tools").hidden = typed !== "";
    part("#results").hidden = !isSearching;
    part("#page").hidden = isSearching;
    part(".filters").hidden = !isSearching && !listName;
    if (!isSearching) return;
    if (!loaded) return load();

    const all = loaded.films;
    const list = typed ? undefined : loaded.lists[listName];
    const films = (list ? sorted(list, all, order) : all).filter((film) =>
      wanted.every((name) => film.row[6].includes(name[0]))
    );
    const query = fold(typed);
    found = query ? search(films, query) : films.filter((film) => film.row[1].includes(typed));
    const count = found.length > 1 ? `${found.length.toLocaleString("en")} films` : found.length ? "1 film" : "No film";
    heading.textContent = list ? `${count} in ${list.name}` : count;
    if (wantsPick) {
      picked = pickAmong(found);
      wantsPick = false;
      remember();
    }
    const pick = found.find((film) => film.row[0] === picked);
    if (pick) {
      found = [pick];
      heading.textContent = `Picked from ${count}`;
    }
    rows.replaceChildren();
    drawMore();
  }

  /** The search is kept in the page's history, so that going back from a film finds it as it was. */
  function remember() {
    try {
      history.replaceState({ typed: input.value, wanted: pressed(), order: sorter ? sorter.value : "", picked }, "");
    } catch (error) {
      // Safari allows only so many in half a minute.
    }
  }

  function change() {
    picked = "";
    show();
    scrollTo(0, 0);
    remember();
  }

  if (sorter && picker) {
    sorter.value = (history.state && history.state.order) || "";
    picked = (history.state && history.state.picked) || "";
    sorter.addEventListener("change", change);
    picker.addEventListener("click", () => {
      wantsPick = true;
      show();
    });
  }
  for (const filter of filters) {
    const isPressed = Boolean(history.state) && history.state.wanted.includes(filter.value);
    filter.setAttribute("aria-pressed", String(isPressed));
    filter.addEventListener("click", () => {
      filter.setAttribute("aria-pressed", String(!pressed().includes(filter.value)));
      change();
    });
  }
  input.value = history.state ? history.state.typed : "";
  input.addEventListener("focus", load);
  input.addEventListener("input", change);
  part(".top form").addEventListener("submit", (event) => {
    event.preventDefault();
    const first = rows.querySelector("a");
    if (first) first.focus();
  });
  more.addEventListener("click", () => {
    const next = rows.children.length;
    drawMore();
    rows.querySelectorAll("a")[next].focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement === input) return;
    event.preventDefault();
    input.focus();
  });
  part(".top").hidden = false;
  show();
})();

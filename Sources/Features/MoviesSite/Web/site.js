// Search and filters. Every page is whole without this. The films' data is a script too, since a page that was opened
// from a file may not fetch, and it is loaded only once someone is about to search.
"use strict";

/**
 * @typedef {[page: string, title: string, year: number, poster: string, director: string, stars: number,
 *   marks: string, remark: string, originalTitle: string]} Row
 * @typedef {{films: Row[], lists: Record<string, {name: string, films: number[]}>}} Data
 * @typedef {{row: Row, title: string, words: string, joined: string}} Film
 */

(function () {
  const BATCH = 20;
  /** @type {Record<string, string>} */
  const PLAIN_LETTERS = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss", "&": " and " };
  /** A film's marks are the first letters of the filters that it passes. */
  const BADGES = { seen: "Seen", liked: "♥ Liked", wishlist: "On the wishlist" };

  const root = document.body.dataset.root || "";
  const listName = document.body.dataset.list || "";
  const input = /** @type {HTMLInputElement} */ (part(".top input"));
  const filters = Array.from(part(".filters").querySelectorAll("button"));
  const heading = part("#results h1");
  const rows = part("#results ol");
  const more = part("#results button");

  /** @type {{films: Film[], lists: Data["lists"]} | undefined} */
  let loaded;
  let isLoading = false;
  /** @type {Film[]} */
  let found = [];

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

  /** @param {Film} film */
  function draw(film) {
    const [page, title, year, posterName, director, stars, marks, remark] = film.row;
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
    const facts = element("p", "facts", [year, director].filter(Boolean).join(" · "));
    return element("li", "", poster, element("div", "", link, facts, element("p", "", stars ? rating : "", ...labels)));
  }

  function drawMore() {
    rows.append(...found.slice(rows.children.length, rows.children.length + BATCH).map(draw));
    more.hidden = rows.children.length >= found.length;
  }

  function pressed() {
    return filters.filter((filter) => filter.getAttribute("aria-pressed") === "true").map((filter) => filter.value);
  }

  /** Words search all films. Filters alone narrow the list that the page is about. */
  function show() {
    const typed = input.value.trim();
    const wanted = pressed();
    const isSearching = typed !== "" || wanted.length > 0;
    part("#results").hidden = !isSearching;
    part("#page").hidden = isSearching;
    part(".filters").hidden = !isSearching && !listName;
    if (!isSearching) return;
    if (!loaded) return load();

    const all = loaded.films;
    const list = typed ? undefined : loaded.lists[listName];
    const films = (list ? list.films.map((index) => all[index]) : all).filter((film) =>
      wanted.every((name) => film.row[6].includes(name[0]))
    );
    const query = fold(typed);
    found = query ? search(films, query) : films.filter((film) => film.row[1].includes(typed));
    const count = found.length > 1 ? `${found.length.toLocaleString("en")} films` : found.length ? "1 film" : "No film";
    heading.textContent = list ? `${count} in ${list.name}` : count;
    rows.replaceChildren();
    drawMore();
  }

  /** The search is kept in the page's history, so that going back from a film finds it as it was. */
  function change() {
    show();
    scrollTo(0, 0);
    try {
      history.replaceState({ typed: input.value, wanted: pressed() }, "");
    } catch (error) {
      // Safari allows only so many in half a minute.
    }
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

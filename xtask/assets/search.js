// Filters the reference page as the reader types, and keeps the filters in the URL.
// The page is its own index: `.name` marks keys, and `.text` marks prose.

// It fills the side index, so it goes before the listeners of site.js.
addEventListener("DOMContentLoaded", setUpResults, { capture: true });

function setUpResults() {
  const box = elementOf('input[type="search"]', HTMLInputElement);
  const filters = elementOf(".filters", HTMLFormElement);
  const version = elementOf(".filters select", HTMLSelectElement);
  const status = elementOf(".filters p", HTMLElement);
  const printed = elementOf(".printed", HTMLElement);
  const rules = elementOf(".named", HTMLElement);
  const empty = elementOf(".empty", HTMLElement);
  const results = elementOf(".best", HTMLElement);
  const roles = [...filters.querySelectorAll("input")];
  const ignored = tokens(filters.dataset.ignored ?? "");

  const articles = [...document.querySelectorAll("article")].map((element) => {
    // Marks where the entry belongs while it stands among the results.
    const home = new Text();
    element.before(home);
    return { element, home, section: home.parentElement, item: addLinks(element) };
  });
  /** @type {Entry[] | undefined} */
  let ownEntries;
  /** @type {Entry[] | undefined} With the labels of every language, which load when first needed. */
  let allEntries;
  /** @type {string[]} They come with those labels. */
  let ruleNames = [];
  const allLabels = Object.assign(document.createElement("script"), { src: "../assets/words.js" });

  box.addEventListener("input", update);
  filters.addEventListener("change", update);
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    (document.querySelector("article:not([hidden])") ?? rules).querySelector("a")?.focus();
  });
  elementOf(".empty button", HTMLElement).addEventListener("click", () => {
    box.value = "";
    filters.reset();
    update();
    box.focus();
  });
  addEventListener("labels", (event) => {
    filters.ariaBusy = "false";
    /** @type {{ labels: Record<string, string[][]>, rules: string[] }} */
    const { labels, rules } = event instanceof CustomEvent && event.detail;
    ruleNames = rules;
    allEntries = readEntries();
    for (const entry of allEntries) labels[entry.key]?.forEach((it) => entry.addLabels(...it));
    restore();
  });
  addEventListener("popstate", restore);
  restore();

  /**
   * Adds the links that only repeat what the page says, which would make it heavier to send: the
   * heading's own, those to the options whose rules name this one, and the one in the side index.
   * @param {HTMLElement} element
   */
  function addLinks(element) {
    const { id } = element;
    element.querySelector("h3")?.replaceChildren(link(`#${id}`, id));
    const dependents = document.querySelectorAll(`article:has(.rules [href="#${id}"])`);
    if (dependents.length > 0) {
      const folded = document.createElement("details");
      folded.className = "named";
      add(folded, "summary").append(fill(filters.dataset.dependents, { count: dependents.length }));
      for (const other of dependents) folded.append(link(`#${other.id}`, other.id), " ");
      element.insertBefore(folded, element.querySelector(".lines"));
    }
    const group = elementOf(`.index li:has(> [href="#${element.parentElement?.id}"])`, HTMLElement);
    const item = add(group.querySelector("ul") ?? add(group, "ul"), "li");
    item.append(link(`#${id}`, id));
    return item;
  }

  function readEntries() {
    return articles.map(({ element }) => {
      /** @param {string} selector */
      const texts = (selector) => [...element.querySelectorAll(selector)].map((it) => it.textContent);
      const names = [...element.querySelectorAll(".rules .badge")].map((it) => `${it.getAttribute("href")}`.split("#")[1]);
      const entry = new Entry(texts(".name"));
      entry.addLabels(texts(".title")[0], element.dataset.words, element.dataset.topics);
      entry.addContents(texts(".values dt code").filter((it) => !/^(true|false)$/.test(it)), names, texts(".text"));
      return entry;
    });
  }

  /** Takes the filters from the URL, and shows the place that it links to in spite of them. */
  function restore() {
    const query = new URLSearchParams(location.search);
    if (withoutValues(box.value) !== query.get("q")) box.value = query.get("q") ?? "";
    for (const role of roles) role.checked = role.value === query.get("role");
    roles[0].checked = !roles.slice(1).some((role) => role.checked);
    version.value = query.get("vvr") ?? "";
    version.selectedIndex = Math.max(version.selectedIndex, 0);
    const target = document.getElementById(location.hash.slice(1));
    apply(target);
    if (!target || !queryOfFilters()) return;
    // During a search, a section's entries stand among the results.
    const first = [...results.children].find((it) => articles.some(({ element, section }) => element === it && section === target));
    (first ?? target).scrollIntoView();
  }

  function update() {
    apply(null);
    if (filters.getBoundingClientRect().top < 60) filters.scrollIntoView();
    const query = queryOfFilters();
    history.replaceState(null, "", location.pathname + (query && `?${query}`));
  }

  function queryOfFilters() {
    const state = Object.entries({ q: withoutValues(box.value), role: chosenRole()?.value ?? "", vvr: version.value });
    return String(new URLSearchParams(state.filter(([, value]) => value)));
  }

  function chosenRole() {
    return roles.find((role) => role.checked && role.value);
  }

  /** @param {string} query */
  function search(query) {
    ownEntries ??= readEntries();
    const keys = pastedKeys(query);
    if (keys.length > 0) return { found: findPasted(ownEntries, keys), terms: [], names: [] };
    query = query.slice(0, 200);
    const names = rulesNamed(ruleNames, query);
    const own = rank(ownEntries, query, ignored);
    if (!own.isWhole || /^\w+-[\w-]+$/.test(query)) document.head.append(allLabels);
    filters.ariaBusy = `${allLabels.isConnected && !allEntries}`;
    return { ...(own.isWhole || names.length > 0 ? own : rank(allEntries ?? ownEntries, query, ignored)), names };
  }

  /** @param {Element | null} target */
  function apply(target) {
    const query = box.value.trim();
    const { found, terms, names } = query ? search(query) : { found: [], terms: [], names: [] };
    const keys = found.map((entry) => entry.key);
    const role = chosenRole();
    for (const { element, home, section, item } of articles) {
      const isForRole = !role || (section?.id !== "_catalogs" && (element.dataset.role ?? role.value).includes(role.value));
      // Whoever searches for a removed key is told that it is gone, whatever the filters.
      const isWanted = query ? keys.includes(element.id) : !(element.matches(".retired") && (role || version.value));
      element.hidden = item.hidden = !(isWanted && isForRole && !isAbsent(element)) && !element.contains(target);
      if (element.parentNode === results) home.after(element);
    }
    const shown = articles.filter(({ element }) => !element.hidden);
    const elements = shown.map(({ element }) => element);
    results.append(...keys.flatMap((key) => elements.filter(({ id }) => id === key)));
    for (const section of document.querySelectorAll("section")) {
      section.hidden = !section.querySelector("article:not([hidden])");
    }
    for (const group of document.querySelectorAll(".index > ul > li")) {
      group.toggleAttribute("hidden", !group.querySelector("li:not([hidden])"));
    }
    markAbsent();
    highlight(elements, terms);

    rules.querySelector("span")?.replaceChildren(...names.flatMap((name) => [" ", link(`rules.html#${name}`, name)]));
    rules.hidden = names.length === 0;
    empty.hidden = shown.length + names.length > 0;
    document.body.classList.toggle("searching", query !== "");
    status.textContent = fill(status.dataset.pattern, { shown: shown.length, total: articles.length });
    const chosen = [withoutValues(query), role?.parentElement?.textContent, version.value && `VVR ${version.value}`].filter(Boolean);
    printed.textContent = chosen.length > 0 ? fill(printed.dataset.pattern, { filters: chosen.join(" · "), count: status.textContent }) : "";
  }

  /** Hides the values that the chosen version lacks, with the advice about them, and marks other mentions. */
  function markAbsent() {
    const absent = new Map();
    for (const element of document.querySelectorAll("[data-vvr], [data-until]")) {
      if (!(element instanceof HTMLElement)) continue;
      if (isAbsent(element)) absent.set(element.id || element.querySelector("code")?.textContent, element);
      if (!element.id) element.hidden = isAbsent(element);
    }
    for (const part of document.querySelectorAll(".text > p, .rules li")) {
      let isAdvice = false;
      for (const code of part.querySelectorAll("code")) {
        const element = absent.get(code.textContent);
        code.title = element?.dataset.vvr ? `VVR ${element.dataset.vvr}+` : "";
        isAdvice ||= Boolean(element?.hidden && !element.id);
      }
      if (!part.matches("li")) part.toggleAttribute("hidden", isAdvice);
    }
  }

  /**
   * @param {string} href
   * @param {string} text
   */
  function link(href, text) {
    return Object.assign(document.createElement("a"), { href, text });
  }

  /** @param {HTMLElement} element */
  function isAbsent({ dataset: { vvr = "0", until = "1000" } }) {
    /** @param {string} first */
    const isBefore = (first) => version.value.localeCompare(first, "en", { numeric: true }) < 0;
    return version.value !== "" && (isBefore(vvr) || !isBefore(until));
  }

  /**
   * @param {HTMLElement[]} elements
   * @param {string[]} terms
   */
  function highlight(elements, terms) {
    if (!("highlights" in CSS)) return;
    const found = new Highlight();
    // A lone letter is everywhere, but a lone CJK character is a word.
    const telling = terms.filter((term) => !/^[!-~]$/.test(term));
    for (const element of telling.length > 0 ? elements : []) {
      for (const part of element.querySelectorAll(".name, .title, .values dt, .text")) {
        const nodes = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
        while (nodes.nextNode()) {
          for (const range of rangesIn(nodes.currentNode, telling)) found.add(range);
        }
      }
    }
    CSS.highlights.set("found", found);
  }

  /**
   * @param {Node} node
   * @param {string[]} terms
   */
  function* rangesIn(node, terms) {
    const text = fold(node.textContent ?? "");
    // Offsets carry over only where folding has kept the length.
    if (text.length !== node.textContent?.length) return;
    for (const term of terms) {
      for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
        const [startOffset, endOffset] = [at, at + term.length];
        yield new StaticRange({ startContainer: node, startOffset, endContainer: node, endOffset });
      }
    }
  }
}

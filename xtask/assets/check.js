// Sends the job to the checker in its worker, and shows the answer. The job goes nowhere else.

/**
 * The answer of crates/hologres-web, whose offsets count UTF-16 units.
 * @typedef {Mark & { rule: string, label: string, line: number, column: number, message: string, help?: string, fix: Edit[] }} Finding
 * @typedef {{ heading: string, sentences: string[], rows: string[][] }} Table
 * @typedef {{ status: string[], findings: Finding[], notes: Finding[], tables: Table[], migrated?: string }} Answer
 */

/** More findings than this are marked in the text, but not listed. */
const MOST_LISTED = 100;
const PAUSE_MS = 120;

(() => {
  const checker = elementOf(".checker", HTMLElement);
  const output = elementOf(".output", HTMLElement);
  const status = elementOf(".output > p", HTMLElement);
  const list = elementOf(".findings", HTMLElement);
  const tables = elementOf(".tables", HTMLElement);
  const migrated = elementOf(".migrated textarea", HTMLTextAreaElement);
  const schema = elementOf("[name=schema]", HTMLTextAreaElement);
  const catalogs = elementOf("[name=catalogs]", HTMLInputElement);
  const force = elementOf("[name=force]", HTMLInputElement);
  const vvr = elementOf("[name=vvr]", HTMLSelectElement);
  const hologres = elementOf("[name=hologres]", HTMLSelectElement);
  const words = checker.dataset;
  const editor = new Editor();

  /** @type {Worker | undefined} */
  let worker;
  let timer = 0;
  let isAsking = false;
  /** Whether the input has changed since the last question. */
  let isStale = false;
  /** @type {Finding[]} */
  let listed = [];

  checker.addEventListener("input", changed);
  document.addEventListener("selectionchange", () => {
    const at = editor.area.selectionStart;
    listed.forEach(({ start, end }, position) => list.children[position].classList.toggle("here", start <= at && at <= end));
  });
  addEventListener("hashchange", openExample);
  ask();
  openExample();

  function changed() {
    isStale = true;
    output.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE_MS);
  }

  /** Asks one question at a time, so that typing builds up no queue. */
  function ask() {
    if (isAsking) return;
    [isAsking, isStale] = [true, false];
    try {
      worker ??= Object.assign(new Worker("../assets/worker.js"), { onmessage: answered, onerror: () => answered({}) });
      worker.postMessage({
        language: document.documentElement.lang,
        fields: [view(), editor.area.value, schema.value, vvr.value, hologres.value, catalogs.value, force.checked],
      });
    } catch {
      // A page from the file system may start no worker.
      answered({});
    }
  }

  /** @param {{ data?: Answer }} event */
  function answered({ data }) {
    isAsking = false;
    if (!data) {
      worker?.terminate();
      worker = undefined;
    }
    if (isStale) return ask();
    const nothing = { findings: [], notes: [], tables: [] };
    if (!data) show({ ...nothing, status: [`${words.failed}`] });
    else show(editor.area.textLength > 0 ? data : { ...nothing, status: [`${words.empty}`] });
    output.ariaBusy = "false";
  }

  function view() {
    return elementOf("[name=view]:checked", HTMLInputElement).value;
  }

  /** @param {Answer} answer */
  function show(answer) {
    editor.mark(answer.findings);
    const all = view() === "findings" ? answer.findings : answer.notes;
    listed = all.slice(0, MOST_LISTED);
    list.replaceChildren();
    listed.forEach(addFinding);
    tables.replaceChildren();
    for (const { heading, sentences, rows } of answer.tables.slice(0, MOST_LISTED)) {
      write(add(tables, "h2"), heading);
      const items = add(tables, "ul");
      for (const sentence of sentences) write(add(items, "li"), sentence);
      for (const [key, value, origin] of rows) {
        const row = add(tables, "p");
        add(row, "code").append(`${key} = ${value}`);
        write(add(row, "small"), origin);
      }
    }
    const unlisted = Math.max(all.length, answer.tables.length) - MOST_LISTED;
    status.replaceChildren();
    for (const line of [...answer.status, ...(unlisted > 0 ? [fill(words.more, { count: unlisted })] : [])]) {
      write(add(status, "span"), line);
    }
    migrated.value = answer.migrated ?? "";
    elementOf(".migrated", HTMLElement).hidden = migrated.value === "";
    elementOf(".force", HTMLElement).hidden = view() !== "migration";
  }

  /** @param {Finding} finding */
  function addFinding(finding) {
    const { rule, severity, label, line, column, message, help, fix } = finding;
    const item = add(list, "li");
    const header = add(item, "header");
    Object.assign(add(header, "span"), { className: `badge ${severity}`, textContent: label });
    Object.assign(add(header, "button"), { textContent: `${line}:${column}`, onclick: () => editor.reveal(finding) });
    // Another tab keeps the job, which nothing stores.
    if (rule) Object.assign(add(header, "a"), { href: `rules.html#${rule}`, target: "_blank", text: rule });
    for (const text of help ? [message, help] : [message]) write(add(item, "p"), text);
    if (fix.length === 0) return;
    // The offsets of a fix hold only for the text that was checked.
    const button = Object.assign(add(item, "button"), { className: "fix", onclick: () => output.ariaBusy === "true" || editor.apply(fix) });
    const text = fix.map((edit) => edit.text.trim()).join(" … ");
    const isShort = fix.length === 1 && !text.includes("\n");
    write(button, `${isShort ? (text ? fill(words.fix, { text: `\`${text}\`` }) : words.remove) : words.apply}`);
  }

  /**
   * Appends a message, with what stands in backticks as code.
   * @param {Element} element
   * @param {string} text
   */
  function write(element, text) {
    text.split("`").forEach((part, position) => (position % 2 ? add(element, "code") : element).append(part));
  }

  /** The address may name a rule, whose example then fills the page. */
  async function openExample() {
    const name = location.hash.slice(1);
    if (!/^[a-z]/.test(name)) return;
    const examples = await (await fetch("../assets/examples.json")).json();
    if (!Object.hasOwn(examples, name)) return;
    /** @type {{ job: string, schema: string, vvr?: string, hologres?: string }} */
    const example = examples[name];
    // Replacing the job as an edit lets the reader take it back.
    editor.apply([{ start: 0, end: editor.area.textLength, text: example.job }]);
    editor.reveal({ start: 0, end: 0, line: 0 });
    schema.value = example.schema;
    if (example.schema) schema.closest("details")?.setAttribute("open", "");
    choose(vvr, example.vvr ?? "");
    choose(hologres, example.hologres ?? "");
    history.replaceState(null, "", location.pathname);
    changed();
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string} version
   */
  function choose(select, version) {
    if (![...select.options].some(({ value }) => value === version)) select.add(new Option(version));
    select.value = version;
  }
})();

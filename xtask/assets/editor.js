// A text area with line numbers and marks. Only the lines in sight are drawn, so size costs nothing.
/* exported Editor */

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { text: string }} Edit
 * @typedef {Span & { severity: string }} Mark
 */

/** A longer stretch of text than any window holds, unless its lines are endless. */
const MOST_DRAWN = 50_000;

class Editor {
  area = elementOf(".editor textarea", HTMLTextAreaElement);
  #numbers = elementOf(".numbers", HTMLElement);
  #backdrop = elementOf(".marks", HTMLElement);
  #lineHeight = parseFloat(getComputedStyle(this.area).lineHeight);
  /** @type {Mark[]} In written order. */
  #marks = [];
  #length = 0;

  constructor() {
    this.area.addEventListener("scroll", () => this.#draw());
    this.area.addEventListener("input", () => this.#follow());
    new ResizeObserver(() => this.#draw()).observe(this.area);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.#marks = marks.map(({ start, end, severity }) => ({ start, end, severity }));
    this.#length = this.area.textLength;
    this.#draw();
  }

  /** @param {Span & { line: number }} place */
  reveal({ start, end, line }) {
    this.area.setSelectionRange(start, start);
    this.area.focus();
    this.area.setSelectionRange(start, end);
    this.area.scrollTop = line * this.#lineHeight - this.area.clientHeight / 2;
  }

  /**
   * Makes the edits as one step that the reader can undo.
   * @param {Edit[]} edits In written order.
   */
  apply(edits) {
    const { value } = this.area;
    const text = edits.map((edit, position) => edit.text + value.slice(edit.end, edits[position + 1]?.start ?? edit.end));
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(edits[0].start, edits[edits.length - 1].end);
    // Nothing but this old command keeps the history of a text area.
    document.execCommand("insertText", false, text.join(""));
  }

  /** Until the next answer comes, the marks after an edit move with their text. */
  #follow() {
    const growth = this.area.textLength - this.#length;
    const at = this.area.selectionEnd - Math.max(growth, 0);
    const marks = this.#marks.filter(({ start, end }) => end <= at || start >= at - Math.min(growth, 0));
    this.mark(marks.map((it) => (it.start < at ? it : { ...it, start: it.start + growth, end: it.end + growth })));
  }

  #draw() {
    const { value, scrollTop, scrollLeft, clientHeight } = this.area;
    /** @param {number} offset */
    const nextLine = (offset) => value.indexOf("\n", offset) + 1 || value.length + 1;
    const first = Math.max(Math.floor(scrollTop / this.#lineHeight) - 1, 0);
    let start = 0;
    for (let line = 0; line < first; line++) start = nextLine(start);
    const numbers = [];
    let end = start;
    while (end <= value.length && numbers.length < clientHeight / this.#lineHeight + 2) {
      numbers.push(first + numbers.length + 1);
      end = nextLine(end);
    }
    end = Math.min(end, start + MOST_DRAWN);

    this.#backdrop.replaceChildren();
    let done = start;
    for (const mark of this.#marks) {
      if (mark.end < done || mark.start >= end) continue;
      const [from, to] = [Math.max(mark.start, done), Math.min(mark.end, end)];
      this.#backdrop.append(value.slice(done, from));
      Object.assign(add(this.#backdrop, "mark"), { className: mark.severity, textContent: value.slice(from, to) });
      done = to;
    }
    const top = first * this.#lineHeight - scrollTop;
    this.#backdrop.style.translate = `${-scrollLeft}px ${top}px`;
    this.#numbers.style.translate = `0 ${top}px`;
    this.#numbers.textContent = numbers.join("\n");
  }
}

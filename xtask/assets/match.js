// Finds options and rules by what people type. It mirrors crates/hologres-sql/src/search.rs, which
// explains each step, and the table of queries beside that file holds the two together.
/* exported Entry, findPasted, rank, rulesNamed */

const EXACT = 40;
const PROSE = 1;

class Entry {
  /** @type {[number, string][]} */
  phrases = [];
  /** @type {[number, string][]} */
  fields = [];

  /** @param {string[]} names The key, and then its other names. */
  constructor(names) {
    this.key = names[0];
    this.names = names.map(squash);
    names.forEach((name, position) => {
      this.addPhrase(position ? 90 : 100, name);
      this.addField(position ? 4 : 8, name);
    });
  }

  addLabels(title = "", words = "", topics = "") {
    this.addPhrase(60, title);
    words.split(",").forEach((word, position) => this.addPhrase(EXACT + Math.max(10 - position, 0), word));
    this.addField(8, title);
    this.addField(6, words);
    this.addField(5, topics);
  }

  /**
   * @param {string[]} values
   * @param {string[]} rules
   * @param {string[]} prose
   */
  addContents(values, rules, prose) {
    for (const name of [...values, ...rules]) this.addPhrase(EXACT, name);
    this.addField(3, values.join(" "));
    this.addField(PROSE, prose.join(" "));
  }

  /**
   * @param {number} bonus
   * @param {string} text
   */
  addPhrase(bonus, text) {
    this.phrases.push([bonus, squash(text)]);
  }

  /**
   * @param {number} weight
   * @param {string} text
   */
  addField(weight, text) {
    this.fields.push([weight, ` ${tokens(text).join(" ")}`]);
  }

  /** @param {string} name */
  hasName(name) {
    return (this.key.endsWith("*") && name.startsWith(this.names[0])) || this.names.includes(name);
  }

  /** @param {string} query */
  bonus(query) {
    const found = this.phrases.filter(([, phrase]) => phrase.includes(query));
    return most(found.map(([bonus, phrase]) => (phrase === query ? bonus : bonus > EXACT ? Math.floor(bonus / 10) : 0)));
  }

  /** @param {string} term */
  weight(term) {
    const stem = term.replace(/(...)s$/, "$1");
    const start = isAscii(stem) ? ` ${stem}` : stem;
    const weights = this.fields.filter(([, text]) => text.includes(start)).map(([weight]) => weight);
    const position = this.names.findIndex((name) => stem.length > 2 && name.includes(stem));
    return most([...weights, position < 0 ? 0 : position ? 4 : 7]);
  }

  /** @param {string} term */
  isLabelled(term) {
    return this.weight(term) > PROSE;
  }
}

/**
 * @param {Entry[]} entries
 * @param {string[]} keys
 */
function findPasted(entries, keys) {
  return [...new Set(keys.flatMap((key) => named(entries, squash(key))))];
}

/**
 * The entries that match all of the query, and then those whose labels match most of it.
 * @param {Entry[]} entries
 * @param {string} query
 * @param {string[]} ignored
 */
function rank(entries, query, ignored) {
  const terms = termsOf(entries, query, ignored);
  if (terms.length === 0) return { found: [], terms, isWhole: true };
  const phrases = [squash(query), terms.join("")];
  /** @param {Entry} entry */
  const ownBonus = (entry) => most(phrases.map((it) => entry.bonus(it)));
  const misspelt = entries.some((entry) => ownBonus(entry) >= EXACT) ? [] : named(entries, phrases[0]);
  /** @param {Entry} entry */
  const bonus = (entry) => (misspelt.includes(entry) ? EXACT : ownBonus(entry));

  const all = entries.map((entry) => {
    const points = bonus(entry);
    const isExact = points >= EXACT;
    const isWhole = isExact || terms.every((term) => entry.weight(term));
    const count = terms.filter((term) => isExact || entry.isLabelled(term)).length;
    const score = terms.reduce((sum, term) => sum + entry.weight(term), isExact ? points * 1000 : points);
    return { entry, isWhole, count, score };
  });
  const best = most([...all.map((it) => it.count), Math.ceil(terms.length / 2)]);
  const found = all.filter((it) => it.isWhole || it.count === best);
  found.sort((one, other) => +other.isWhole - +one.isWhole || other.score - one.score);
  return { found: found.map((it) => it.entry), terms, isWhole: found[0]?.isWhole };
}

/**
 * @param {Entry[]} entries
 * @param {string} name
 */
function named(entries, name) {
  const isKnown = entries.some((entry) => entry.hasName(name));
  const meant = isKnown ? name : nearest(name, entries.flatMap((entry) => entry.names));
  return entries.filter((entry) => meant && entry.hasName(meant));
}

/**
 * @param {string[]} names
 * @param {string} query
 */
function rulesNamed(names, query) {
  const name = squash(query);
  const best = nearest(name, names.map(squash));
  const others = names.filter((it) => name.length > 3 && squash(it).includes(name));
  return [...new Set([...names.filter((it) => squash(it) === best), ...others])];
}

/**
 * @param {Entry[]} entries
 * @param {string} query
 * @param {string[]} ignored
 */
function termsOf(entries, query, ignored) {
  const labels = entries.flatMap((entry) => entry.fields).filter(([weight]) => weight > PROSE);
  const vocabulary = [...new Set(labels.flatMap(([, text]) => text.split(" ")))];
  const terms = tokens(query).flatMap((token) => {
    const isKnown = entries.some((entry) => (isAscii(token) ? entry.weight(token) : entry.isLabelled(token)));
    if (isKnown || ignored.includes(token)) return token;
    return (isAscii(token) && nearest(token, vocabulary)) || piecesOf(entries, vocabulary, token);
  });
  const telling = terms.filter((term) => !ignored.includes(term));
  return telling.length > 0 ? telling : terms;
}

/**
 * @param {Entry[]} entries
 * @param {string[]} vocabulary
 * @param {string} token
 */
function piecesOf(entries, vocabulary, token) {
  const pieces = [];
  for (let rest = token; rest; ) {
    const words = /^[\u4e00-\u9fff]/.test(rest)
      ? [rest.slice(0, 2)].filter((pair) => pair.length > 1 && entries.some((entry) => entry.isLabelled(pair)))
      : vocabulary.filter((word) => word.length >= (isAscii(rest) ? 4 : 3) && rest.startsWith(word));
    const length = most(words.map((word) => word.length));
    if (length) pieces.push(rest.slice(0, length));
    rest = rest.slice(length || 1);
  }
  return pieces.length > 0 ? pieces : [token];
}

/**
 * @param {string} word
 * @param {string[]} candidates
 * @returns {string | undefined}
 */
function nearest(word, candidates) {
  const slips = [4, 8, 16].filter((length) => word.length >= length).length;
  const close = candidates.filter((it) => Math.abs(it.length - word.length) <= slips);
  const distances = close.map((it) => distance(word, it));
  return close[distances.indexOf(Math.min(slips, ...distances))];
}

/**
 * How many letters must be added, dropped, changed or swapped.
 * @param {string} one
 * @param {string} other
 */
function distance(one, other) {
  const rows = [[...Array(other.length + 1).keys()]];
  for (let i = 1; i <= one.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= other.length; j++) {
      const isSwap = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      const changed = rows[i - 1][j - 1] + Number(one[i - 1] !== other[j - 1]);
      row[j] = Math.min(changed, rows[i - 1][j] + 1, row[j - 1] + 1, isSwap ? rows[i - 2][j - 2] + 1 : changed);
    }
  }
  return rows[one.length][other.length];
}

/**
 * Drops case, accents and character width. Kana keep their voicing marks.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase();
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function tokens(text) {
  return fold(text).match(/[a-z0-9]+|[^\P{Alphabetic}a-z]+/gu) ?? [];
}

/** @param {string} text */
function squash(text) {
  return tokens(text).join("");
}

/** @param {string} token */
function isAscii(token) {
  return /^\w/.test(token);
}

/** @param {number[]} numbers */
function most(numbers) {
  return Math.max(0, ...numbers);
}

// The reader's choices, kept in the page's address as `#section?key=value&key=value`.
// Values are ids and figures, never positions, so a link still works after the report is written again.

const link = {
  section: location.hash.slice(1).split("?")[0],
  choices: new URLSearchParams(location.hash.match(/\?(.*)/)?.[1]),
  timer: 0,

  /** @param {string} key */
  get(key) {
    return this.choices.get(key);
  },

  /** Null unless the link holds a finite number. @param {string} key */
  getNumber(key) {
    const value = Number.parseFloat(this.get(key) ?? "");
    return Number.isFinite(value) ? value : null;
  },

  /** @param {string} key */
  getAll(key) {
    return this.choices.getAll(key);
  },

  /** Null removes the key. @param {string} key @param {string | number | string[] | null} value */
  set(key, value) {
    this.choices.delete(key);
    for (const one of [value ?? []].flat()) this.choices.append(key, String(one));
    this.write();
  },

  /** @param {string} section */
  goTo(section) {
    this.section = section;
    this.write();
  },

  write() {
    const choices = this.choices.toString();
    clearTimeout(this.timer);
    // Browsers ignore a page that changes its address very often, as dragging a slider would.
    this.timer = setTimeout(() => history.replaceState(null, "", `#${this.section}${choices && "?"}${choices}`), 100);
  },
};

// Groups a grid's rows into bands, so that the browser skips a whole band that is out of sight.
// It checks on every frame what is in sight, which is too slow for 333 single rows. All rows stay in the document.

import { element } from "./dom.js";

const ROWS_A_BAND = 8;

export class Bands {
  node = element("div", { role: "rowgroup" });
  /** Each band, by its index. @type {Map<number, HTMLElement>} */
  #bands = new Map();

  /**
   * @param {HTMLElement} row
   * @param {number} number The row's number.
   * @param {HTMLElement | undefined} above The row that it follows, unless it is the first.
   */
  insert(row, number, above) {
    const index = Math.floor(number / ROWS_A_BAND);
    const band = this.#bands.get(index) ?? this.#addBand(index);
    band.insertBefore(row, above?.parentElement === band ? above.nextSibling : band.firstChild);
    noteHeight(band);
  }

  /** @param {HTMLElement} row */
  remove(row) {
    const band = row.parentElement;
    row.remove();
    if (band?.childElementCount) {
      noteHeight(band);
    } else if (band?.parentElement) {
      this.#bands.delete(Number(band.dataset.index));
      band.remove();
    }
  }

  clear() {
    this.#bands.clear();
    this.node.replaceChildren();
  }

  /** @param {number} index */
  #addBand(index) {
    const band = element("div", { class: "band", "data-index": String(index) });
    const next = Math.min(...Array.from(this.#bands.keys()).filter((other) => other > index));
    this.node.insertBefore(band, this.#bands.get(next) ?? null);
    this.#bands.set(index, band);
    return band;
  }
}

/**
 * Tells the style sheet how much room the band takes while it is skipped.
 * @param {HTMLElement} band
 */
function noteHeight(band) {
  band.style.setProperty("--band-rows", String(band.childElementCount));
}

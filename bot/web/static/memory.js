// What the browser remembers: a session for each link, each place's unanswered plays, and what this tab shows.
// A place is one player in one channel. Of the browser this uses only the two storages and `crypto`.

/** @import {Pending} from "./connection.js" */
/** @typedef {{link: string, session?: string, place?: string}} Visit */
/** @typedef {"localStorage" | "sessionStorage"} StorageName */

const MOST_VISITS = 40;

export class Memory {
  /** The game that this tab shows, which is "" for a lesson. @type {string | undefined} */
  game;
  /** @type {Visit} */
  #visit;
  #prefix;

  /**
   * @param {string} path The page's own, since one site may serve several bots.
   * @param {string} link The secret in the address. Without one, a new tab takes the last link that worked.
   */
  constructor(path, link) {
    this.#prefix = `numbermatch${path}`;
    /** @type {{link: string, game?: string} | null} */
    const tab = this.#read("sessionStorage", "tab");
    const visits = this.#visits();
    const wanted = link || (tab?.link ?? visits.find(({ place }) => place)?.link ?? "");
    // The page chooses the session's secret, so a link is not wasted if the server's answer is lost.
    this.#visit = visits.find((each) => each.link === wanted) ?? { link: wanted };
    if (wanted && !this.#visit.session) {
      this.#visit.session = randomSecret();
      this.#saveVisit();
    }
    this.show(tab?.link === wanted ? tab.game : undefined);
  }

  get link() {
    return this.#visit.link;
  }

  get session() {
    return this.#visit.session;
  }

  /**
   * Notes that the server has let this link in. Returns true if its place was not known before.
   * @param {string} place
   */
  enter(place) {
    const isNew = place !== this.#visit.place;
    this.#visit.place = place;
    this.#saveVisit();
    return isNew;
  }

  /** @param {string | undefined} game */
  show(game) {
    this.game = game;
    this.#write("sessionStorage", "tab", { link: this.link, game });
  }

  /**
   * Stores the theme for start.js, which sets it before the page is drawn.
   * @param {string} theme
   */
  keepTheme(theme) {
    try {
      localStorage.setItem("numbermatch-theme", theme);
    } catch {
      // See #write.
    }
  }

  /**
   * Returns the plays that any tab has made in this place, and that have no answer.
   * @returns {Pending[]}
   */
  waiting() {
    return this.#read("localStorage", `waiting:${this.#visit.place}`) ?? [];
  }

  /**
   * Stores this tab's unanswered plays, and leaves other tabs' as they are.
   * @param {Pending[]} before
   * @param {Pending[]} after
   */
  replaceWaiting(before, after) {
    const own = new Set([...before, ...after].map(({ id }) => id));
    const others = this.waiting().filter(({ id }) => !own.has(id));
    this.#write("localStorage", `waiting:${this.#visit.place}`, [...others, ...after]);
  }

  /** @returns {Visit[]} The last used comes first. */
  #visits() {
    return this.#read("localStorage", "visits") ?? [];
  }

  #saveVisit() {
    const others = this.#visits().filter(({ link }) => link !== this.link);
    this.#write("localStorage", "visits", [this.#visit, ...others].slice(0, MOST_VISITS));
  }

  /**
   * @param {StorageName} storage
   * @param {string} key
   */
  #read(storage, key) {
    try {
      return JSON.parse(globalThis[storage].getItem(this.#prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {StorageName} storage
   * @param {string} key
   * @param {object} value
   */
  #write(storage, key, value) {
    try {
      globalThis[storage].setItem(this.#prefix + key, JSON.stringify(value));
    } catch {
      // A browser may forbid storage. The page then works until it is reloaded.
    }
  }
}

function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The socket: it reconnects by itself, and sends each request again until the server has answered it.
// Of the browser it uses only WebSocket and the timers.

/** @import {Hello, Message, Move, Request, Row, Welcome} from "./protocol.js" */
/** @import {Memory} from "./memory.js" */
/**
 * A request that has no answer yet, and what the page shows of it meanwhile.
 * @typedef {object} Pending
 * @property {number} id
 * @property {Request} request
 * @property {boolean} [sent]
 * @property {boolean} [typed] The line came from the box.
 * @property {string[]} [cells] The cells that were tapped.
 * @property {Move} [move] The move that they make, if the server had listed it.
 * @property {{turn: number, rows: Row[]}} [outcome] What an Add or an Undo makes of the board of that turn.
 */
/**
 * @typedef {object} Listener
 * @property {(message: Message, answered?: Pending) => void} onMessage
 * @property {() => void} onLost
 * @property {(dropped: Pending) => void} onDropped The server cannot read that request, and never will.
 */

const MOST_PENDING = 50;
const SILENCE_MS = 25_000; // the server speaks every ten seconds
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const UNREADABLE = [1008, 1009]; // the close codes for a message that is malformed, or too big

export class Connection {
  /** Requests in the order in which they were made. @type {Pending[]} */
  pending;
  /** The server has greeted this socket. */
  isOpen = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #denied = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #address;
  #memory;
  #listener;

  /**
   * @param {string} address
   * @param {Memory} memory
   * @param {Listener} listener
   */
  constructor(address, memory, listener) {
    this.#address = address;
    this.#memory = memory;
    this.#listener = listener;
    this.pending = memory.waiting();
  }

  open() {
    if (this.#denied) {
      return;
    }
    this.#hangUp();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.#hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#closed(event.code);
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /** Tries again at once, if it was waiting to. */
  wake() {
    if (!this.#socket) {
      this.open();
    }
  }

  /**
   * Queues a request. Returns false if too many are waiting already.
   * @param {Omit<Pending, "id">} asked
   */
  send(asked) {
    // Whoever acts again has given up on a button that never reached the server. It could turn to another game.
    const kept = this.pending.filter((entry) => entry.sent || gameOf(entry) !== undefined);
    if (kept.length >= MOST_PENDING) {
      return false;
    }
    // The server stores an action's id with it, so one that is sent twice counts once.
    const entry = { ...asked, id: 1 + Math.floor(Math.random() * 2 ** 52), sent: this.isOpen };
    this.#keep([...kept, entry]);
    if (this.isOpen) {
      this.#transmit(entry);
    }
    return true;
  }

  /** @returns {Hello} */
  #hello() {
    const { link, session, game } = this.#memory;
    const waitingOn = this.pending.map(gameOf).find((each) => each !== undefined);
    return { type: "hello", link, session, game: waitingOn ?? game, pending: this.pending.map(({ id }) => id) };
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#retry());
    if (message.type === "denied" && message.final) {
      this.#denied = true;
      this.#hangUp();
    } else if (message.type === "welcome" && !this.isOpen) {
      const isNewPlace = this.#memory.enter(message.place);
      const left = isNewPlace ? this.#memory.waiting() : [];
      if (left.length) {
        this.pending = left; // made under an earlier link, and the server must first say which it has played
        this.open();
        return;
      }
      this.#resume(message);
    }
    const answered = this.pending.find((entry) => entry.id === message.answers);
    if (answered) {
      this.#keep(this.pending.filter((entry) => entry !== answered));
    }
    this.#listener.onMessage(message, answered);
  }

  /** @param {Welcome} welcome */
  #resume({ settled }) {
    this.isOpen = true;
    this.#retryMs = FIRST_RETRY_MS;
    // Only an action on a stored game is known again by its id. A second "new game" would be a second game.
    const safe = this.pending.slice(settled).filter((entry) => !entry.sent || gameOf(entry));
    this.#keep(safe.map((entry) => ({ ...entry, sent: true })));
    for (const entry of this.pending) {
      this.#transmit(entry);
    }
  }

  /** @param {number} code */
  #closed(code) {
    // The server answers in order, so what it could not read is the oldest request without an answer.
    const [oldest, ...others] = this.pending;
    if (UNREADABLE.includes(code) && oldest) {
      this.#keep(others);
      this.#listener.onDropped(oldest);
    }
    this.#retry();
  }

  /** @param {Pending} entry */
  #transmit(entry) {
    this.#socket?.send(JSON.stringify({ ...entry.request, id: entry.id }));
  }

  /** @param {Pending[]} pending */
  #keep(pending) {
    const plays = pending.filter((entry) => gameOf(entry) !== undefined);
    this.#memory.replaceWaiting(this.pending, plays);
    this.pending = pending;
  }

  #retry() {
    this.#hangUp();
    this.#listener.onLost();
    // At random, so that a restarted server does not meet all its pages at once.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.open());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.isOpen = false;
    if (this.#socket) {
      this.#socket.onclose = null;
      this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action
   */
  #after(delayMs, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }
}

/**
 * Returns the game that a play is for, which is "" in a lesson. Any other request has none.
 * @param {Pending} entry
 */
function gameOf({ request }) {
  return request.type === "play" ? request.game : undefined;
}

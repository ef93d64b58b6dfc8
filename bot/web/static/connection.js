// The socket: it reconnects by itself, and sends each request again until the server has answered it.

/** @import {Hello, Message, Move, Request, Row} from "./protocol.js" */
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

import { memory, remember } from "./memory.js";

const MOST_PENDING = 50;
const SILENCE_MS = 25_000; // the server speaks every ten seconds
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Connection {
  /** Requests in the order in which they were made. @type {Pending[]} */
  pending = memory.pending ?? [];
  /** @type {WebSocket | null} */
  #socket = null;
  #greeted = false;
  #denied = false;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  #onMessage;
  #onLost;

  /**
   * @param {(message: Message, answered?: Pending) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(onMessage, onLost) {
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    addEventListener("online", () => this.open());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.#socket) {
        this.open();
      }
    });
  }

  open() {
    if (this.#denied) {
      return;
    }
    this.#drop();
    const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
    this.#socket = socket;
    socket.onopen = () => {
      const { link, session, game } = memory;
      /** @type {Hello} */
      const hello = { type: "hello", link, session, game, pending: this.pending.map(({ id }) => id) };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#retry();
    this.#after(SILENCE_MS, () => this.#retry());
  }

  /**
   * Queues a request. Returns false if too many are waiting already.
   * @param {Omit<Pending, "id">} asked
   */
  send(asked) {
    if (this.pending.length >= MOST_PENDING) {
      return false;
    }
    // The server stores an action's id with it, so one that is sent twice counts once.
    const entry = { ...asked, id: 1 + Math.floor(Math.random() * 2 ** 52), sent: this.#greeted };
    this.#keep([...this.pending, entry]);
    if (this.#greeted) {
      this.#transmit(entry);
    }
    return true;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#retry());
    if (message.type === "denied" && message.final) {
      this.#denied = true;
      this.#drop();
    } else if (message.type === "welcome" && !this.#greeted) {
      this.#greeted = true;
      this.#retryMs = FIRST_RETRY_MS;
      const unsettled = this.pending.slice(message.settled);
      this.#keep(unsettled.filter(isSafeToSend).map((entry) => ({ ...entry, sent: true })));
      for (const entry of this.pending) {
        this.#transmit(entry);
      }
    }
    const answered = this.pending.find((entry) => entry.id === message.answers);
    if (answered) {
      this.#keep(this.pending.filter((entry) => entry !== answered));
    }
    this.#onMessage(message, answered);
  }

  /** @param {Pending} entry */
  #transmit(entry) {
    this.#socket?.send(JSON.stringify({ ...entry.request, id: entry.id }));
  }

  /** @param {Pending[]} pending */
  #keep(pending) {
    this.pending = pending;
    remember({ pending });
  }

  #retry() {
    this.#drop();
    this.#onLost();
    // At random, so that a restarted server does not meet all its pages at once.
    this.#after(this.#retryMs * (0.5 + Math.random()), () => this.open());
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#greeted = false;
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
 * Only an action on a stored game is known again by its id. A second "new game" would be a second game.
 * @param {Pending} entry
 */
function isSafeToSend({ request, sent }) {
  return !sent || (request.type === "play" && Boolean(request.game));
}

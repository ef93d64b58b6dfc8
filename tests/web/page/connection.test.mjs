// Reconnecting, and what becomes of requests that have no answer. The socket, the storage and the clock are fakes.

import assert from "node:assert/strict";
import { webcrypto } from "node:crypto";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Connection } from "../../../bot/web/static/connection.js";
import { Memory } from "../../../bot/web/static/memory.js";

let sockets;

class FakeSocket {
  sent = [];

  constructor() {
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {}

  say(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  greet(settled = 0, place = "here") {
    this.onopen();
    this.say({ type: "welcome", settled, place });
  }

  drop(code = 1006) {
    this.onclose({ code });
  }

  /** What was sent after the hello. */
  get requests() {
    return this.sent.slice(1).map(({ line, intent }) => line ?? intent);
  }
}

function setGlobal(name, value) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

function newStorage() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
}

function openTab(link = "first link") {
  setGlobal("sessionStorage", newStorage());
  const listener = { onMessage: mock.fn(), onLost: mock.fn(), onDropped: mock.fn() };
  const connection = new Connection("ws://127.0.0.1/socket", new Memory("/", link), listener);
  connection.open();
  return { connection, listener };
}

/** Opens a tab that the server has greeted, and makes those requests in it. */
function playing(...requests) {
  const tab = openTab();
  socket().greet();
  for (const request of requests) {
    tab.connection.send(request);
  }
  return tab;
}

/** Runs the clock until the page opens another socket, and returns how long that took. */
function untilRetry() {
  const before = sockets.length;
  let waitedMs = 0;
  for (; sockets.length === before && waitedMs < 60_000; waitedMs += 25) {
    mock.timers.tick(25);
  }
  return waitedMs;
}

function reconnect(settled = 0) {
  untilRetry();
  socket().greet(settled);
}

const socket = () => sockets.at(-1);
const play = (line, game = "7") => ({ request: { type: "play", game, line } });
const press = (intent) => ({ request: { type: "press", intent } });

beforeEach(() => {
  sockets = [];
  setGlobal("WebSocket", FakeSocket);
  setGlobal("crypto", webcrypto);
  setGlobal("localStorage", newStorage());
  mock.timers.enable();
});

afterEach(() => {
  mock.timers.reset();
  mock.restoreAll();
});

test("an answer ends the wait of its own request alone", () => {
  const { connection, listener } = playing(play("a1 b1"), play("c1 d1"));
  const [first, second] = connection.pending;
  socket().say({ type: "board", answers: first.id });
  assert.deepEqual(connection.pending, [second]);
  assert.equal(listener.onMessage.mock.calls.at(-1).arguments[1], first);
});

test("after a drop, what the server has not played is sent again in order, under the same ids", () => {
  const { connection } = playing(play("a1 b1"), play("c1 d1"));
  socket().drop();
  connection.send(play("add"));
  const ids = connection.pending.map(({ id }) => id);
  reconnect(1);
  const [hello, ...again] = socket().sent;
  assert.deepEqual(hello.pending, ids);
  assert.deepEqual(socket().requests, ["c1 d1", "add"]);
  assert.deepEqual(
    again.map(({ id }) => id),
    ids.slice(1),
  );
});

test("what would count twice is never sent twice", () => {
  playing(press("again:match"), play("a1 b1", ""));
  socket().drop();
  reconnect();
  assert.deepEqual(socket().requests, []);
});

test("a button pressed while the server is away is sent, unless the player has acted since", () => {
  const { connection } = playing();
  socket().drop();
  for (const request of [press("again:match"), play("a1 b1"), press("stats")]) {
    connection.send(request);
  }
  reconnect();
  assert.deepEqual(socket().requests, ["a1 b1", "stats"]);
});

test("waiting plays outlive the tab, and the next one opens on their game", () => {
  playing(play("a1 b1"));
  openTab("");
  socket().greet();
  assert.deepEqual([socket().sent[0].game, socket().requests], ["7", ["a1 b1"]]);
});

test("a newer link to the same place takes over the waiting plays, and one to another place does not", () => {
  playing(play("a1 b1"));
  openTab("other link");
  socket().greet(0, "elsewhere");
  assert.deepEqual(socket().requests, []);
  openTab("newer link");
  socket().greet();
  assert.deepEqual(socket().requests, []); // it must first ask which of them were played
  socket().greet();
  assert.deepEqual(socket().requests, ["a1 b1"]);
});

test("one tab's answer does not erase another tab's waiting play", () => {
  const [one, other] = [playing(), playing()];
  one.connection.send(play("a1 b1"));
  other.connection.send(play("c1 d1"));
  socket().say({ type: "board", answers: other.connection.pending[0].id });
  openTab();
  socket().greet();
  assert.deepEqual(socket().requests, ["a1 b1"]);
});

test("a request that the server cannot read is dropped with a word, and blocks nothing", () => {
  const { listener } = playing(play("garbled"), play("a1 b1"));
  socket().drop(1008);
  reconnect();
  assert.equal(listener.onDropped.mock.calls[0].arguments[0].request.line, "garbled");
  assert.deepEqual(socket().requests, ["a1 b1"]);
});

test("retries slow down to one in four seconds, and a greeting makes them quick again", () => {
  mock.method(Math, "random", () => 0.5);
  playing();
  const failOnce = () => {
    socket().drop();
    return untilRetry();
  };
  assert.deepEqual(Array.from({ length: 6 }, failOnce), [250, 500, 1000, 2000, 4000, 4000]);
  socket().greet();
  assert.equal(failOnce(), 250);
});

test("a socket that falls silent counts as lost", () => {
  const { listener } = playing();
  mock.timers.tick(24_000);
  socket().say({ type: "beat" });
  mock.timers.tick(24_000);
  assert.equal(listener.onLost.mock.callCount(), 0);
  mock.timers.tick(1000);
  assert.equal(listener.onLost.mock.callCount(), 1);
});

test("waking tries at once, but leaves a good socket alone", () => {
  const { connection } = playing();
  connection.wake();
  assert.equal(sockets.length, 1);
  socket().drop();
  connection.wake();
  assert.equal(sockets.length, 2);
});

test("a final refusal ends all retries", () => {
  const { connection } = playing();
  socket().say({ type: "denied", final: true });
  connection.wake();
  untilRetry();
  assert.equal(sockets.length, 1);
});

test("the fifty-first waiting request is refused", () => {
  const { connection } = playing(...Array(50).fill(play("add")));
  assert.equal(connection.send(play("undo")), false);
  assert.equal(connection.pending.length, 50);
});

test("a browser that forbids storage still plays and reconnects", () => {
  const forbidden = () => {
    throw new Error("SecurityError");
  };
  setGlobal("localStorage", { getItem: forbidden, setItem: forbidden });
  playing(play("a1 b1"));
  socket().drop();
  reconnect();
  assert.deepEqual(socket().requests, ["a1 b1"]);
});

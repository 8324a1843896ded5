// The connection: requests and their replies, beats, and coming back after a drop.

import { Decompressor } from "./decompressor.js";
import { findObstacle } from "./obstacle.js";
import { root } from "./root.js";
import { recall, remember } from "./secrets.js";

const SILENCE_MS = 7000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** @type {Message} */
const OFFLINE = { type: "error", code: "offline", message: "there is no connection to the server" };

/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<number, (reply: Message) => void>} */
const waiting = new Map();
let lastId = 0;
let retryMs = FIRST_RETRY_MS;
let timer = 0;
/** Whether the latest socket got as far as a welcome. */
let welcomed = false;
/** Another tab may become someone else, but this one stays who it is until it is reloaded. */
let token = "";
/** What is to blame if it doesn't, or "". */
let obstacle = "";

/**
 * Besides the server's messages it hears `connected` and `refused`, which are the replies to
 * `hello`; `dropped` and `blocked`, after which the link tries again by itself; and `dismissed`.
 * @type {(message: Message) => void}
 */
let listener = () => {};

/** @param {(message: Message) => void} given */
export function listen(given) {
  listener = given;
}

/** @param {Message} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/**
 * It never rejects: a failure is a reply of type `error`.
 * @param {string} type @param {object} [fields] @returns {Promise<Message>}
 */
export function ask(type, fields) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(OFFLINE);
  send({ type, id: ++lastId, ...fields });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

export const isIdle = () => waiting.size === 0;

export function disconnect() {
  clearTimeout(timer);
  timer = 0;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  waiting.forEach((resolve) => resolve(OFFLINE));
  waiting.clear();
}

/** @param {string} reason */
function drop(reason) {
  disconnect();
  // A crowd that was dropped together must not come back together.
  const retry = welcomed ? connect : askAndConnect;
  timer = setTimeout(retry, retryMs * (0.5 + Math.random() / 2));
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  listener(obstacle ? { type: "blocked", reason: obstacle } : { type: "dropped", reason });
}

// Firefox delays each WebSocket after a failed one, so none is spent where nothing answers.
async function askAndConnect() {
  const own = timer;
  const found = await findObstacle();
  if (own !== timer) return;
  obstacle = found ?? "";
  if (found === null) drop("the server can't be reached");
  else connect();
}

function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(() => drop("the server has gone quiet"), SILENCE_MS);
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "beat") {
    send(message);
  } else if (message.type === "bye" && message.final) {
    disconnect();
    listener({ type: "dismissed", reason: message.reason });
  } else if (message.type === "bye") {
    if (!welcomed) obstacle = message.reason;
    drop(message.reason);
  } else if (message.id === "hello") {
    takeHello(message);
  } else {
    listener(message);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  }
}

/** @param {Message} reply */
function takeHello(reply) {
  obstacle = "";
  if (reply.type === "ok") {
    const before = ownToken();
    if (before && before !== reply.token) remember("old token", before);
    if (token !== reply.token) remember("token", reply.token);
    token = reply.token;
    remember("ticket", reply.ticket);
    retryMs = FIRST_RETRY_MS;
    welcomed = true;
    listener({ ...reply, type: "connected" });
  } else if (reply.code !== "full" && reply.code !== "unavailable") {
    disconnect();
    listener({ ...reply, type: "refused" });
  }
}

export const ownToken = () => token || recall("token");

const openSocket = () => new WebSocket(`${location.origin.replace(/^http/, "ws")}${root}/ws`);
const hello = () => ({ type: "hello", id: "hello", protocol: 1, password: recall("password") });

/**
 * Says whose code it is, on a connection of its own, so that a wrong one costs nothing.
 * @param {string} code @returns {Promise<Message>}
 */
export const redeem = (code) =>
  new Promise((resolve) => {
    const side = openSocket();
    side.onopen = () => side.send(JSON.stringify({ ...hello(), code }));
    side.onmessage = ({ data }) => (resolve(JSON.parse(data.split("\n")[0])), side.close());
    side.onclose = () => resolve(OFFLINE);
  });

/** @param {string} other a token */
export function become(other) {
  token = other;
  remember("token", token);
  connect();
}

export function connect() {
  disconnect();
  const own = openSocket();
  socket = own;
  welcomed = false;
  own.onopen = () =>
    send({ ...hello(), beats: true, compress: true, token: ownToken(), ticket: recall("ticket") });
  own.binaryType = "arraybuffer";

  // Inflating takes a moment, and nothing may overtake what came before it.
  const decompressor = new Decompressor();
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();
  /** @param {() => unknown} step */
  const inTurn = (step) =>
    (turn = turn.then(step).catch((error) => {
      reportError(error);
      if (socket === own) drop("a message was damaged");
    }));
  own.onclose = () => inTurn(() => socket === own && drop("the connection was lost"));
  own.onmessage = ({ data }) => {
    expectNews();
    inTurn(async () => {
      for (const line of await decompressor.lines(data))
        if (socket === own) receive(JSON.parse(line));
    });
  };
  expectNews();
}

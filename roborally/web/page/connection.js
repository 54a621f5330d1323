// The line to the laptop. It comes back by itself, however it was lost.

import { answers, Mover } from "./moving.js";

const SILENCE_MS = 2000;
const HEARTBEAT_MS = 1000; // at most, between two messages
const RETRY_MS = 400;
const LONGEST_ATTEMPT_MS = 8000;
const HEAD_START_MS = 600; // for this laptop over the others, as when the phone's own Wi-Fi has just come back
const OPENED_ELSEWHERE = 4001;

/** @typedef {"connected" | "lost" | "elsewhere"} Status */

/** Keeps one socket open while the page is in view, and replaces it when it closes or falls silent. */
export class Connection {
  /**
   * @param {() => Hello} hello
   * @param {(news: Partial<View>, isWhole: boolean) => void} hear
   * @param {(status: Status) => void} report
   */
  constructor(hello, hear, report) {
    this.hello = hello;
    this.hear = hear;
    this.report = report;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.heardAt = performance.now();
    this.triedAt = 0;
    this.patience = SILENCE_MS;
    this.watchedAt = this.heardAt;
    /** @type {{gesture: Gesture, at: number}[]} */
    this.unsent = [];
    this.isElsewhere = false;
    this.wasRefused = false;
    this.mover = new Mover(hello);
    /** @type {Pick<View, "others" | "should_move">} */
    this.route = { others: [], should_move: false };
    setInterval(() => this.watch(), RETRY_MS / 2);
    // A phone that has been locked may leave a dead socket looking open.
    const wake = () => {
      if (document.hidden || this.isElsewhere) return;
      this.heardAt = performance.now();
      this.connect();
    };
    document.addEventListener("visibilitychange", () => (document.hidden ? this.hangUp() : wake()));
    window.addEventListener("online", wake);
    this.connect();
  }

  connect() {
    if (this.mover.isCommitted) return;
    this.socket?.close();
    const socket = new WebSocket(`ws://${location.host}/socket`);
    let isFirst = true;
    this.socket = socket;
    this.triedAt = performance.now();
    this.isElsewhere = false;
    socket.onopen = () => {
      const recent = this.unsent.splice(0).filter(({ at }) => performance.now() - at < SILENCE_MS);
      for (const gesture of [this.hello(), ...recent.map((each) => each.gesture)]) socket.send(JSON.stringify(gesture));
    };
    socket.onmessage = (message) => {
      if (socket !== this.socket) return;
      this.heardAt = performance.now();
      this.patience = SILENCE_MS;
      this.wasRefused = false;
      /** @type {Partial<View>} */
      const news = JSON.parse(message.data);
      this.route = { others: news.others ?? this.route.others, should_move: news.should_move ?? this.route.should_move };
      this.hear(news, isFirst);
      this.report("connected");
      isFirst = false;
    };
    socket.onclose = (event) => {
      if (socket !== this.socket) return;
      this.socket = null;
      this.wasRefused = isFirst;
      this.isElsewhere = event.code === OPENED_ELSEWHERE && !this.mover.isCommitted;
      if (this.isElsewhere) this.report("elsewhere");
    };
  }

  /** A locked phone may go on answering pings, and the table would wait for someone who is not looking. */
  hangUp() {
    this.socket?.close();
    this.socket = null;
  }

  /** A tap just after the phone has woken waits for the new socket. @param {Gesture} gesture */
  send(gesture) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(gesture));
    else this.unsent.push({ gesture, at: performance.now() });
  }

  watch() {
    if (this.isElsewhere || document.hidden) return this.mover.stop();
    const now = performance.now();
    // If the page itself has stood still, the laptop gets the time of one more heartbeat.
    if (now - this.watchedAt > HEARTBEAT_MS) this.heardAt = Math.max(this.heardAt, now - SILENCE_MS + HEARTBEAT_MS);
    this.watchedAt = now;
    const quiet = now - Math.max(this.heardAt, this.triedAt);
    const isLost = now - this.heardAt > SILENCE_MS;
    if (isLost) this.report("lost");
    if (isLost || this.wasRefused) this.mover.search(this.route.others, HEAD_START_MS, () => this.connect());
    else if (this.route.should_move) this.mover.search(this.route.others, 0, () => {});
    else this.mover.stop();
    if (!this.socket && now - this.triedAt > RETRY_MS) {
      this.retry();
    } else if (this.socket && quiet > this.patience) {
      // On a very slow network, the next attempt gets longer to succeed.
      this.patience = Math.min(LONGEST_ATTEMPT_MS, this.patience + RETRY_MS);
      this.hangUp();
      this.retry();
    }
  }

  async retry() {
    this.triedAt = performance.now();
    const isThere = await answers(location.host);
    if (this.socket || this.isElsewhere || document.hidden) return;
    if (isThere) this.connect();
    else this.wasRefused = true;
  }
}

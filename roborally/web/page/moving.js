// Moves the page to another laptop at the table, when its own is gone.

const ATTEMPT_MS = 4000;
const RETRY_MS = 1000;
const FRAGMENT = "#ticket=";

/** The ticket that the page has brought from another laptop, since storage does not follow it. */
export function carriedTicket() {
  const ticket = location.hash.startsWith(FRAGMENT) ? location.hash.slice(FRAGMENT.length) : "";
  return /^[\w+/]{43}=$/.test(ticket) ? ticket : "";
}

/**
 * Asks over HTTP whether a laptop would take a socket.
 * A browser holds back new sockets for many seconds once a number of them have failed.
 * @param {string} address
 */
export function answers(address) {
  const request = fetch(`http://${address}/`, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(ATTEMPT_MS) });
  return request.then(({ ok }) => ok).catch(() => false);
}

/** @typedef {{at: number, socket?: WebSocket, openedAt?: number, hasFailed?: boolean}} Call */

/** Calls all the other laptops, greets the first that answers, and goes to its address once it has a view. */
export class Mover {
  /** @param {() => Hello} hello */
  constructor(hello) {
    this.hello = hello;
    /** @type {Map<string, Call>} */
    this.calls = new Map();
    /** @type {WebSocket | null} */
    this.greeted = null;
    this.isLeaving = false;
  }

  /** Once another laptop has the ticket, it has claimed the seat, so there is no turning back. */
  get isCommitted() {
    return this.isLeaving || this.greeted?.readyState === WebSocket.OPEN;
  }

  /**
   * Call it again and again for as long as the page should move.
   * @param {string[]} addresses
   * @param {number} headStart how long the page's own laptop gets to answer after another has
   * @param {() => void} onAnswer
   */
  search(addresses, headStart, onAnswer) {
    const now = performance.now();
    for (const address of this.isLeaving ? [] : addresses) {
      const call = this.calls.get(address);
      const patience = call?.hasFailed || call?.socket?.readyState === WebSocket.CLOSED ? RETRY_MS : ATTEMPT_MS;
      if (!call || now - call.at > patience) this.call(address, onAnswer);
      else if (call.openedAt && now - call.openedAt >= headStart && !this.isCommitted) this.greet(address, call);
    }
  }

  stop() {
    if (this.isCommitted) return;
    for (const { socket } of this.calls.values()) socket?.close();
    this.calls.clear();
  }

  /** @param {string} address @param {() => void} onAnswer */
  async call(address, onAnswer) {
    this.calls.get(address)?.socket?.close();
    /** @type {Call} */
    const call = { at: performance.now() };
    this.calls.set(address, call);
    call.hasFailed = !(await answers(address));
    if (call.hasFailed || this.calls.get(address) !== call) return;
    call.socket = new WebSocket(`ws://${address}/socket`);
    call.socket.onopen = () => {
      call.openedAt = call.at = performance.now();
      onAnswer();
    };
  }

  /** @param {string} address @param {Call} call */
  greet(address, call) {
    if (call.socket?.readyState !== WebSocket.OPEN) return;
    const hello = this.hello();
    this.greeted = call.socket;
    call.at = performance.now();
    call.socket.send(JSON.stringify(hello));
    call.socket.onmessage = (message) => {
      if (this.isLeaving || JSON.parse(message.data).is_over) return;
      this.isLeaving = true;
      location.replace(`http://${address}/${FRAGMENT}${hello.ticket}`);
    };
  }
}

// The socket to the room. It comes back by itself after a dropped network or a sleeping phone.
import type { GuestMessage, News, Parting } from "../wire";

const RETRY_MS = [0, 300, 1000, 2000, 4000];
const SECRET = "eigen-widget:1:room-guest";
const PARTED = 4000;

export interface SocketListener {
  hear(news: News): void;
  /** The socket has opened, or closed: with the room's reason, if it gave one. */
  change(isOpen: boolean, why?: Parting): void;
}

/** Tabs share it, so a reload returns to the same seat. Without storage, only this page has it. */
function ownSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  for (const storage of ["localStorage", "sessionStorage"] as const) {
    try {
      const kept = window[storage].getItem(SECRET) ?? "";
      if (/^[0-9a-f]{32}$/.test(kept)) return kept;
      window[storage].setItem(SECRET, fresh);
      return fresh;
    } catch {}
  }
  return fresh;
}

/** The link itself, without what a mail program or a chat may have added. */
export const here = (): string => location.origin + location.pathname.replace(/\/$/, "");

/** A guest's WebSocket to the room, which reconnects by itself. */
export class RoomSocket {
  private socket?: WebSocket;
  private readonly secret = ownSecret();
  /** How many tries in a row have failed. Each makes the next pause longer. */
  private failures = 0;
  private retry?: number;
  /** Whether the room has said that trying again is of no use. */
  isOut = false;

  constructor(private readonly listener: SocketListener) {
    const wake = () => document.hidden || this.isOpen || this.open();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.open();
  }

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Nothing is sent while it is closed. */
  send(message: GuestMessage): boolean {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
    return this.isOpen;
  }

  /** Also for a socket that looks open but has gone quiet, as after a change of network. */
  open(): void {
    if (this.isOut) return;
    clearTimeout(this.retry);
    const old = this.socket;
    const socket = new WebSocket(`${here().replace(/^http/, "ws")}/socket`);
    this.socket = socket;
    old?.close();
    socket.onopen = () => {
      this.send({ type: "hello", secret: this.secret });
      this.listener.change(true);
    };
    socket.onmessage = ({ data }) => {
      if (socket !== this.socket) return;
      this.failures = 0;
      this.listener.hear(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (socket === this.socket) this.closed(code === PARTED ? (reason as Parting) : undefined);
    };
  }

  private closed(why?: Parting): void {
    this.isOut = why === "removed" || why === "outdated" || why === "moved";
    this.listener.change(false, why);
    if (why === "replaced") return;
    this.failures = Math.max(this.failures, why ? 3 : 0);
    const pause = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] ?? 0;
    // A whole class must not come back in the same instant.
    this.retry = setTimeout(() => this.open(), pause * (0.7 + 0.6 * Math.random()));
  }
}

// Finds out, without a click, that a board's kernel has gone. An idle board sends it nothing, so
// that a server can still cull it.
import { isVoila, type Manager, pageConfig, subscribe } from "./jupyter";
import type { RemoteStore } from "./remote";

/** How long Python may work without a word before it is asked whether it is there. */
const QUIET_MS = 4000;
/** How long the connection may be down before the kernel counts as gone. It may yet come back. */
const DOWN_MS = 5000;
/** How long the kernel must be at work before it is called busy. */
const BUSY_MS = 500;
/** How often a board whose requests are overdue looks at the kernel. */
const OVERDUE_MS = 2000;

interface Widget {
  manager: Manager | undefined;
  id: string;
  askForState(): void;
}

export function watchKernel(
  store: RemoteStore,
  { manager, id, askForState }: Widget,
  lifetime: AbortSignal,
): void {
  const kernel = manager?.kernel;
  const lose = () => store.setConnection("gone");
  /** A kernel that was restarted from elsewhere answers this, though not the board. */
  const knowsBoard = async () => {
    try {
      const reply = await kernel?.requestCommInfo?.({ target_name: "jupyter.widget" });
      return !reply?.content.comms || id in reply.content.comms;
    } catch {
      // Not every host can ask.
      return true;
    }
  };
  let quiet: number | undefined;
  let down: number | undefined;
  let working: number | undefined;
  let overdue: number | undefined;
  let isChasing = false;

  // A board that comes from a notebook's saved state never had a kernel.
  const checkModel = async () => {
    if ((await manager?.get_model?.(id))?.comm_live !== false) return;
    lose();
    if (store.state.playing) store.go(store.tree.end);
  };
  checkModel().catch(() => {});

  // The kernel is also busy for a moment with each of the board's own questions.
  const noteStatus = () => {
    clearTimeout(working);
    if (kernel?.status === "busy") working = setTimeout(() => store.setKernelBusy(true), BUSY_MS);
    else store.setKernelBusy(false);
  };
  noteStatus();

  subscribe(kernel?.disposed, lifetime, lose);
  subscribe(kernel?.statusChanged, lifetime, (status) => {
    if (/restarting|terminating|dead/.test(status)) lose();
    noteStatus();
  });
  subscribe(kernel?.iopubMessage, lifetime, ({ header }) => {
    if (header.msg_type === "shutdown_reply") lose();
  });
  subscribe(kernel?.connectionStatusChanged, lifetime, (status) => {
    if (status !== "connected") {
      down ??= setTimeout(lose, DOWN_MS);
      return;
    }
    clearTimeout(down);
    down = undefined;
    // A question that was under way is lost with the connection.
    isChasing = false;
    const recover = async () => {
      if (!(await knowsBoard())) return lose();
      store.resend();
      store.ping();
    };
    recover().catch(lose);
  });

  /** A kernel that answers another question has lost the board's request, or the reply is lost. */
  const chase = async () => {
    isChasing = true;
    clearTimeout(overdue);
    if (!(await knowsBoard())) lose();
    else if (store.connection === "silent" && !store.isKernelBusy) {
      store.resend();
      askForState();
    }
    if (lifetime.aborted) return;
    overdue = setTimeout(() => {
      isChasing = false;
      watch();
    }, OVERDUE_MS);
  };

  const watch = () => {
    const { connection } = store;
    if (connection === "silent" && kernel && !isChasing) chase().catch(lose);
    const { thinking, reviewing } = store.state;
    const isWorking = thinking || reviewing || Object.keys(store.insight.busy ?? {}).length;
    clearTimeout(quiet);
    if (isWorking && connection === "ready") quiet = setTimeout(() => store.ping(), QUIET_MS);
  };
  const unlisten = store.listen(watch);
  watch();

  // Where the host tells nothing, ask when the person comes back to the page.
  if (!kernel?.statusChanged) {
    const ask = () => document.hidden || store.connection !== "ready" || store.ping();
    document.addEventListener("visibilitychange", ask, { signal: lifetime });
  }
  lifetime.addEventListener("abort", () => {
    unlisten();
    for (const timer of [quiet, down, working, overdue]) clearTimeout(timer);
  });
}

/**
 * A closing Voilà page ends its kernel by a request that must echo the page's `_xsrf` cookie.
 * Voilà 0.5 never sets one, so the request is refused and kernels pile up. Any random value does.
 */
export function letVoilaEndItsKernel(): void {
  if (!isVoila() || /(^|; )_xsrf=/.test(document.cookie)) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `_xsrf=${token}; path=${pageConfig().baseUrl ?? "/"}; SameSite=Lax`;
}

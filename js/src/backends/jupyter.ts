// What JupyterLab, Notebook and Voilà let a widget see of the kernel, the notebook and the page.
// Other hosts have less, or none of it.

export interface Signal<Value> {
  connect(slot: (sender: unknown, value: Value) => void): void;
  disconnect(slot: (sender: unknown, value: Value) => void): void;
}

export interface Output {
  output_type: string;
  data?: Record<string, unknown>;
  metadata?: Record<string, unknown>;
}

export interface KernelMessage {
  header: { msg_type: string };
  content: Omit<Output, "output_type">;
}

export interface Kernel {
  status?: string;
  statusChanged?: Signal<string>;
  connectionStatusChanged?: Signal<string>;
  disposed?: Signal<unknown>;
  iopubMessage?: Signal<KernelMessage>;
  requestCommInfo?(options: object): Promise<{ content: { comms?: object } }>;
}

export interface Outputs {
  toJSON(): Output[];
  add(output: Output): void;
  set(index: number, output: Output): void;
}

export interface Manager {
  kernel?: Kernel | null;
  context?: { path?: string; model?: { cells?: Iterable<{ id: string; outputs?: Outputs }> } };
  create_view?: unknown;
  has_model?(id: string): boolean;
  get_model?(id: string): Promise<WidgetModel>;
}

export interface WidgetModel {
  model_id: string;
  comm_live?: boolean;
  get(name: string): unknown;
}

/** Listens to one of Jupyter's signals until `lifetime` is aborted. */
export function subscribe<Value>(
  signal: Signal<Value> | undefined,
  lifetime: AbortSignal,
  listener: (value: Value) => void,
): void {
  const slot = (_: unknown, value: Value) => listener(value);
  signal?.connect(slot);
  lifetime.addEventListener("abort", () => signal?.disconnect(slot));
}

interface PageConfig {
  baseUrl?: string;
  hubUser?: string;
  appUrl?: string;
}

export function pageConfig(): PageConfig {
  try {
    return JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "") ?? {};
  } catch {
    return {};
  }
}

export const isVoila = (): boolean => pageConfig().appUrl === "voila/";

/**
 * Names whoever is using this page. All the users of a JupyterHub share one origin, and so one
 * storage when they take turns at a computer. The user who is logged in counts, and not the
 * owner of the server that is being visited.
 */
export function userScope({ baseUrl, hubUser }: PageConfig, path: string): string {
  const [, hub = "", owner] = /^(.*?)\/user\/([^/]+)\//.exec(baseUrl ?? path) ?? [];
  const user = hubUser ? encodeURIComponent(hubUser).replaceAll("%40", "@") : owner;
  return user ? `${hub}/user/${user}/` : (baseUrl ?? "/");
}

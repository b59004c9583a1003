// What JupyterLab, Notebook and Voilà let a widget see. Other hosts have less, or none of it.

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

export function follow<Value>(
  signal: Signal<Value> | undefined,
  lifetime: AbortSignal,
  listener: (value: Value) => void,
): void {
  const slot = (_: unknown, value: Value) => listener(value);
  signal?.connect(slot);
  lifetime.addEventListener("abort", () => signal?.disconnect(slot));
}

// Keeps up to date the output in which a notebook saves a board's game: see `widgets/output.py`.
// JupyterLab applies Python's updates only to an output whose cell it saw run. So after a page
// reload, and for a board inside another widget, they are put into the notebook from here.
import { h } from "../dom";
import { type Manager, type Output, type Outputs, subscribe, type WidgetModel } from "./jupyter";

const WIDGET = "application/vnd.jupyter.widget-view+json";

const boardOf = ({ metadata }: Pick<Output, "metadata">) =>
  (metadata?.["eigen-widget"] as { board?: string } | undefined)?.board;

const widgetOf = ({ data }: Output) => (data?.[WIDGET] as { model_id?: string })?.model_id;

/** Hides the board's output for as long as this element is in the page. */
export function hideSavedOutput(id: string): HTMLElement {
  const kept = `.eigen-kept-${CSS.escape(id)}`;
  return h("style", "", `${kept},.jp-OutputArea-child:has(>*>${kept}){display:none}`);
}

/** The saved output of one board, in every cell that shows that board. */
export class NotebookOutput {
  /** The updates so far, chained so that they are applied in order. */
  private applying: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly manager: Manager | undefined,
    private readonly id: string,
    lifetime: AbortSignal,
  ) {
    subscribe(manager?.kernel?.iopubMessage, lifetime, ({ header, content }) => {
      if (header.msg_type !== "update_display_data" || boardOf(content) !== id) return;
      const { data, metadata } = content;
      const apply = () => this.apply({ output_type: "display_data", data, metadata });
      this.applying = this.applying.then(apply).catch(console.error);
    });
  }

  /** Whether a cell that shows the board lacks an output with this record. */
  async isBehind(record: () => string): Promise<boolean> {
    // A study adds tags of its own to each game.
    const turns = () => record().replace(/^.*?\n\n/s, "\n\n");
    const lacksIt = (outputs: Output[]) => {
      const kept = outputs.find((output) => boardOf(output) === this.id);
      // Python sends one right after a board that is displayed by itself.
      if (!kept) return !outputs.some((output) => widgetOf(output) === this.id);
      return !`${kept.data?.["text/plain"]}`.includes(turns());
    };
    return (await this.cells()).some((outputs) => lacksIt(outputs.toJSON()));
  }

  private async apply(latest: Output): Promise<void> {
    for (const outputs of await this.cells()) {
      const shown = await this.widgetsIn(outputs);
      const all = outputs.toJSON();
      for (const [index, output] of all.entries()) {
        const isStale = output.data?.["text/html"] !== latest.data?.["text/html"];
        if (boardOf(output) === this.id && isStale) outputs.set(index, latest);
      }
      if (all.some((output) => boardOf(output) === this.id) || !shown.has(this.id)) continue;
      // A box may show one board after another, and each takes the output of the last.
      const spare = all.findIndex((output) => !shown.has(boardOf(output) ?? this.id));
      if (spare < 0) outputs.add(latest);
      else outputs.set(spare, latest);
    }
  }

  /** The outputs of each cell that shows the board. */
  private async cells(): Promise<Outputs[]> {
    const found: Outputs[] = [];
    for (const { outputs } of [...(this.manager?.context?.model?.cells ?? [])]) {
      if (outputs && (await this.widgetsIn(outputs)).has(this.id)) found.push(outputs);
    }
    return found;
  }

  /** Looks through boxes, tabs and Output widgets. */
  private async widgetsIn(outputs: Outputs): Promise<Set<string | undefined>> {
    const ids = new Set(outputs.toJSON().map(widgetOf));
    for (const id of ids) {
      const model = id && this.manager?.has_model?.(id) && (await this.manager.get_model?.(id));
      if (!model) continue;
      const list = <Item>(name: string) => [model.get(name) ?? []].flat() as Item[];
      for (const child of list<WidgetModel>("children")) ids.add(child.model_id);
      for (const output of list<Output>("outputs")) ids.add(widgetOf(output));
    }
    return ids;
  }
}

// Text for the clipboard, with a way to copy it by hand where that is not allowed.
import { attrs, h, show } from "../dom";

/** A text box that copies to the clipboard, and shows itself only if the browser refuses. */
export class CopyBox {
  readonly el = attrs(h("textarea", "copy"), { readonly: "", hidden: "", rows: 2 });

  constructor(label: string) {
    attrs(this.el, { "aria-label": label });
  }

  /** Resolves to what the reader should be told. */
  async copy(text: string, done: string): Promise<string> {
    this.el.value = text;
    try {
      await navigator.clipboard.writeText(text);
      show(this.el, false);
      return done;
    } catch {
      show(this.el, true);
      this.el.focus();
      this.el.select();
      return "This page may not use the clipboard: copy the selected text.";
    }
  }
}

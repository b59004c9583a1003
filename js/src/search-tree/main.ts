// The bundle's entry: an element that turns a search's picture into its interactive view.
import { h } from "../dom";
import { followTheme } from "../theme";
import { STYLES } from "./styles";
import { SearchView } from "./view";

/** As in render/search_view.py. */
const TAG = "eigen-search-tree-1";

/** The custom element that holds a `SearchView`. */
class SearchTreeElement extends HTMLElement {
  private view: SearchView | undefined;
  private attached: AbortController | undefined;

  connectedCallback(): void {
    if (!this.view) {
      this.view = new SearchView(JSON.parse(this.dataset.tree ?? ""));
      this.attachShadow({ mode: "open" }).append(h("style", "", STYLES), this.view.el);
      this.dataset.lmSuppressShortcuts = "true";
    }
    this.attached = new AbortController();
    followTheme(this.view.el, false, this.attached.signal);
    this.view.redraw();
  }

  disconnectedCallback(): void {
    this.attached?.abort();
    this.view?.pause();
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, SearchTreeElement);

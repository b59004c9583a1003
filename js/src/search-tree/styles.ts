// The view's styles, which its shadow root keeps apart from the page's.
import { look } from "../board/shapes";

const { dark, light } = look.piece;

export const STYLES = `
:host { display: block; container-type: inline-size }
* { box-sizing: border-box; margin: 0 }
.search { --ink: #22262e; --faint: #5a606c; --edge: #b4bac4; --accent: #1765c8; --cut: #c81e1e;
  --cut-area: #e0706b; --wash: #8881;
  display: grid; gap: 10px 16px; grid-template-columns: minmax(0, 1fr) min(34%, 420px);
  max-width: 1500px; color: var(--ink); font: 14px/1.35 Inter, system-ui, sans-serif;
  text-align: left; white-space: normal }
.search[data-theme="dark"] { --ink: #e8eaee; --faint: #aeb4bf; --edge: #666e7d; --accent: #7ab4ff;
  --cut: #ff8a80; color-scheme: dark }
header, figure, .replay { grid-column: 1 / -1 }
h2 { font-size: 17px }
header p, .facts, small { color: var(--faint) }
:focus-visible { outline: 2px solid var(--accent) }
.overview { display: block; width: 100%; height: 48px; cursor: pointer }
.branches { height: var(--height, 410px); overflow: auto; overflow-anchor: none; user-select: none;
  border-radius: 6px; background: var(--wash) }
.sheet { position: relative; overflow: clip }
.sheet svg { position: absolute; overflow: visible; fill: none; stroke: var(--edge); stroke-width: 1.3 }
.best { stroke: var(--accent); stroke-width: 3 }
.cut { stroke-dasharray: 3 3 }
.pill, .remark { position: absolute; display: flex; justify-content: space-between; align-items: center;
  height: 22px; margin-top: -11px; padding: 0 7px; font-size: 12.5px; white-space: nowrap }
.pill { border: 1px solid var(--edge); border-radius: 5px; cursor: pointer }
.pill.dark { background: ${dark.tile}; color: ${dark.peg} }
.pill.light { background: ${light.tile}; color: ${light.peg} }
.pill:hover { box-shadow: 0 0 0 2px var(--edge) }
.pill[aria-selected="true"] { outline: 2.5px solid var(--accent); outline-offset: 1px }
.pill small { position: absolute; left: calc(100% + 6px); font-size: 11px }
.remark, .pill i { color: var(--cut); font-style: normal }
.board { display: block; width: 100%; max-height: calc(var(--height, 410px) - 125px); margin-bottom: 4px;
  font-size: 24px; text-anchor: middle; fill: var(--faint) }
.chosen { height: var(--height, 410px); overflow: clip }
.line { font-weight: 600 }
.replay { display: flex; flex-wrap: wrap; gap: 4px; align-items: center }
.replay input { flex: 1 1 120px; margin: 0 8px; accent-color: var(--accent) }
.replay p { flex: 0 0 100%; min-height: 1.35em; font-variant-numeric: tabular-nums }
button { display: flex; gap: 6px; align-items: center; justify-content: center; min-width: 34px; height: 32px;
  padding: 0 8px; border: 1px solid var(--edge); border-radius: 6px; background: none; color: inherit;
  font: inherit; cursor: pointer }
button:hover { background: var(--wash) }
button.play { width: 92px }
button svg { width: 14px; height: 14px; fill: none; stroke: currentColor; stroke-width: 2;
  stroke-linecap: round; stroke-linejoin: round }
@container (max-width: 560px) {
  .search { grid-template-columns: minmax(0, 1fr) }
  .branches { height: 250px }
  .chosen { height: 230px; font-size: 13px; display: grid; gap: 10px; grid-template-columns: 1fr 1fr }
}`;

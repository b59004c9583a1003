// A double click is one click. Its second half never lands on what the first has brought there.

/** After this long, a run of clicks on one spot is meant. */
const DOUBLE_CLICK_MS = 700;

export function guardClicks(root: HTMLElement): void {
  let last: { control: Element | null; time: number } | undefined;
  root.addEventListener(
    "click",
    (event) => {
      const target = event.target as Element;
      if (target.closest("textarea,select,input")) return;
      const control = target.closest("button,[role=gridcell]");
      const isRepeat = last && event.detail > 1 && event.timeStamp - last.time < DOUBLE_CLICK_MS;
      const mayRepeat =
        control === last?.control && control?.matches("[data-repeats],[data-square]");
      if (isRepeat && !mayRepeat) event.stopPropagation();
      else last = { control, time: event.timeStamp };
    },
    true,
  );
}

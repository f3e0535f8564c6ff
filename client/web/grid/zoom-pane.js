// A window on a large grid: one finger pans it, two fingers or Ctrl and the wheel zoom it, and the page stays still.

const SMALLEST_TO_TAP_PX = 26;
const LARGEST_CELL_PX = 64;

export class ZoomPane extends HTMLElement {
  #zoom = 1;
  /** The distance between two fingers at the last touch event. */
  #spread = 0;

  constructor() {
    super();
    this.addEventListener("touchstart", (event) => this.#pinch(event), { passive: false });
    this.addEventListener("touchmove", (event) => this.#pinch(event), { passive: false });
    this.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.addEventListener("reveal", (event) => this.#reveal(/** @type {CustomEvent} */ (event).detail));
  }

  connectedCallback() {
    // The grid is drawn into the pane just after the pane is put on the page.
    queueMicrotask(() => {
      this.zoomBy(Math.max(1, SMALLEST_TO_TAP_PX / this.#cellPx()));
      this.scrollTo(0, 0);
    });
  }

  /** Keeps still the point `x`, `y` of the pane. @param {number} factor */
  zoomBy(factor, x = this.clientWidth / 2, y = this.clientHeight / 2) {
    const zoom = Math.max(1, this.#zoom * Math.min(factor, LARGEST_CELL_PX / this.#cellPx()));
    const grown = zoom / this.#zoom;
    const [left, top] = [(this.scrollLeft + x) * grown - x, (this.scrollTop + y) * grown - y];
    this.#zoom = zoom;
    this.style.setProperty("--zoom", String(zoom));
    this.scrollTo(left, top);
  }

  #cellPx() {
    return this.querySelector("[role=gridcell]")?.getBoundingClientRect().width || SMALLEST_TO_TAP_PX;
  }

  /** @param {number} factor @param {number} clientX @param {number} clientY */
  #zoomAt(factor, clientX, clientY) {
    const pane = this.getBoundingClientRect();
    this.zoomBy(factor, clientX - pane.left, clientY - pane.top);
  }

  /** @param {TouchEvent} event */
  #pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (event.type === "touchmove" && this.#spread) {
      this.#zoomAt(spread / this.#spread, (a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    }
    this.#spread = spread;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.#zoomAt(Math.exp(-event.deltaY / 200), event.clientX, event.clientY);
  }

  /** Pans to a cell that is mostly out of sight. One that could be tapped stays under the finger. @param {Element} cell */
  #reveal(cell) {
    const [pane, box] = [this.getBoundingClientRect(), cell.getBoundingClientRect()];
    /** @param {number} before @param {number} after how far the cell sticks out at each end */
    const shift = (before, after) => {
      if (Math.max(before, after) < box.width * 0.7) return 0;
      return before > 0 ? -before - 2 * box.width : after + 2 * box.width;
    };
    this.scrollBy(
      shift(pane.left - box.left, box.right - pane.right),
      shift(pane.top - box.top, box.bottom - pane.bottom),
    );
  }
}
customElements.define("zoom-pane", ZoomPane);

import { button } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./strings.js";

const SHOWN_MS = 8000;

/** A line at the foot of the view that goes by itself, but not while it has the focus. */
export class Notice {
  /** @type {{text: string, undo?: () => void, returnFocus?: () => void} | null} */
  #current = null;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * @param {string} text
   * @param {() => void} [undo]
   * @param {() => void} [returnFocus] Called when the user is done with the notice.
   */
  say(text, undo, returnFocus) {
    const said = { text, undo, returnFocus };
    this.#current = said;
    this.redraw();
    const expire = () => {
      if (this.#current !== said) return;
      if (document.querySelector(".notice:focus-within")) setTimeout(expire, SHOWN_MS);
      else this.dismiss();
    };
    setTimeout(expire, SHOWN_MS);
  }

  dismiss() {
    this.#current = null;
    this.redraw();
  }

  element() {
    const { text, undo, returnFocus } = this.#current ?? {};
    const leave = () => {
      this.dismiss();
      returnFocus?.();
    };
    const takeBack = () => {
      undo?.();
      leave();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      leave();
    };
    const line = text && h("div", {}, h("p", {}, text), undo && button(t("undo"), takeBack));
    return h("div", { class: "notice", role: "status", onkeydown }, line);
  }
}

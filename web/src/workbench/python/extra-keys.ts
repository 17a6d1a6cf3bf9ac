// The keys that Python needs and an on-screen keyboard hides. The stylesheet shows them on touch screens.

import { indentLess, indentMore } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { button, el } from "../../dom";

const SYMBOLS = [":", "(", ")", "=", "'", "_", "+", "-", "*", "/", "%", "<", ">", "[", "]"];

export function extraKeys(view: EditorView): HTMLElement {
  const key = (face: string, label: string, press: () => unknown): HTMLElement => {
    const pressAndStay = (): void => {
      press();
      view.focus();
    };
    // Taking the focus would close the on-screen keyboard.
    const onmousedown = (event: Event): void => event.preventDefault();
    return button(face, pressAndStay, { class: "extra-key", "aria-label": label, onmousedown });
  };
  const type = (text: string): void =>
    view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  return el(
    "div",
    { class: "extra-keys", role: "group", "aria-label": "Extra keys" },
    key("⇥", "Indent", () => indentMore(view)),
    key("⇤", "Take away an indent", () => indentLess(view)),
    ...SYMBOLS.map((symbol) => key(symbol, `Type ${symbol}`, () => type(symbol))),
  );
}

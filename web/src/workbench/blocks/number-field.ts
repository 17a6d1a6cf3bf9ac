// The number block. Blockly's own holds a double, which rounds past 2⁵³, and reads "1,5" as 15.

import * as Blockly from "blockly/core";
import { hasTouchScreen } from "../../dom";

const DECIMAL = /^-?(\d+(\.\d*)?|\.\d+)$/;
const ADVICE = "Write a number with digits only, like 1500. For a decimal, use a dot, like 1.5.";

/** The field's height on a touch screen, in workspace units. That is 36 pixels at the smallest starting zoom. */
const TOUCH_TARGET = 52;

/** Keeps the digits as text. */
class ExactNumber extends Blockly.FieldTextInput {
  private wasRefused = false;

  protected override doClassValidation_(typed?: unknown): string | null {
    // Only full-width characters are normalised, because NFKC on the whole text would read 2³ as 23.
    const narrow = String(typed).replace(/[－．０-９]/g, (wide) => wide.normalize("NFKC"));
    const text = narrow.replace("−", "-").trim();
    this.wasRefused = text !== "" && !DECIMAL.test(text);
    if (!DECIMAL.test(text)) return null;
    return text
      .replace(/\.$/, "")
      .replace(/^(-?)\./, "$10.")
      .replace(/^(-?)0+(?=\d)/, "$1");
  }

  override onFinishEditing_(): void {
    const workspace = this.getSourceBlock()?.workspace;
    if (this.wasRefused && workspace instanceof Blockly.WorkspaceSvg) {
      Blockly.dialog.toast(workspace, { message: ADVICE, duration: 8 });
    }
  }

  protected override widgetCreate_(): HTMLInputElement | HTMLTextAreaElement {
    const input = super.widgetCreate_();
    input.inputMode = "decimal";
    return input;
  }

  protected override updateSize_(margin?: number): void {
    super.updateSize_(margin);
    if (!hasTouchScreen()) return;
    const textWidth = this.size_.width;
    this.size_ = new Blockly.utils.Size(Math.max(textWidth, TOUCH_TARGET / 2), TOUCH_TARGET);
    this.positionTextElement_((this.size_.width - textWidth) / 2, textWidth);
  }

  override getAriaTypeName(): string {
    return "number";
  }

  /** A JSON number, as other Blockly editors expect, whenever that loses nothing. */
  override saveState(): number | string {
    const digits = this.getValue() ?? "0";
    const number = Number(digits);
    return String(number) === digits && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : digits;
  }

  override loadState(state: number | string): void {
    this.setValue(state.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 20 }));
  }
}

export function defineNumberBlock(): void {
  Blockly.Blocks.math_number = {
    init(this: Blockly.Block): void {
      this.appendDummyInput().appendField<string>(new ExactNumber("0", undefined, { spellcheck: false }), "NUM");
      this.setOutput(true, "Number");
      this.setStyle("math_blocks");
    },
  };
}

/** Reads a workspace. Its numbers are put in quotes first, or `JSON.parse` would round the big ones. */
export function parseExactly(json: string): object {
  return JSON.parse(json.replace(/("NUM"\s*:\s*)(-?[\d.]+)(?=\s*[,}])/g, '$1"$2"'));
}

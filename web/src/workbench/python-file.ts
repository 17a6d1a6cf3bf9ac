// Opens a `.py` file from the student's computer, and downloads the program as one.

import { download, el, quietButton } from "../dom";

/** The most that a draft or an attempt can hold. */
const MAX_KIB = 64;

export interface FileOptions {
  name(source: string): string;
  /** Null if there is no program to download. */
  python(): Promise<string | null>;
  /** Null for an editor that cannot show Python. */
  open: ((source: string, name: string) => void) | null;
  refuse(message: string): void;
}

export function fileButtons({ name, python, open, refuse }: FileOptions): HTMLElement {
  const picker = el("input", { type: "file", accept: ".py,.txt,text/x-python", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const source = await read(file).catch((problem: Error) => refuse(problem.message));
    picker.value = "";
    if (source !== undefined) open?.(source, file.name);
  });
  const save = async (): Promise<void> => {
    const source = await python();
    if (source !== null) download(new Blob([source], { type: "text/x-python" }), `${name(source)}.py`);
  };
  return el(
    "div",
    { class: "file-buttons" },
    open && picker,
    open && quietButton("Open a file", () => picker.click()),
    quietButton("Download", save),
  );
}

/** A file's name, from a comment on the program's first line. Empty if there is none. */
export function nameIn(source: string): string {
  const comment = /^\s*#(.*)/.exec(source)?.[1] ?? "";
  return (comment.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, 40);
}

async function read(file: File): Promise<string> {
  if (file.size > MAX_KIB * 1024) throw new Error(`${file.name} is too long. A program can have ${MAX_KIB} KiB.`);
  const text = await file.text();
  if (!text.includes("\ufffd") && !text.includes("\0")) return text;
  throw new Error(`${file.name} is not plain text in UTF-8. Save it again as a .py file in UTF-8, and open that.`);
}

// Opens a `.py` file from the student's computer, and downloads the program as one.

import { type Child, download, el, quietButton } from "../dom";

/** The most that a draft or an attempt can hold. */
const MAX_KIB = 64;

/** `open` gets the text of the file that the student chooses, and `refuse` the reason why it cannot be opened. */
export function fileOpener(open: (source: string, name: string) => void, refuse: (message: string) => void): Child[] {
  const picker = el("input", { type: "file", accept: ".py,.txt,text/x-python", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const source = await read(file).catch((problem: Error) => refuse(problem.message));
    picker.value = "";
    if (source !== undefined) open(source, file.name);
  });
  return [picker, quietButton("Open a file", () => picker.click())];
}

export function downloadPython(source: string, name: string): void {
  download(new Blob([source], { type: "text/x-python" }), `${name}.py`);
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

// Puts files from the author's computer into the working copy.

import { alertNotice, el, fill, find } from "../dom";
import { orElse } from "../fallible";
import type { WorkingCopy } from "./working-copy";

export const isPicture = (name: string): boolean => /\.(gif|jpe?g|png|svg|webp)$/i.test(name);

/** Throws an error whose message is for the author. */
export async function upload(copy: WorkingCopy, path: string, file: File): Promise<void> {
  const limit = Number(find("#author").dataset.fileLimit);
  if (file.size > limit) throw new Error(`“${file.name}” is over ${limit >> 20} MiB. Make it smaller first.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = orElse(null, () => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  if (text !== null) return copy.add({ [path]: text }, {});
  return copy.add({}, { [path]: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
}

/** Calls `use` on each file, or file's name, in turn, and shows any errors in `problems`. */
export async function useEach<Item>(
  files: Item[],
  problems: HTMLElement,
  use: (file: Item) => Promise<void>,
): Promise<void> {
  fill(problems);
  for (const file of files) {
    await use(file).catch(({ message }: Error) => problems.append(alertNotice("bad small", message)));
  }
}

/** A button that opens the computer's own file chooser. */
export function picker(label: string, use: (files: File[]) => unknown, accept?: string): HTMLElement {
  const input = el("input", { type: "file", class: "visually-hidden", multiple: true, accept });
  input.addEventListener("change", () => {
    use([...(input.files ?? [])]);
    input.value = "";
  });
  return el("label", { class: "button small picker" }, label, input);
}

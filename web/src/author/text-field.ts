// Markdown beside its preview. A picture can be dropped or pasted into it.

import { el, fill } from "../dom";
import { isPicture, picker, upload, useEach } from "./uploads";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

export interface TextField {
  element: HTMLElement;
  spot: Spot;
  /** Takes the server's sanitised HTML. */
  showHtml(html: string): void;
  /** Adds a paragraph after the one that holds the caret. */
  insert(text: string): void;
}

export function textField(copy: WorkingCopy, path: string, label: string, help: string): TextField {
  const area = el("textarea", {
    id: "markdown",
    dir: "auto",
    readonly: !copy.canChange,
    "aria-describedby": "markdown-help",
  });
  area.value = copy.content.files[path] ?? "";
  const spot = new Spot(path, area);
  const problems = el("div", { class: "field-remarks" });
  const preview = el("div", { class: "prose well", role: "region", "aria-label": "Preview", tabindex: 0 });
  const edited = (): void => {
    copy.content.files[path] = area.value;
    fill(spot.remarks);
    copy.edited();
  };
  area.addEventListener("input", edited);

  const addPicture = async (file: File, isLast: boolean): Promise<void> => {
    if (!isPicture(file.name)) throw new Error(`“${file.name}” is not a GIF, JPEG, PNG, SVG or WebP picture.`);
    const name = freeName(copy, file.name);
    await upload(copy, name, file);
    // Insert the picture after the caret's line, which may hold another one. Its alt text starts as the file's name.
    const at = `${area.value}\n`.indexOf("\n", area.selectionEnd);
    const words = file.name.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, " ");
    area.setRangeText(`\n\n![${words}](${name})\n\n`, at, at, "end");
    if (isLast) {
      area.focus();
      area.setSelectionRange(at + "\n\n![".length, at + "\n\n![".length + words.length);
    }
    edited();
  };
  const addPictures = (files: File[]): Promise<void> =>
    useEach(files, problems, (file) => addPicture(file, file === files.at(-1)));
  const receive = (event: Event, data: DataTransfer | null): void => {
    // A word processor puts a picture of the text on the clipboard beside the text itself.
    const isText = event.type === "paste" && data?.types.includes("text/rtf");
    if (!data?.files.length || isText || !copy.canChange) return;
    event.preventDefault();
    void addPictures([...data.files]);
  };
  area.addEventListener("paste", (event) => receive(event, event.clipboardData));

  const element = el(
    "div",
    {
      class: "text-field columns",
      ondragover: (event: DragEvent) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
      ondrop: (event: DragEvent) => receive(event, event.dataTransfer),
    },
    el(
      "div",
      { class: "field" },
      el("label", { for: "markdown" }, label),
      el("small", { id: "markdown-help" }, help),
      area,
      copy.canChange && picker("Add a picture", addPictures, "image/*"),
      problems,
      spot.remarks,
    ),
    el("div", { class: "field" }, el("h2", {}, "Preview"), el("small", {}, "As students will read it."), preview),
  );
  let shown = "";
  const showHtml = (html: string): void => {
    if (html !== shown) preview.innerHTML = html;
    shown = html;
  };
  const insert = (text: string): void => {
    const end = area.value.indexOf("\n\n", area.selectionEnd);
    const at = end < 0 || area.selectionEnd === 0 ? area.value.trimEnd().length : end;
    area.setRangeText(`\n\n${text}`, at, at, "end");
    area.focus();
    edited();
  };
  return { element, spot, showHtml, insert };
}

/** An unused file name that needs no escaping in Markdown. Lessons share a folder, so their slug comes first. */
function freeName(copy: WorkingCopy, wanted: string): string {
  const [, stem = "", extension = ""] = wanted.toLowerCase().match(/^(.*)(\.\w+)$/) ?? [];
  const words = stem.match(/[a-z0-9]+/g) ?? ["picture"];
  const start = (copy.isLesson ? `${copy.place.split("/")[2]}-` : "") + words.join("-").slice(0, 40);
  const taken = new Set(copy.paths.map((it) => it.toLowerCase()));
  for (let number = 1; ; number++) {
    const name = `${start}${number > 1 ? `-${number}` : ""}${extension}`;
    if (!taken.has(name)) return name;
  }
}

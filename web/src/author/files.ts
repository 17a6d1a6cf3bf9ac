// The files view: shows the working copy as a folder of files.

import type { Remark } from "../api-types";
import { button, type Child, el, fill, quietButton, row, VERBATIM } from "../dom";
import { CodeField } from "./code-field";
import { MANIFEST } from "./merge";
import { isPicture, picker, upload, useEach } from "./uploads";
import type { Spot, View } from "./view";
import type { WorkingCopy } from "./working-copy";

const SUGGESTED = {
  "cases.py": "Generates cases",
  "checker.py": "Judges answers where several are right",
  "given.py": "Runs before the student's code",
  "player.py": "Plays a game",
  "solutions/other.py": "Another right answer",
  "mistakes/name.py": "A typical wrong answer",
  "files/data.txt": "Data that students' code can open",
};

export class FilesView implements View {
  readonly element: HTMLElement;
  spots: Spot[] = [];
  private readonly list = el("ul", { class: "plain" });
  private readonly shown = el("div", { class: "stack tight" });
  private readonly problems = el("div", { class: "field-remarks" });
  private path = "";

  /** `onOpen` is called whenever `spots` has changed. The `wanted` file is shown first. */
  constructor(
    private readonly copy: WorkingCopy,
    private readonly onOpen: () => void,
    wanted = "",
  ) {
    copy.dropForm();
    const tools = copy.canChange && this.tools();
    const side = el("nav", { class: "stack tight", "aria-label": "Files" }, this.list, tools, this.problems);
    this.element = el("div", { class: "card files-view" }, side, this.shown);
    void this.open(this.paths().includes(wanted) ? wanted : this.firstPath());
  }

  async goTo(remark: Remark): Promise<void> {
    if (!this.paths().includes(remark.file)) return;
    await this.open(remark.file);
    this.spots[0]?.goTo(remark);
  }

  private paths(): string[] {
    const depth = (path: string): number => Number(path.includes("/"));
    return this.copy.paths.sort((one, other) => depth(one) - depth(other) || one.localeCompare(other));
  }

  private firstPath(): string {
    const paths = this.paths();
    return paths.find((path) => (this.copy.isLesson ? path.endsWith(".md") : path === MANIFEST)) ?? paths[0] ?? "";
  }

  private async open(path: string): Promise<void> {
    this.path = path;
    const opener = (each: string): HTMLElement =>
      button(each, () => this.open(each), { class: "file-name", "aria-current": each === path && "true" });
    const hadFocus = this.list.contains(document.activeElement);
    fill(this.list, ...this.paths().map((each) => el("li", {}, opener(each))));
    if (hadFocus) this.list.querySelector<HTMLElement>("[aria-current]")?.focus();
    const field = path in this.copy.content.files ? new CodeField(this.copy, path, { label: path }) : null;
    this.spots = field ? [field] : [];
    fill(this.shown, field?.element ?? (path && this.binary(path)), this.copy.canChange && path && this.fileTools());
    await field?.ready;
    this.onOpen();
  }

  private binary(path: string): Child {
    const type = path.split(".").at(-1)?.toLowerCase().replace("jpg", "jpeg");
    const source = `data:image/${type};base64,${this.copy.content.binaries[path]}`;
    const content = isPicture(path)
      ? el("img", { src: source, alt: path })
      : el("p", { class: "muted" }, "This file is not UTF-8 text.");
    return el("div", { class: "field" }, el("h2", {}, path), content);
  }

  private fileTools(): HTMLElement {
    const { copy, path } = this;
    const remove = (): void => {
      if (!confirm(`Delete ${path}?`)) return;
      copy.remove(path);
      copy.edited();
      void this.open(this.firstPath());
    };
    const rename = async (): Promise<void> => {
      const name = prompt("The file's new name, with its folder:", path)?.trim();
      if (!name || name === path) return;
      const only = (all: Record<string, string>) => (path in all ? { [name]: all[path] ?? "" } : {});
      await this.create(name, () => copy.add(only(copy.content.files), only(copy.content.binaries), path));
    };
    const isEssential = this.copy.isLesson && path.endsWith(".md");
    return row(quietButton("Rename this file", rename), !isEssential && quietButton("Delete this file", remove));
  }

  private create(name: string, make: () => Promise<void>): Promise<void> {
    return useEach([name], this.problems, async (path) => {
      if (this.paths().includes(path)) throw new Error(`There is already a ${path}.`);
      await make();
      await this.open(path);
    });
  }

  private tools(): HTMLElement {
    const name = el("input", { ...VERBATIM, list: "suggested-files", required: true });
    const suggested = Object.entries(this.copy.isLesson ? {} : SUGGESTED).map(([value, about]) =>
      el("option", { value }, about),
    );
    const add = async (event: Event): Promise<void> => {
      event.preventDefault();
      const path = name.value.trim();
      await this.create(path, () => this.copy.add({ [path]: "" }, {}));
      if (this.path === path) name.value = "";
    };
    const receive = async (file: File): Promise<void> => {
      const staysOutside =
        this.copy.isLesson || isPicture(file.name) || /\.(py|md|toml)$|^starter\.json$/.test(file.name);
      const path = (staysOutside ? file.name : `files/${file.name}`).normalize();
      if (this.paths().includes(path) && !confirm(`Replace ${path}?`)) return;
      await upload(this.copy, path, file);
      await this.open(path);
    };
    return el(
      "form",
      { class: "stack tight", onsubmit: add },
      el("label", { class: "field" }, "New file", name),
      el("datalist", { id: "suggested-files" }, ...suggested),
      row(
        el("button", { class: "button small" }, "Add"),
        picker("Upload…", (files) => useEach(files, this.problems, receive)),
      ),
    );
  }
}

// Importing a class list: the preview follows what is pasted or chosen, and nothing is stored
// until the teacher confirms.

import { ApiError, api } from "../api";
import type { Import, Preview } from "../api-types";
import { button, fill, find, notice } from "../dom";
import { counted } from "../format";
import { Timer } from "../timer";
import { openCards } from "./cards";
import { columnChooser } from "./roster-columns";
import { type Choices, count, studentList } from "./roster-preview";

const TYPING_PAUSE_MS = 300;

/** A class list, and the teacher's choices about its columns and rows. */
interface Upload {
  list: Blob;
  /** The column layout as a query string. Empty until the teacher changes it. */
  layout: string;
  choices: Choices;
}

export function mountRoster(): void {
  const root = document.querySelector<HTMLElement>("#roster");
  if (root) new RosterImport(root);
}

class RosterImport {
  private readonly path: string;
  private readonly picker: HTMLInputElement;
  /** Counts changes to the list, so that a slow preview never replaces a newer one. */
  private latest = 0;

  constructor(private readonly root: HTMLElement) {
    this.path = `/classes/${root.dataset.class}`;
    this.picker = find("[type=file]", root);
    const text = find<HTMLTextAreaElement>("textarea", root);
    const begin = (list: Blob) => this.loadPreview({ list, layout: "", choices: new Map() });
    const typing = new Timer(() => begin(new Blob([text.value])));
    text.addEventListener("input", () => {
      this.picker.value = "";
      this.invalidatePreview();
      typing.start(TYPING_PAUSE_MS);
    });
    // Choosing the same file again, after correcting it, has to count as a change.
    this.picker.addEventListener("click", () => {
      this.picker.value = "";
    });
    this.picker.addEventListener("change", () => this.picker.files?.[0] && begin(this.picker.files[0]));
  }

  private part<Found extends HTMLElement>(name: string): Found {
    return find(`[data-part=${name}]`, this.root);
  }

  private say(...notices: [tone: string, message: string | null | undefined][]): void {
    const shown = notices.map(([tone, text]) => text && notice(`written ${tone}`, text));
    fill(this.part("message"), ...shown);
  }

  /** The preview on show is out of date, so it must not be confirmed. */
  private invalidatePreview(): number {
    this.part("students").querySelector(".primary")?.setAttribute("disabled", "");
    return ++this.latest;
  }

  private async loadPreview(upload: Upload): Promise<void> {
    const mine = this.invalidatePreview();
    const hasList = upload.list.size > 0 || Boolean(this.picker.value);
    this.part("nothing").hidden = hasList;
    try {
      const limit = Number(this.root.dataset.maxBytes);
      if (upload.list.size > limit) throw new Error(`The file is over ${limit / 2 ** 20} MiB. Export a single class.`);
      const query = `${upload.layout}&${choicesOf(upload)}`;
      const preview = await api<Preview>("POST", `${this.path}/roster/preview?${query}`, upload.list);
      if (mine === this.latest) this.showPreview(upload, preview);
    } catch (error) {
      if (mine !== this.latest) return;
      this.say(["bad", hasList ? (error as Error).message : null]);
      this.part("students").hidden = this.part("columns").hidden = true;
      if (error instanceof ApiError && error.isTemporary)
        this.part("message").append(button("Try again", () => this.loadPreview(upload)));
    }
  }

  private showPreview(upload: Upload, preview: Preview): void {
    const focused = document.activeElement?.id;
    this.say(["bad", preview.problem], ["warn", preview.doubt], ["info", preview.notes.join("\n") || null]);
    this.showStudents(upload, preview);
    this.showColumns(upload, preview);
    if (focused) document.getElementById(focused)?.focus();
  }

  private showStudents(upload: Upload, preview: Preview): void {
    const press = () => {
      const question = this.root.querySelector<HTMLElement>(".is-unsure select");
      return question ? question.focus() : this.confirm(upload, preview, submit);
    };
    const submit = button(action(preview), press, { class: "button primary", disabled: !!preview.problem });
    fill(this.part("students"), submit, ...studentList(preview, upload.choices, () => this.loadPreview(upload)));
    this.part("students").hidden = preview.students.length === 0;
  }

  private showColumns({ list }: Upload, preview: Preview): void {
    const columns = this.part<HTMLDetailsElement>("columns");
    const reassign = () => this.loadPreview({ list, layout: layoutOf(preview), choices: new Map() });
    fill(find(".stack", columns), ...columnChooser(preview, find("template", this.root), reassign));
    columns.hidden = false;
    columns.open ||= preview.columns.length > 1 || Boolean(preview.problem ?? preview.doubt);
  }

  private async confirm(upload: Upload, preview: Preview, pressed: HTMLButtonElement): Promise<void> {
    pressed.disabled = true;
    pressed.textContent = "Importing…";
    try {
      const query = `${layoutOf(preview)}&${choicesOf(upload)}&plan=${preview.plan}`;
      const { cards } = await api<Import>("POST", `${this.path}/roster?${query}`, upload.list);
      if (cards.length > 0) openCards(`${this.path}/cards`, cards);
      else location.assign(`${this.path}/students`);
    } catch (error) {
      // The class has changed since the preview, so the teacher's choices may no longer fit.
      if (error instanceof ApiError && error.status === 409) await this.loadPreview({ ...upload, choices: new Map() });
      this.say(["bad", (error as Error).message]);
      pressed.disabled = false;
      pressed.textContent = "Try again";
    }
  }
}

function action(preview: Preview): string {
  const [unsure, added, changed] = [count(preview, "unsure"), count(preview, "new"), count(preview, "changed")];
  if (unsure > 0) return `Answer ${counted(unsure, "question")} first`;
  if (added > 0 && changed > 0) return `Add ${counted(added, "student")} and update ${changed}`;
  if (added > 0) return `Add ${counted(added, "student")}`;
  return changed > 0 ? `Update ${counted(changed, "student")}` : "Nothing to change: done";
}

function choicesOf({ choices }: Upload): string {
  return `choices=${[...choices].map(([row, choice]) => `${row}:${choice}`).join(",")}`;
}

function layoutOf(preview: Preview): string {
  return `columns=${preview.columns.map((column) => column.holds).join(",")}&heading_row=${preview.heading_row}`;
}

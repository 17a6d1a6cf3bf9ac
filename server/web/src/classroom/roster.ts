// Importing a class list: the preview follows what is pasted or chosen, and nothing is stored
// until the teacher confirms.

import { api } from "../api";
import { button, el, fill, find } from "../dom";
import { type Card, openCards } from "./cards";
import { columnChooser, type Preview, studentList } from "./roster-preview";

const TYPING_PAUSE_MS = 300;

export function mountRoster(): void {
  const root = document.querySelector<HTMLElement>("#roster");
  if (!root) return;
  const path = `/classes/${root.dataset.class}`;
  const text = find<HTMLTextAreaElement>("textarea", root);
  const picker = find<HTMLInputElement>("[type=file]", root);
  const part = (name: string) => find(`[data-part=${name}]`, root);
  const columns = find<HTMLDetailsElement>("[data-part=columns]", root);
  let latest = 0;

  const say = (tone: string, message: string | null) =>
    fill(part("message"), message && el("p", { class: `notice written ${tone}` }, message));

  const confirmImport = async (list: Blob, preview: Preview, pressed: HTMLButtonElement) => {
    pressed.disabled = true;
    pressed.textContent = "Importing…";
    try {
      const { cards } = await api<{ cards: Card[] }>("POST", `${path}/roster?${layoutOf(preview)}`, list);
      if (cards.length > 0) openCards(`${path}/cards`, cards);
      else location.assign(`${path}/students`);
    } catch (error) {
      say("bad", (error as Error).message);
      pressed.disabled = false;
      pressed.textContent = "Try again";
    }
  };

  const show = (list: Blob, preview: Preview) => {
    say(preview.problem ? "bad" : "warn", preview.problem ?? preview.doubt);
    const added = preview.students.filter((student) => student.new).length;
    const label = added > 0 ? `Add ${added} ${added === 1 ? "student" : "students"}` : "Nobody is new: update IDs only";
    const go: HTMLButtonElement = button(label, () => confirmImport(list, preview, go), { class: "button primary" });
    fill(part("students"), go, ...studentList(preview));
    part("students").hidden = preview.students.length === 0;

    const focused = document.activeElement?.id;
    const roles = find<HTMLTemplateElement>("template", root);
    fill(find(".stack", columns), ...columnChooser(preview, roles, () => look(list, layoutOf(preview))));
    columns.hidden = false;
    columns.open ||= preview.columns.length > 1 || Boolean(preview.problem ?? preview.doubt);
    if (focused) document.getElementById(focused)?.focus();
  };

  const look = async (list: Blob, layout = "") => {
    const mine = ++latest;
    part("nothing").hidden = list.size > 0 || Boolean(picker.value);
    try {
      const limit = Number(root.dataset.maxBytes);
      if (list.size > limit) throw new Error(`The file is over ${limit / 2 ** 20} MiB. Export a single class.`);
      const preview = await api<Preview>("POST", `${path}/roster/preview?${layout}`, list);
      if (mine === latest) show(list, preview);
    } catch (error) {
      if (mine !== latest) return;
      say("bad", part("nothing").hidden ? (error as Error).message : null);
      part("students").hidden = columns.hidden = true;
    }
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  text.addEventListener("input", () => {
    picker.value = "";
    // What is on show is no longer what was typed, so it must not be confirmed.
    latest++;
    part("students").querySelector("button")?.setAttribute("disabled", "");
    clearTimeout(timer);
    timer = setTimeout(() => look(new Blob([text.value])), TYPING_PAUSE_MS);
  });
  // Choosing the same file again, after mending it, has to count as a change.
  picker.addEventListener("click", () => {
    picker.value = "";
  });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await look(file);
  });
}

function layoutOf(preview: Preview): string {
  return `columns=${preview.columns.map((column) => column.holds).join(",")}&heading_row=${preview.heading_row}`;
}

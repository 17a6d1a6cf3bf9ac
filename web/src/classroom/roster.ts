// Importing a class list: the preview follows what is pasted or chosen, and nothing is stored
// until the teacher confirms.

import { ApiError, api } from "../api";
import { button, el, fill, find } from "../dom";
import { counted } from "../tower/numbers";
import { type Card, openCards } from "./cards";
import { columnChooser } from "./roster-columns";
import { type Choices, count, type Preview, studentList } from "./roster-preview";

const TYPING_PAUSE_MS = 300;

/** A list, and what the teacher has said about it. */
interface Upload {
  list: Blob;
  /** The columns, once the teacher has changed them. */
  layout: string;
  choices: Choices;
}

export function mountRoster(): void {
  const root = document.querySelector<HTMLElement>("#roster");
  if (!root) return;
  const path = `/classes/${root.dataset.class}`;
  const text = find<HTMLTextAreaElement>("textarea", root);
  const picker = find<HTMLInputElement>("[type=file]", root);
  const part = (name: string) => find(`[data-part=${name}]`, root);
  const columns = find<HTMLDetailsElement>("[data-part=columns]", root);
  let latest = 0;

  const say = (...notices: [tone: string, message: string | null][]) =>
    fill(part("message"), ...notices.map(([tone, text]) => text && el("p", { class: `notice written ${tone}` }, text)));

  /** What is on show is no longer what was asked for, so it must not be confirmed. */
  const outdate = () => {
    part("students").querySelector(".primary")?.setAttribute("disabled", "");
    return ++latest;
  };

  const confirmImport = async (upload: Upload, preview: Preview, pressed: HTMLButtonElement) => {
    pressed.disabled = true;
    pressed.textContent = "Importing…";
    try {
      const query = `${layoutOf(preview)}&${choicesOf(upload)}&plan=${preview.plan}`;
      const { cards } = await api<{ cards: Card[] }>("POST", `${path}/roster?${query}`, upload.list);
      if (cards.length > 0) openCards(`${path}/cards`, cards);
      else location.assign(`${path}/students`);
    } catch (error) {
      // The answers were about the class as it was.
      if (error instanceof ApiError && error.status === 409) await look({ ...upload, choices: new Map() });
      say(["bad", (error as Error).message]);
      pressed.disabled = false;
      pressed.textContent = "Try again";
    }
  };

  const show = (upload: Upload, preview: Preview) => {
    const focused = document.activeElement?.id;
    say(["bad", preview.problem], ["warn", preview.doubt], ["info", preview.notes.join("\n") || null]);
    const press = () => {
      const question = root.querySelector<HTMLElement>(".is-unsure select");
      return question ? question.focus() : confirmImport(upload, preview, go);
    };
    const go: HTMLButtonElement = button(action(preview), press, {
      class: "button primary",
      disabled: !!preview.problem,
    });
    fill(part("students"), go, ...studentList(preview, upload.choices, () => look(upload)));
    part("students").hidden = preview.students.length === 0;

    const reassign = () => look({ list: upload.list, layout: layoutOf(preview), choices: new Map() });
    fill(find(".stack", columns), ...columnChooser(preview, find<HTMLTemplateElement>("template", root), reassign));
    columns.hidden = false;
    columns.open ||= preview.columns.length > 1 || Boolean(preview.problem ?? preview.doubt);
    if (focused) document.getElementById(focused)?.focus();
  };

  const look = async (upload: Upload) => {
    const mine = outdate();
    part("nothing").hidden = upload.list.size > 0 || Boolean(picker.value);
    try {
      const limit = Number(root.dataset.maxBytes);
      if (upload.list.size > limit) throw new Error(`The file is over ${limit / 2 ** 20} MiB. Export a single class.`);
      const preview = await api<Preview>(
        "POST",
        `${path}/roster/preview?${upload.layout}&${choicesOf(upload)}`,
        upload.list,
      );
      if (mine === latest) show(upload, preview);
    } catch (error) {
      if (mine !== latest) return;
      say(["bad", part("nothing").hidden ? (error as Error).message : null]);
      part("students").hidden = columns.hidden = true;
      if (error instanceof ApiError && error.isTemporary)
        part("message").append(button("Try again", () => look(upload)));
    }
  };
  const begin = (list: Blob) => look({ list, layout: "", choices: new Map() });

  let timer: ReturnType<typeof setTimeout> | undefined;
  text.addEventListener("input", () => {
    picker.value = "";
    outdate();
    clearTimeout(timer);
    timer = setTimeout(() => begin(new Blob([text.value])), TYPING_PAUSE_MS);
  });
  // Choosing the same file again, after mending it, has to count as a change.
  picker.addEventListener("click", () => {
    picker.value = "";
  });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await begin(file);
  });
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

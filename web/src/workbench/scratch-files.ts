// Lists the files that a person's scratch programs have written.

import { api } from "../api";
import type { ScratchFile, ScratchFileList } from "../api-types";
import { el, fill, smallButton, smallPrint } from "../dom";
import { counted } from "../format";
import { errorNotice } from "./request-errors";

export async function showScratchFiles(place: HTMLElement): Promise<void> {
  const remove = async (name: string): Promise<void> => {
    if (!confirm(`Delete ${name}? This can't be undone.`)) return;
    const failure = await api("DELETE", "/scratch/files", { name }).catch(errorNotice);
    if (failure) place.append(failure);
    else await showScratchFiles(place);
  };
  try {
    const { files } = await api<ScratchFileList>("GET", "/scratch/files");
    const open = [...place.querySelectorAll("details[open] summary code")].map((name) => name.textContent);
    const rows = files.map((file) => fileView(file, open.includes(file.name), () => remove(file.name)));
    fill(place, ...rows, !files.length && el("p", { class: "muted" }, "You have none yet."));
  } catch (error) {
    if (!place.querySelector("details")) fill(place, errorNotice(error));
  }
}

function fileView({ name, bytes, text, cut }: ScratchFile, open: boolean, remove: () => void): HTMLElement {
  const size = name.endsWith("/") ? "a folder" : counted(bytes, "byte");
  return el(
    "details",
    { class: "file", open },
    el("summary", {}, el("span", {}, el("code", {}, name), " ", el("span", { class: "muted small" }, size))),
    text ? el("pre", { tabindex: 0 }, text) : smallPrint(bytes ? "This file can't be shown as text." : "It is empty."),
    text && cut && smallPrint("This is only its start."),
    el("p", { class: "file-tools" }, smallButton("Delete", remove, { "aria-label": `Delete ${name}` })),
  );
}

// Puts the author's page together: its three views, the live preview, Check and Publish.

import { ApiError, api } from "../api";
import type { Checked, ItemPreview, Published, Remark, WorkingCopy as Stored } from "../api-types";
import { refresh } from "../classroom/refresh";
import { type Child, fill, find, notice } from "../dom";
import { FilesView } from "./files";
import { findings } from "./findings";
import { FindingsSummary } from "./findings-summary";
import { formView } from "./form";
import { saveBeforeLeaving, showStatus } from "./saving-status";
import { Trial } from "./trial";
import type { View } from "./view";
import { type Status, WorkingCopy } from "./working-copy";

type Tab = "form" | "files" | "try";

const RETRY_MS = 3000;

export async function mountAuthor(root: HTMLElement): Promise<void> {
  const place = `/${root.dataset.placeOfItem}`;
  try {
    new AuthorPage(new WorkingCopy(place, await api<Stored>("GET", `${place}/files`)));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    fill(find("#notices"), notice("bad", `${error.message} Reload the page.`));
  }
}

class AuthorPage {
  private readonly findings = find("#findings");
  private readonly summary = new FindingsSummary(this.findings);
  private readonly trial: Trial | null;
  /** The form or the files view. Only one exists at a time, because each holds its own version of the manifest. */
  private view!: View;
  private viewTab: Exclude<Tab, "try"> = "form";
  private preview: { hash: string; of: ItemPreview } | null = null;
  /** The problems that the last check found, and the hash of the files that it checked. */
  private checked: { hash: string; problems: Remark[] } = { hash: "", problems: [] };
  private isBusy = false;

  constructor(private readonly copy: WorkingCopy) {
    const tryPanel = document.querySelector<HTMLElement>("#view-try");
    this.trial = tryPanel && new Trial(copy.place, tryPanel);
    this.select(this.viewTab);
    this.build();
    copy.start({ statusChanged: (status) => this.follow(status), replaced: (by) => this.rebuild(by) });
    saveBeforeLeaving(copy);
    for (const tab of this.tabs()) find(`#tab-${tab}`).addEventListener("click", () => this.open(tab));
    find(".views").addEventListener("keydown", (event) => this.moveFocus(event));
    find("#check").addEventListener("click", () => this.check());
    document.querySelector("#publish")?.addEventListener("click", () => this.run("Publishing…", () => this.publish()));
  }

  private tabs(): Tab[] {
    return this.trial ? ["form", "files", "try"] : ["form", "files"];
  }

  private select(chosen: Tab): void {
    for (const tab of this.tabs()) {
      find(`#tab-${tab}`).setAttribute("aria-selected", String(tab === chosen));
      find(`#view-${tab}`).hidden = tab !== chosen;
    }
  }

  private moveFocus({ key, target }: KeyboardEvent): void {
    const { nextElementSibling, previousElementSibling } = target as HTMLElement;
    const next = key === "ArrowRight" ? nextElementSibling : key === "ArrowLeft" && previousElementSibling;
    if (next instanceof HTMLElement) next.focus();
  }

  /** Shows what another author has saved, and puts the caret back where it was. */
  private rebuild(by: string): void {
    const [panel, top] = [find(`#view-${this.viewTab}`), scrollY];
    const isOpen = panel.querySelector("details")?.open;
    const caret = this.view.spots.map((spot) => spot.caret()).find(Boolean);
    panel.style.minHeight = `${panel.offsetHeight}px`;
    this.build(this.viewTab === "files" ? this.view.spots[0]?.name : undefined);
    if (isOpen) panel.querySelector("details")?.setAttribute("open", "");
    void Promise.all(this.view.spots.map((spot) => spot.ready)).then(() => {
      if (caret) this.view.spots.find(({ name }) => name === caret.spot)?.restore(caret);
      panel.style.minHeight = "";
      scrollTo(0, top);
    });
    this.tell("info", `${by} has changed this too. Their changes are here now.`);
  }

  private build(path?: string): void {
    if (this.copy.needsFilesView && this.viewTab === "form") {
      this.viewTab = "files";
      this.select("files");
    }
    this.view = this.viewTab === "form" ? formView(this.copy) : new FilesView(this.copy, () => this.annotate(), path);
    for (const tab of ["form", "files"]) fill(find(`#view-${tab}`), tab === this.viewTab && this.view.element);
    this.annotate();
  }

  /** Opens a tab and scrolls to it, because a check's findings may fill the screen above it. */
  private async open(tab: Tab): Promise<void> {
    if (!(await this.switchTo(tab))) return;
    const panel = find(`#view-${tab}`);
    const { top } = panel.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.7) panel.scrollIntoView();
  }

  private async switchTo(tab: Tab): Promise<boolean> {
    const { copy } = this;
    if (tab === "try") return this.openTrial();
    if (tab !== this.viewTab && !(await copy.reload())) {
      this.tell("warn", "The other view opens once your changes have reached Pegboard. Try again in a moment.");
      return false;
    }
    if (tab === "form" && copy.needsFilesView) {
      this.build();
      await this.check();
      return false;
    }
    this.findings.querySelector(".passing")?.remove();
    this.select(tab);
    if (tab !== this.viewTab) {
      this.viewTab = tab;
      this.build();
    }
    return true;
  }

  private async openTrial(): Promise<boolean> {
    const view = (await this.copy.flush()) && (await this.updatePreview())?.student_view;
    if (!view) {
      await this.check();
      return false;
    }
    this.select("try");
    await this.trial?.show(view);
    return true;
  }

  private follow(status: Status): void {
    showStatus(this.copy, status);
    if (status.is === "saved") void this.updatePreview();
    else this.findings.querySelector(".passed")?.remove();
    if (status.is === "conflict" || status.is === "failed") this.summary.hide();
    this.findings.classList.toggle("is-stale", status.is !== "saved" || this.copy.hash !== this.checked.hash);
  }

  private async updatePreview(): Promise<ItemPreview | null> {
    const { hash, place } = this.copy;
    if (this.preview?.hash === hash) return this.preview.of;
    const preview = await api<ItemPreview>("GET", `${place}/preview`).catch((error: ApiError) => {
      if (error.isTemporary) setTimeout(() => hash === this.copy.hash && this.updatePreview(), RETRY_MS);
      return null;
    });
    if (!preview || hash !== this.copy.hash) return null;
    this.preview = { hash, of: preview };
    this.annotate();
    return preview;
  }

  /** Shows the preview and puts each problem at its field, unless they are about an older version of the files. */
  private annotate(): void {
    const isCurrent = (hash?: string): boolean => hash === this.copy.hash;
    const preview = isCurrent(this.preview?.hash) ? this.preview?.of : undefined;
    if (preview) {
      this.view.showPreview?.(preview);
      find("#marks").hidden = !preview.marks_could_change || !this.copy.canChange;
    }
    const problems = isCurrent(this.checked.hash) ? this.checked.problems : (preview?.problems ?? []);
    for (const spot of this.view.spots) spot.show(problems);
  }

  private async run(doing: string, work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.show(notice("", doing));
    try {
      const done = await this.copy.whenSaved(() => work().then(() => true));
      if (!done) this.tell("warn", "That has to wait until your changes are saved.");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const isChanged = error.status === 409 && (await this.copy.catchUp());
      const why = isChanged ? "Somebody else has just changed this. Look it over, and publish again." : error.message;
      this.tell("bad", why);
    } finally {
      this.isBusy = false;
    }
  }

  private check(): Promise<void> {
    return this.run("Checking…", async () => {
      this.report(await api<Checked>("POST", `${this.copy.place}/check`), "✓ The check found no problems.");
    });
  }

  private async publish(): Promise<void> {
    const { copy } = this;
    try {
      const published = await api<Published>("POST", `${copy.place}/publish?base=${copy.hash}`);
      const marks = published.marks_could_change
        ? "Its tests have changed, so a regrade could change marks. No mark has changed yet."
        : "No mark can change.";
      const isFirst = !document.querySelector("#set");
      await refresh("#setting").catch(() => {});
      this.preview = null;
      this.report(published, `✓ Published. ${isFirst ? "Students see it once it is set for their class." : marks}`);
      copy.notePublished();
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 422 && "problems" in error.problem)) throw error;
      this.report(error.problem as Checked, "");
    }
  }

  private report(checked: Checked, headline: string): void {
    this.checked = { hash: this.copy.hash, problems: checked.problems };
    const addCase = async (text: string): Promise<boolean> => {
      const isOpen = await this.switchTo("form");
      if (isOpen) this.view.offer?.(text);
      return isOpen;
    };
    const actions = { goTo: (remark: Remark) => this.goTo(remark), addCase: this.copy.canChange ? addCase : null };
    this.show(...findings(checked, headline, actions));
    this.annotate();
  }

  private async goTo(remark: Remark): Promise<void> {
    this.select(this.viewTab);
    const spot = this.viewTab === "form" && this.view.spots.find((each) => each.owns(remark));
    if (spot) spot.goTo(remark);
    else if (await this.switchTo("files")) await this.view.goTo?.(remark);
  }

  /** Shows a temporary notice, which the next successful action removes. */
  private tell(tone: string, words: string): void {
    this.show(notice(`${tone} passing`, words));
  }

  private show(...content: Child[]): void {
    fill(this.findings, ...content);
    this.findings.classList.remove("is-stale");
    this.summary.update();
  }
}

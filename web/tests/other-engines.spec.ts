// One whole lesson in Firefox and in WebKit: a card, a tower, blocks, Python, a comment and the live view.

import { writeFile } from "node:fs/promises";
import { expect, PASSWORD, test } from "./harness";
import type { Student } from "./harness/school";
import { Browser, ENGINES } from "./harness/webdriver";

const block = (id: string): string => `.blocklySvg .blocklyBlockCanvas [data-id="${id}"]`;
const SET = `${block("b12")} .variables_set`;

async function signInWithCard(browser: Browser, { classCode, name, secret }: Student): Promise<void> {
  await browser.click("header a[href^='/sign-in']");
  await (await browser.find("[name=code]")).sendKeys(classCode);
  await browser.press("Find my class");
  await (await browser.find("#join [name=name]")).sendKeys(name);
  await (await browser.find("#join [name=secret]")).sendKeys(secret);
  await browser.press("Sign in");
  await browser.expectText(".site-who", name);
}

async function playTwoDisks(browser: Browser): Promise<void> {
  const tower = "[aria-label='Tower to play, 2 disks']";
  const peg = (letter = ""): string => `${tower} [data-peg=${letter}]`;
  await browser.scrollTo(tower);
  for (const [from, to] of ["AB", "AC"])
    await browser.drag(await browser.middle(peg(from)), await browser.middle(peg(to)));
  for (const letter of "BC") await browser.click(peg(letter));
  await browser.expectText(`${tower} .tower-status`, "Perfect! 3 moves");
  await browser.expectText("[aria-label='Your best results']", /3 ✓.*Your teacher can see these/);
}

async function solveWithBlocks(browser: Browser): Promise<void> {
  const leftEnd = async (query: string) => {
    const { x, y, bottom } = await browser.box(`${query} > .blocklyPath`);
    return { x: x + 5, y: y + 16, bottom };
  };
  const openDrawer = (name: string) => browser.click(`//*[@role="treeitem"][normalize-space()="${name}"]`);
  await browser.find(block("b1"));
  await browser.scrollTo(".blocks-area");
  for (const id of ["b5", "b7"]) {
    await browser.clickAt(await browser.middle(block(id)));
    await browser.find(".blocklyHtmlInput");
    await browser.typeOver("1\n");
  }
  await openDrawer("Variables");
  const change = await leftEnd(block("b12"));
  await browser.drag(await leftEnd(".blocklyToolboxFlyout .variables_set"), { x: change.x, y: change.bottom + 14 });
  await browser.clickAt(await browser.middle(`${SET} > .blocklyDropdownField`));
  await browser.click(`//*[contains(@class, "blocklyMenuItemContent")][normalize-space()="times"]`);
  await openDrawer("Maths");
  const times = `//*[contains(@class, "blocklyToolboxFlyout")]//*[contains(@class, "math_arithmetic")][contains(., "×")]`;
  await browser.drag(await browser.middle(times), await browser.middle(`${SET} .math_number`));
  await openDrawer("Variables");
  const variable = `//*[contains(@class, "blocklyToolboxFlyout")]//*[contains(@class, "variables_get")][contains(., "times")]`;
  const one = `//*[@data-id="b12"]//*[contains(@class, "math_arithmetic")]/*[contains(@class, "math_number")][.="1"]`;
  await browser.drag(await browser.middle(variable), await browser.middle(one));
  await browser.press("Test");
  await browser.expectText(".verdict", "Solved!");
}

async function solveWithPython(browser: Browser): Promise<void> {
  await browser.click(".cm-content");
  await browser.typeOver("def which_disk(m):\nreturn (m & -m).bit_length()\nprint(which_disk(8) * 111)");
  await browser.driver.navigate().refresh();
  await browser.expectText(".draft-status", /^Saved$/);
  await browser.press("Run");
  await browser.expectText(".screen", "444");
  await browser.press("Test");
  await browser.expectText(".verdict", "Solved!");
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`a student and a teacher get through a lesson in ${name}`, { tag: "@outside" }, async ({ server, teacher }) => {
    const lesson = await teacher.newClass("7B");
    const ada = await lesson.student("Ada");
    const browsers: Browser[] = [];
    const open = async (path: string): Promise<Browser> => {
      const browser = await Browser.start(engine);
      browsers.push(browser);
      await browser.driver.get(server.url + path);
      return browser;
    };
    try {
      const teachers = await open(`/classes/${lesson.id}`);
      await (await teachers.find("[name=email]")).sendKeys("okafor@school.example");
      await (await teachers.find("[name=password]")).sendKeys(PASSWORD);
      await teachers.press("Sign in");
      await teachers.expectText("[data-live]", "Ada");

      const adas = await open("/lessons/play");
      await signInWithCard(adas, ada);
      await playTwoDisks(adas);
      await adas.driver.get(`${server.url}/exercises/smallest-disk`);
      await solveWithBlocks(adas);
      await adas.driver.get(`${server.url}/exercises/which-disk`);
      await solveWithPython(adas);
      for (const slug of ["smallest-disk", "which-disk"]) {
        await teachers.expectText(`td a[href='/students/${ada.id}/exercises/${slug}']`, "Solved");
      }

      await adas.click("#hand");
      await teachers.expectText("#help", "Ada");
      expect(await (await adas.find("#hand")).getAttribute("aria-pressed")).toBe("true");
      await teacher.api("POST", `/students/${ada.id}/exercises/which-disk/comments`, { text: "Neatly done" });
      await adas.expectText("#remarks", "Neatly done");
      await adas.press("Sign out");
      await adas.expectText("main", "You are signed out");
    } catch (error) {
      for (const [index, { driver }] of browsers.entries()) {
        await writeFile(test.info().outputPath(`browser-${index}.png`), await driver.takeScreenshot(), "base64");
      }
      throw error;
    } finally {
      await Promise.all(browsers.map((browser) => browser.quit()));
    }
  });
}

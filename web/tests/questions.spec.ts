// Each kind of question, from the empty form to a student's mark. The student is on a phone.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { box, expectSaved, results, type } from "./harness/author";
import { press } from "./harness/bench";

const LOOP = "total = 0\nfor i in range(1, 3):\n    total += i\nprint(total)\n";
const BIGGER = "def bigger(a, b):\n    if a > b:\n        return a\n    return b\n";

const report = (desk: Page) => desk.getByRole("region", { name: "Test results" });
const answer = (page: Page) => page.getByRole("region", { name: "What students have to answer" });

async function typeFields({ keyboard }: Page, texts: string[]): Promise<void> {
  for (const text of texts) {
    await keyboard.type(text);
    await keyboard.press("Tab");
  }
}

async function addCalls(page: Page): Promise<void> {
  await type(page, "Right answer", BIGGER);
  await box(page, "Call").click();
  await page.keyboard.type("bigger(1, 2)\nbigger(4, 3)");
  await expect(results(page)).toHaveText(["2", "4"]);
}

const KINDS: Record<string, { write(page: Page): Promise<void>; answer(desk: Page): Promise<void>; mark: string }> = {
  Predict: {
    async write(page) {
      await press(page, "Add a value");
      await typeFields(page, ["n", "randint(100, 999)"]);
      await type(page, "Program", "print({{n}} + 1)\n");
      await expect(answer(page)).toContainText(/\d{3}/);
    },
    async answer(desk) {
      for (const guess of ["1", "2", "3"]) {
        await expect(desk.getByRole("button", { name: "Step through the program" })).toBeHidden();
        await box(desk, "What it prints").fill(guess);
        await press(desk, "Check");
        await expect(
          desk.getByText(guess === "3" ? "Your tries are used" : `You have ${3 - Number(guess)} tr`),
        ).toBeVisible();
      }
      await press(desk, "Step through the program");
      await expect(desk.getByRole("group", { name: "Stepper" })).toBeVisible();
      await press(desk, "Try another");
      await expect(desk.getByText("You have 3 tries")).toBeVisible();
      await expect(box(desk, "What it prints")).toBeEmpty();
      const program = await box(desk, "The program").innerText();
      await box(desk, "What it prints").fill(String(Number(program.match(/\d+/)?.[0]) + 1));
      await press(desk, "Check");
    },
    mark: "4 of 4",
  },
  Trace: {
    async write(page) {
      await type(page, "Program", LOOP);
      await page.getByLabel("Variables in the table").fill("i, total");
      await expect(answer(page)).toContainText("total: 0 → 1 → 3");
    },
    async answer(desk) {
      await box(desk, "i, row 1").focus();
      await typeFields(desk, ["", "0", "1", "1", "2", "2"]);
      await press(desk, "Check");
      await expect(box(desk, "total, row 3")).toHaveAttribute("aria-invalid", "true");
    },
    mark: "3.2 of 4",
  },
  "Put in order": {
    async write(page) {
      await addCalls(page);
      await page.getByLabel("Extra lines").fill("if a < b:");
    },
    async answer(desk) {
      const line = (name: string) => desk.getByRole("button", { name, exact: true });
      // On a busy computer, the press after a drag can come before any timer.
      await desk.clock.pauseAt(Date.now() + 60_000);
      await line("def bigger(a, b):").dragTo(desk.getByRole("list", { name: "Your program" }), {
        sourcePosition: { x: 9, y: 9 },
        targetPosition: { x: 12, y: 20 },
      });
      await line("return b").press("Enter");
      await desk.clock.resume();
      await desk.keyboard.press("ArrowRight");
      await line("if a > b:").press("Enter");
      await desk.keyboard.press("ArrowUp");
      await line("return a").click();
      await press(desk, "↑ Up");
      await press(desk, "→ Right");
      await press(desk, "Test");
    },
    mark: "4 of 4",
  },
  "Fill in": {
    async write(page) {
      await addCalls(page);
      await type(page, "Code with gaps", BIGGER.replace("a > b", "___"));
    },
    async answer(desk) {
      await press(desk, "Test");
      await expect(desk.getByRole("alert")).toContainText("Gap 1 is still empty");
      await box(desk, "Gap 1, on line 2").fill("True");
      await press(desk, "Test");
    },
    mark: "2 of 4",
  },
  "Multiple choice": {
    async write(page) {
      for (const [index, text] of ["Yes", "No"].entries())
        await page.getByLabel(`Option ${index + 1}: text`).fill(text);
      await page.getByLabel("Option 1: is right").check();
      await page.getByLabel("Option 2: hint").fill("Think again.");
    },
    async answer(desk) {
      await desk.getByRole("radio", { name: "No" }).press("Space");
      await press(desk, "Check");
      await expect(report(desk)).toContainText("Think again.");
      await desk.reload();
      await expect(desk.getByRole("radio", { name: "No" })).toBeChecked();
      await desk.getByRole("radio", { name: "Yes" }).check();
      await press(desk, "Check");
      await expect(report(desk)).toContainText("this answer was practice");
      await expect(desk.getByText("✓ Solved")).toBeHidden();
    },
    mark: "0 of 4",
  },
  "Short answer": {
    write: (page) => type(page, "Right answer", "print(6 * 7)"),
    async answer(desk) {
      await box(desk, "Your answer").fill("forty-two");
      await desk.keyboard.press("Enter");
      await expect(desk.getByRole("alert")).toContainText("Type just one number");
      await box(desk, "Your answer").fill("42");
      await desk.keyboard.press("Enter");
      await expect(report(desk)).toContainText("4 of 4 points");
    },
    mark: "4 of 4",
  },
  "Written answer": {
    async write(page) {
      await page.getByLabel("Row 1: what earns points").fill("Gives a reason");
      await page.getByLabel("Row 1: points").fill("4");
    },
    async answer(desk) {
      await box(desk, "Your answer").fill("Because it repeats.");
      await press(desk, "Hand in");
    },
    mark: "3 of 4",
  },
  "A program": {
    async write(page) {
      await page.getByText("Hints, rules, data and more").click();
      await press(page, "Add a row");
      await typeFields(page, ["Is fun to play", "4"]);
    },
    async answer(desk) {
      await type(desk, "Python code", "print('Because it repeats.')");
      await press(desk, "Run");
      await expect(desk.locator(".screen")).toContainText("Because it repeats.");
      await press(desk, "Hand in");
    },
    mark: "3 of 4",
  },
  SQL: {
    async write(page) {
      await type(page, "Tables", "CREATE TABLE pets (name, age);\nINSERT INTO pets VALUES ('Bo', 7), ('Cy', 2);");
      await type(page, "Right answer", "SELECT name FROM pets WHERE age > 4");
      await press(page, "Add a test");
      await page.keyboard.type("UPDATE pets SET age = 9");
      await expect(results(page)).toHaveText(["Bo", "Bo\nCy"]);
    },
    async answer(desk) {
      await expect(desk.getByRole("group", { name: "The table pets" })).toContainText("Cy");
      await type(desk, "SQL", "SELECT name FROM pets");
      await press(desk, "Run");
      await expect(desk.getByRole("group", { name: "Your result" })).toContainText("Cy");
      await press(desk, "Test");
      await expect(report(desk).getByRole("row", { name: "Differs Cy" })).toBeVisible();
    },
    mark: "2 of 4",
  },
};

for (const [name, kind] of Object.entries(KINDS)) {
  test(`${name}: from the empty form to a student's mark`, async ({ page, teacher, student, otherBrowser }) => {
    await teacher.visit(page, "/library/new");
    await page.getByLabel("Title").fill("Question one");
    await page.getByRole("radio", { name: new RegExp(`^${name}(?! in blocks)`) }).check();
    await press(page, "Start writing");
    await box(page, "Task").fill("Answer this.");
    if (name !== "Written answer") await page.getByLabel("Points", { exact: true }).fill("4");
    await kind.write(page);
    await expectSaved(page);
    await expectAccessible(page);
    await press(page, "Publish");
    await page.getByLabel("7B").check();
    await press(page, "Set the work");
    await expect(page.getByRole("link", { name: "✓ Set for 7B" })).toBeVisible();

    const desk = await otherBrowser();
    await desk.setViewportSize({ width: 360, height: 740 });
    await student.visit(desk, "/");
    await desk.getByRole("link", { name: "Question one" }).first().click();
    await kind.answer(desk);
    await expect(report(desk)).toBeVisible();
    await expectAccessible(desk);
    await expectNoSidewaysScroll(desk);

    const slug = new URL(desk.url()).pathname.split("/").at(-1);
    if (["Written answer", "A program"].includes(name)) {
      await page.goto(`/students/${student.id}/exercises/${slug}`);
      await expect(page.getByText("Because it repeats.").locator("visible=true").last()).toBeVisible();
      await page.getByRole("link", { name: "Mark their answer" }).click();
      await press(page, "3");
      await expect(page.locator("#whole-mark")).toContainText("3 of 4");
      await expect(page.locator("#saving")).toHaveText("✓ Saved");
    }
    await page.goto(`/students/${student.id}`);
    await expect(page.locator(".unit-total")).toContainText(kind.mark);
  });
}

test("a tab catches up with another's new values, and a written answer says when it is not handed in", async ({
  page,
  teacher,
}) => {
  const group = await teacher.newClass("8C");
  const student = await group.student("Ben");
  const set = async (slug: string, keys: string): Promise<void> => {
    const manifest = `format = 1\ntitle = "Q"\nstars = 1\n${keys}`;
    const files = { "exercise.toml": manifest, "statement.md": "Say {{n}}.", "reference.py": "print({{n}})" };
    await teacher.api("PUT", `/exercises/${slug}/files`, { files });
    await teacher.api("POST", `/exercises/${slug}/publish`);
    await teacher.api("PATCH", `/classes/${group.id}/exercises/${slug}`, { set: true });
  };
  const values = 'values = { n = "randint(1000, 9999)" }';
  await set("say", `kind = "short"\n${values}`);
  await set("essay", `kind = "written"\nrubric = [{ name = "Why", points = 1 }]\n${values}`);
  await student.visit(page, "/exercises/say");
  const task = (tab: Page) => tab.getByRole("region", { name: "The task" });
  const [first, other] = [await task(page).innerText(), await page.context().newPage()];
  await other.goto(page.url());
  await press(other, "Try another");
  await expect(task(other)).not.toHaveText(first);
  // A browser without a screen gives every tab the focus all the time.
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(task(page)).toHaveText(await task(other).innerText());

  await teacher.api("PATCH", `/classes/${group.id}/exercises/say`, { open: false });
  await page.reload();
  await expect(box(page, "Your answer")).toBeVisible();
  await expect(page.getByRole("button", { name: "Check" })).toBeVisible();
  await expect(page.getByText("tries left")).toBeHidden();

  await page.goto("/exercises/essay");
  await box(page, "Your answer").fill("First thoughts.");
  await press(page, "Hand in");
  await expect(report(page)).toContainText("Handed in");
  await expect(page.getByRole("button", { name: "Try another" })).toBeHidden();
  await box(page, "Your answer").fill("Better thoughts.");
  await page.reload();
  await expect(page.getByText("Your latest changes are not handed in yet")).toBeVisible();
});

test("one button makes a question from an exercise, and another puts it into a lesson", async ({ page, teacher }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await teacher.visit(page, "/exercises/which-disk/edit");
  await press(page, "Put in order");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Which disk moves?: put in order");
  await press(page, "Publish");
  await expect(page.getByText("✓ Published.")).toBeVisible();

  const { slug } = await teacher.api<{ slug: string }>("POST", "/lessons", { title: "Reading" });
  await page.goto(`/lessons/${slug}/edit`);
  await box(page, "Lesson").fill("# Reading\n\nTry these.");
  for (const name of ["Code to run", "A quick question", "Which disk moves?: put in order"]) await press(page, name);
  await press(page, "Publish");
  await expect(page.getByText("✓ Published.")).toBeVisible();
  await page.goto(`/lessons/${slug}`);
  await page.getByRole("link", { name: "put in order" }).click();
  await expect(page.getByRole("list", { name: "Lines to use" })).toBeVisible();
});

test("the code and the tests are on the editor's first screen", async ({ page, teacher }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  const { slug } = await teacher.api<{ slug: string }>("POST", "/exercises", { title: "First", kind: "function" });
  await teacher.visit(page, `/exercises/${slug}/edit`);
  for (const name of ["Task", "Right answer", "Call"]) await expect(box(page, name)).toBeInViewport({ ratio: 1 });
});

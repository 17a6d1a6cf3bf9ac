// Students who sign in with a real OpenID provider on loopback: in two classes, in none yet, and one after another.

import type { Page } from "@playwright/test";
import { test as base, expect, expectAccessible, expectNoSidewaysScroll, type Teacher } from "./harness";
import { expectCode, press, pythonEditor, write } from "./harness/bench";
import { breakSaving, expectOnServer, mendSaving, onServer, PAGE, status } from "./harness/drafts";
import { fill, openIntegrations, RIGHT, solve } from "./harness/integrations";
import { CLIENT, logIn, OpenId } from "./harness/openid";
import { useCard } from "./harness/school";

const test = base.extend<{ openId: OpenId }>({
  openId: async ({ server, otherSites }, use) => {
    const openId = await OpenId.start(server.url);
    otherSites.push(openId.url);
    await use(openId);
    await openId.dispose();
  },
});

async function registerProvider(page: Page, admin: Teacher, openId: OpenId): Promise<void> {
  await openIntegrations(page, admin);
  await page.getByRole("link", { name: "Add another provider" }).click();
  await fill(page, {
    Name: "School ID",
    Issuer: openId.url,
    "Client ID": CLIENT.id,
    "Client secret": CLIENT.secret,
    "Your school’s domains": "school.example",
  });
  await press(page, "Save");
  await expect(page.getByRole("status")).toContainText("Saved");
}

async function signInAtSchool(page: Page, name: string): Promise<void> {
  await page.getByRole("link", { name: "Sign in with School ID" }).click();
  await logIn(page, name);
}

/** Ada is signed in with her school account, which opens two classes. */
async function inTwoClasses(page: Page, teacher: Teacher, openId: OpenId) {
  const classes = [await teacher.newClass("7B Maths"), await teacher.newClass("7B Computing")] as const;
  const [maths, computing] = [await classes[0].student("Ada Okafor"), await classes[1].student("Ada Okafor")];
  for (const { id } of [maths, computing])
    await teacher.api("PATCH", `/students/${id}`, { email: "ada@school.example" });
  await withProvider(page, teacher, openId);
  await signInAtSchool(page, "Ada Okafor");
  await expect(page.getByRole("banner")).toContainText("Ada Okafor");
  return { classes, maths, computing };
}

/** Ends on the sign-in page, with nobody signed in. */
async function withProvider(page: Page, teacher: Teacher, openId: OpenId): Promise<void> {
  await registerProvider(page, teacher, openId);
  await page.context().clearCookies();
  await page.goto("/sign-in");
}

async function askToJoin(page: Page, code: string, name: string): Promise<void> {
  await page.goto(`/join/${code}`);
  await signInAtSchool(page, name);
  await press(page, "Ask my teacher");
  await expect(page.getByRole("heading", { name: "Your teacher has been asked" })).toBeVisible();
}

test("a provider is set up and tried, and signs a child in to two classes in two tabs", async ({
  page,
  teacher,
  openId,
  otherBrowser,
}) => {
  const [maths, computing] = [await teacher.newClass("7B Maths"), await teacher.newClass("7B Computing")];
  const [listed, card] = [await maths.student("Ada Okafor"), await computing.student("Ada Okafor")];
  await teacher.api("PATCH", `/students/${listed.id}`, { email: "ada@school.example" });
  await registerProvider(page, teacher, openId);
  await page.getByRole("link", { name: "Try it" }).click();
  await logIn(page, "Any Body");
  await expect(page.getByRole("main")).toContainText("verified and in your school’s domain");

  const ada = await otherBrowser();
  await ada.goto("/sign-in");
  await signInAtSchool(ada, "Ada Okafor");
  await ada.getByRole("link", { name: "Add another class" }).click();
  await fill(ada, { "Class code": computing.code, "Your secret words": card.secret });
  await expectAccessible(ada);
  await press(ada, "Connect my card");
  await expect(ada.getByRole("banner")).toContainText("7B Computing");
  await expectAccessible(ada);

  const second = await ada.context().newPage();
  await second.goto("/");
  await second.getByRole("link", { name: "Go to 7B Maths" }).click();
  await expect(second.getByRole("banner")).toContainText("7B Maths");
  await ada.bringToFront();
  await ada.locator("a.task[href$='/exercises/which-disk']").click();
  await expect(ada.getByRole("banner")).toContainText("7B Computing");
  await second.getByRole("link", { name: "Scratch pad" }).first().click();
  await solve(ada);
  const attempts = (student: typeof card): Promise<{ attempts: unknown[] }> =>
    student.api("GET", "/exercises/which-disk/attempts");
  expect([(await attempts(listed)).attempts.length, (await attempts(card)).attempts.length]).toEqual([0, 1]);

  await press(ada, "Sign out");
  await expect(second.getByRole("link", { name: "Sign in", exact: true }).first()).toBeVisible();
});

test("the next child at a computer is asked who they are, and their teacher lets them in", async ({
  page,
  teacher,
  openId,
  otherBrowser,
}) => {
  const taught = await teacher.newClass("7B");
  const ada = await taught.student("Ada Okafor");
  await taught.student("Ben Stone");
  await teacher.api("PATCH", `/students/${ada.id}`, { email: "ada@school.example" });
  await registerProvider(page, teacher, openId);
  await page.goto(`/classes/${taught.id}`);

  const shared = await otherBrowser();
  await shared.goto(`/join/${taught.code}`);
  await signInAtSchool(shared, "Ada Okafor");
  await expect(shared.getByRole("banner")).toContainText("Ada Okafor");
  await shared.goto(`/join/${taught.code}`);
  await signInAtSchool(shared, "Ben Stone");
  await press(shared, "Ask my teacher");
  await expect(shared.getByRole("heading", { name: "Your teacher has been asked" })).toBeVisible();

  await page.getByRole("link", { name: "Say who they are" }).click();
  await expect(page.getByLabel("from School ID is").locator("option:checked")).toHaveText("Ben Stone");
  await expectAccessible(page);
  await press(page, "Let in");
  await expect(page.getByText("Waiting to be let in")).toHaveCount(0);
  await shared.getByRole("link", { name: "Go to the home page" }).click();
  await signInAtSchool(shared, "Ben Stone");
  await expect(shared.getByRole("banner")).toContainText("Ben Stone");
});

test("Back, a reload, links and signing in again all stay in the class", async ({ page, teacher, openId }) => {
  const { maths, computing } = await inTwoClasses(page, teacher, openId);
  const expectInMaths = () => expect(page.getByRole("banner")).toContainText("7B Maths");
  await page.goto(PAGE);
  await expectAccessible(page);
  await page.getByRole("link", { name: "7B Maths" }).click();
  await write(page, "# for maths");
  await expect(status(page)).toHaveText("Saved");
  await page.getByRole("link", { name: /^Lesson: / }).click();
  await expectInMaths();
  await page.getByRole("link", { name: "Home" }).click();
  await expectInMaths();
  await page.getByRole("link", { name: "Go to 7B Computing" }).click();
  await expect(page.getByRole("banner")).toContainText("7B Computing");
  for (let pages = 3; pages > 0; pages--) await page.goBack();
  await expectCode(page, "# for maths");
  await page.reload();
  await expectInMaths();

  await page.context().clearCookies();
  await write(page, RIGHT);
  await page.getByRole("link", { name: "Sign in again" }).click();
  await signInAtSchool(page, "Ada Okafor");
  await expectInMaths();
  await expectOnServer(maths, RIGHT);
  expect(await onServer(computing)).toBeUndefined();
});

test("a new card in one class leaves the other signed in", async ({ page, teacher, openId }) => {
  const { classes, maths, computing } = await inTwoClasses(page, teacher, openId);
  await page.goto(`/enrolments/${maths.id}${PAGE}`);
  await teacher.api("POST", `/classes/${classes[1].id}/cards`, { students: [computing.id] });
  await solve(page);
});

test("signing out in one class saves what waits for the other, and says what is still signed in", async ({
  page,
  teacher,
  openId,
}) => {
  const { maths, computing } = await inTwoClasses(page, teacher, openId);
  await page.goto(`/enrolments/${maths.id}${PAGE}`);
  await breakSaving(page);
  await write(page, "# for maths");
  await page.goto(`/enrolments/${computing.id}/`);
  await press(page, "Sign out");
  await expect(page.getByRole("alert")).toContainText("Which disk");
  await mendSaving(page);
  await press(page, "Sign out now");
  await expect(page.getByText("still signed in to School ID")).toBeVisible();
  expect([await onServer(maths), await onServer(computing)]).toEqual(["# for maths", undefined]);
});

test("what a waiting child does is theirs, and not the next child's", async ({ page, teacher, openId }) => {
  const taught = await teacher.newClass("7B");
  const [ben, kim] = [await taught.student("Ben Stone"), await taught.student("Kim Park")];
  await withProvider(page, teacher, openId);
  await askToJoin(page, taught.code, "Ben Stone");
  await page.goto("/lessons/play");
  const tower = page.getByRole("group", { name: "Tower to play, 1 disk" });
  for (const peg of "AC") await tower.getByRole("button", { name: `Peg ${peg}` }).click();
  await expect(page.getByRole("group", { name: "Your best results" })).toContainText("once you are in a class");
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(PAGE);
  await expect(page.getByText("You are waiting to be let into 7B")).toBeVisible();
  await write(page, "# Ben's code");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.goto(`/sign-in?next=${PAGE}`);
  await useCard(page, kim);
  await expect(pythonEditor(page)).toContainText("def which_disk");
  await press(page, "Sign out");
  const { requests } = await teacher.api<{ requests: { id: string }[] }>("GET", `/classes/${taught.id}/join-requests`);
  await teacher.api("POST", `/classes/${taught.id}/join-requests/${requests[0]?.id}`, { student: ben.id });
  await signInAtSchool(page, "Ben Stone");
  await expectOnServer(ben, "# Ben's code");
  await expect.poll(() => ben.api("GET", "/puzzles/tower/bests")).toMatchObject({ bests: [{ size: 1 }] });
  expect([await onServer(kim), await kim.api("GET", "/puzzles/tower/bests")]).toEqual([undefined, { bests: [] }]);
});

test("a child who is turned away is told so, and can sign out", async ({ page, teacher, openId }) => {
  const taught = await teacher.newClass("7B");
  await withProvider(page, teacher, openId);
  await askToJoin(page, taught.code, "Eve Adams");
  await page.goto("/");
  const { requests } = await teacher.api<{ requests: { id: string }[] }>("GET", `/classes/${taught.id}/join-requests`);
  await teacher.api("DELETE", `/classes/${taught.id}/join-requests/${requests[0]?.id}`);
  await page.getByRole("link", { name: "See if you are in yet" }).click();
  await expect(page.getByText("The teacher of 7B did not let you in")).toBeVisible();
  await press(page, "Sign out");
  await expect(page.getByText("still signed in to School ID")).toBeVisible();
  await expect(page.locator("body")).not.toContainText("Eve");
});

test("a card that is typed on the last child's page is not tied to their account", async ({
  page,
  teacher,
  openId,
}) => {
  const bo = await (await teacher.newClass("7B")).student("Bo Lind");
  await withProvider(page, teacher, openId);
  await signInAtSchool(page, "Ada Okafor");
  await fill(page, { "Class code": bo.classCode, "The name on your card": bo.name, "Your secret words": bo.secret });
  await press(page, "Connect my card");
  await expect(page.getByRole("main")).toContainText(/Bo Lind.*Ada Okafor/s);
  await expectAccessible(page);
  await press(page, "No, only the card is mine");
  await expect(page.getByRole("banner")).toContainText("Bo Lind");
  expect(await teacher.api("GET", `/students/${bo.id}/identities`)).toEqual({ identities: [] });
});

test("a sign-in that fails can be tried again, for the same class", async ({ page, teacher, openId }) => {
  const taught = await teacher.newClass("7B");
  await withProvider(page, teacher, openId);
  await page.goto(`/join/${taught.code}`);
  await page.getByRole("link", { name: "Sign in with School ID" }).click();
  await press(page, "Cancel");
  await expect(page.getByRole("main")).toContainText("was cancelled");
  await page.getByRole("link", { name: "Try again" }).click();
  await logIn(page, "Ada Okafor");
  await expect(page.getByLabel("Class code")).toHaveValue(taught.code);
});

// A class that has handed in a piece of homework, for the tests of marking it.

import type { Student, Teacher } from "./school";

const rubric = (...rows: [string, number][]): string =>
  `rubric = [${rows.map(([name, points]) => `{ name = "${name}", points = ${points} }`).join(", ")}]\n`;

interface Homework {
  keys: string;
  statement: string;
  files?: Record<string, string>;
  /** Each student's answer, by their place in the class. */
  answer(at: number): string;
}

export const HOMEWORK = {
  Why: {
    keys: `kind = "written"\n${rubric(["Gives a reason", 2], ["Is clear", 1])}`,
    statement: "Why is `while` the right loop for a guessing game?",
    answer: (at) =>
      (at < 3 ? ["Because it repeats.", " because it  REPEATS. "][at % 2] : `It may take ${at} guesses.`) ?? "",
  },
  Total: {
    keys: `function = "total"\npoints = 6\n${rubric(["Clear names", 2])}[[groups]]\nname = "Examples"\nhidden = false\ncases = [[[1, 2]], [[]]]`,
    statement: "Write `total(numbers)`, which adds them up.",
    files: { "starter.py": "", "reference.py": "def total(numbers):\n    return sum(numbers)\n" },
    answer: (at) =>
      `def total(numbers):\n    s${at} = ${Number(at % 5 === 4)}\n    for n in numbers:\n        s${at} += n\n    return s${at}\n`,
  },
  Star: {
    keys: rubric(["Looks like a star", 12]),
    statement: "Draw a star of your own.",
    files: { "starter.py": "" },
    answer: (at) => `import turtle\nfor side in range(5):\n    turtle.forward(${100 + at})\n    turtle.right(144)\n`,
  },
  Greeting: {
    keys: rubric(["Is friendly", 3]),
    statement: "Ask for a name, and greet its owner.",
    files: { "starter.py": "" },
    answer: (at) => `name = input("Name? ")\nprint("Hello", name, "${"!".repeat(at)}")\n`,
  },
  Bug: {
    keys: `kind = "written"\n${rubric(["Finds the bug", 1])}`,
    statement: "What is wrong with the program?",
    answer: (at) => `Line ${at + 1} is wrong.`,
  },
} satisfies Record<string, Homework>;

export type Title = keyof typeof HOMEWORK;

export async function publish(
  teacher: Teacher,
  title: string,
  { keys, statement, files }: Omit<Homework, "answer">,
): Promise<void> {
  const manifest = `format = 1\ntitle = "${title}"\nstars = 1\ntopics = ["loops"]\n${keys}`;
  const all = { "exercise.toml": manifest, "statement.md": statement, ...files };
  await teacher.api("PUT", `/exercises/${title.toLowerCase()}/files`, { files: all, unit: "homework" });
  await teacher.api("POST", `/exercises/${title.toLowerCase()}/publish`);
}

export async function handIn(
  teacher: Teacher,
  size: number,
  titles: Title[],
): Promise<{ id: string; students: Student[] }> {
  await teacher.api("POST", "/units", { title: "Homework" });
  for (const title of titles) await publish(teacher, title, HOMEWORK[title]);
  const { id, student } = await teacher.newClass("7B", ["homework"]);
  const students: Student[] = [];
  for (let at = 0; at < size; at++) {
    const one = await student(`Pupil ${String(at + 1).padStart(2, "0")}`);
    students.push(one);
    for (const title of titles) {
      await one.api("POST", `/exercises/${title.toLowerCase()}/attempts`, { source: HOMEWORK[title].answer(at) });
    }
  }
  return { id, students };
}

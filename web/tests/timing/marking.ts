// The time from the key that ends one answer to the frame that shows the next.

import { expect, test } from "../harness";
import { HOMEWORK, handIn, type Title } from "../harness/marking";

/** A very quick teacher. */
const BETWEEN_KEYS_MS = 150;

for (const [size, isDown] of [
  [24, false],
  [300, false],
  [300, true],
] as const) {
  const name = `${size} students${isDown ? ", with the server down" : ""}`;
  test(name, async ({ page, teacher, server }) => {
    test.slow();
    const { id } = await handIn(teacher, size, Object.keys(HOMEWORK) as Title[]);
    await teacher.visit(page, `/classes/${id}/marking?exercise=total`);
    await expect(page.locator("#left")).toContainText(`${5 * size - 2} in the unit`);
    if (isDown) await server.stop();
    const times = await page.evaluateHandle(() => {
      const all: { ms: number; hasOutput: boolean }[] = [];
      addEventListener("keydown", ({ timeStamp }) => {
        const record = (): unknown =>
          all.push({
            ms: performance.now() - timeStamp,
            hasOutput: document.querySelector("#beside details") !== null,
          });
        requestAnimationFrame(() => setTimeout(record));
      });
      return all;
    });
    // All of the programs, and then some of the drawings.
    await page.keyboard.type("f".repeat(size + 20), { delay: BETWEEN_KEYS_MS });
    await expect(page.locator("#left")).toContainText(`${4 * size - 22} in the unit`);
    const all = await times.jsonValue();
    const sorted = all.map(({ ms }) => ms).sort((a, b) => a - b);
    const [median, p95, most] = [0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0));
    const ready = all.filter(({ hasOutput }) => hasOutput).length;
    process.stdout.write(
      `${name}: p50 ${median} ms, p95 ${p95} ms, at most ${most} ms; ${ready} of ${all.length} had their output\n`,
    );
  });
}

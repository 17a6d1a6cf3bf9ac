// Firefox and WebKit as the system has them, driven through WebDriver. Playwright drives only its own builds.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { Builder, By, Key, Origin, until, type WebDriver, type WebElement } from "selenium-webdriver";
import type { Point } from "./blocks";
import { freeAddress } from "./server";

const TIMEOUT_MS = 30_000;

export const ENGINES = {
  Firefox: {
    command: (port: string) => ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  // It has no headless mode, so it gets a display of its own.
  WebKit: {
    command: (port: string) => ["xvfb-run", "-a", "-s", "-screen 0 1400x1200x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: { browserName: "MiniBrowser" },
  },
};

export type Engine = (typeof ENGINES)[keyof typeof ENGINES];

/** One browser with cookies of its own. Elements are found by XPath if the query starts with `/`, or else by CSS. */
export class Browser {
  private constructor(
    readonly driver: WebDriver,
    private readonly stopDriver: () => void,
  ) {}

  static async start({ command, capabilities }: Engine): Promise<Browser> {
    const address = await freeAddress();
    const [program = "", ...args] = command(address.split(":")[1] ?? "");
    const child = spawn(program, args, { detached: true, stdio: "ignore" });
    await once(child, "spawn");
    const stop = (): void => void (child.pid && child.exitCode === null && process.kill(-child.pid));
    try {
      await expect(() => fetch(`http://${address}/status`), `${program} answers`).toPass({ timeout: TIMEOUT_MS });
      const driver = await new Builder().usingServer(`http://${address}`).withCapabilities(capabilities).build();
      await driver.manage().window().setRect({ width: 1280, height: 1100 });
      return new Browser(driver, stop);
    } catch (error) {
      stop();
      throw error;
    }
  }

  async quit(): Promise<void> {
    await this.driver.quit().finally(this.stopDriver);
  }

  find(query: string): Promise<WebElement> {
    return this.driver.wait(until.elementLocated(locate(query)), TIMEOUT_MS, `Nothing matches ${query}`);
  }

  async scrollTo(query: string): Promise<WebElement> {
    const element = await this.find(query);
    await this.driver.executeScript("arguments[0].scrollIntoView({ block: 'center' })", element);
    return element;
  }

  async click(query: string): Promise<void> {
    await (await this.scrollTo(query)).click();
  }

  press(label: string): Promise<void> {
    return this.click(`//button[normalize-space()="${label}"]`);
  }

  /** Types over whatever has the focus. */
  async typeOver(text: string): Promise<void> {
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
    await this.driver.actions().sendKeys(text.replaceAll("\n", Key.ENTER)).perform();
  }

  box(query: string): Promise<DOMRect> {
    return this.driver.executeScript("return arguments[0].getBoundingClientRect().toJSON()", this.find(query));
  }

  async middle(query: string): Promise<Point> {
    const { x, y, width, height } = await this.box(query);
    return { x: x + width / 2, y: y + height / 2 };
  }

  async clickAt({ x, y }: Point): Promise<void> {
    await this.driver
      .actions()
      .move({ x: Math.round(x), y: Math.round(y), duration: 0 })
      .press()
      .release()
      .perform();
  }

  /** In a straight line. */
  async drag(from: Point, to: Point): Promise<void> {
    const along = (part: number) => ({
      x: Math.round(from.x + (to.x - from.x) * part),
      y: Math.round(from.y + (to.y - from.y) * part),
      origin: Origin.VIEWPORT,
      duration: 20,
    });
    const actions = this.driver.actions().move(along(0)).press();
    for (let step = 1; step <= 12; step++) actions.move(along(step / 12));
    await actions.release().perform();
    // As a person does, wait to see it land.
    await this.driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  async expectText(query: string, text: string | RegExp): Promise<void> {
    const read = async (): Promise<void> => {
      const element = await this.driver.findElement(locate(query));
      expect(await this.driver.executeScript("return arguments[0].textContent", element)).toMatch(text);
    };
    await expect(read).toPass({ timeout: TIMEOUT_MS });
  }
}

const locate = (query: string): By => (query.startsWith("/") ? By.xpath(query) : By.css(query));

// A hosted table in a scratch folder, and guests who use it as people do.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { chromium, firefox } from "playwright-core";

const BINARY = process.env.TILEWRIGHT ?? assert.fail("set TILEWRIGHT to the program's full path");
const PATIENCE = 90_000;

const hasTouch = !process.env.FIREFOX;

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch, isMobile: hasTouch };
export const PHONE_ON_ITS_SIDE = { ...PHONE, viewport: { width: 667, height: 375 } };

/**
 * With FIREFOX set to that program, it is driven by WebDriver BiDi in place of Chromium. Debian's
 * firefox-esr needs `npm install --no-save playwright-core@1.60`, and has a mouse but no touch.
 */
export function launchBrowser() {
  if (process.env.FIREFOX)
    return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  const folders = process.env.PATH.split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? found ?? assert.fail("chromium is not on PATH");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

export class Table {
  /** Hosts a copy of a bundled ruleset until the test ends. */
  static async open(test, ruleset) {
    const table = new Table();
    table.folder = fs.mkdtempSync(path.join(os.tmpdir(), "tilewright-"));
    execFileSync(BINARY, ["new", "game", "--from", ruleset], table.#surroundings());
    test.after(async () => {
      await table.stop();
      fs.rmSync(table.folder, { recursive: true });
    });
    await table.start(0);
    return table;
  }

  async start(port) {
    const words = `host game --json --seed 3 --bot-pause 0 --save game.json --port ${port}`;
    this.process = spawn(BINARY, words.split(" "), this.#surroundings());
    this.exit = once(this.process, "exit");
    const [line] = await once(readline.createInterface(this.process.stdout), "line");
    this.links = JSON.parse(line);
    assert.ok(this.links.link, line);
  }

  async stop() {
    this.process.kill();
    await this.exit;
  }

  edit(file, pattern, replacement) {
    const at = path.join(this.folder, "game", file);
    const text = fs.readFileSync(at, "utf8");
    assert.match(text, pattern);
    fs.writeFileSync(at, text.replace(pattern, replacement));
  }

  /** The totals that the command line gives the saved game, under the rules as they are now. */
  totals() {
    const words = "replay game.json --rules game --json".split(" ");
    const { scores } = JSON.parse(execFileSync(BINARY, words, this.#surroundings()));
    return scores.map((score) => score.total);
  }

  #surroundings() {
    const env = { ...process.env, TILEWRIGHT_HOME: this.folder };
    return { cwd: this.folder, env, stdio: ["ignore", "pipe", "ignore"] };
  }
}

export class Guest {
  /** Whatever the page has thrown or its security policy has blocked. */
  errors = [];
  #choices = 0;

  static async arrive(test, browser, link, device) {
    const guest = new Guest();
    const context = await browser.newContext({ ...device, reducedMotion: "reduce" });
    test.after(() => context.close());
    context.setDefaultTimeout(PATIENCE);
    guest.isPhone = Boolean(device.hasTouch);
    guest.size = Object.values(device.viewport).join("x");
    guest.page = await context.newPage();
    guest.page.on("pageerror", (error) => guest.errors.push(error.message));
    guest.page.on(
      "console",
      (line) => /Content.Security/.test(line.text()) && guest.errors.push(line.text()),
    );
    await guest.page.goto(link);
    await guest.page.locator("#people li").first().waitFor({ state: "attached" });
    return guest;
  }

  async say(text) {
    if (!(await this.page.getByLabel("Chat message").isVisible()))
      await this.press(this.page.getByRole("button", { name: /^Chat/ }));
    await this.page.getByLabel("Chat message").fill(text);
    await this.page.keyboard.press("Enter");
  }

  press(target) {
    return this.isPhone ? target.tap() : target.click();
  }

  /** A finger's first tap only shows what a choice is worth. */
  async tapTwice(target) {
    await target.tap();
    await target.tap();
  }

  /** Drags one thing to another, by finger or by mouse. `midway` runs before it is let go. */
  async drag(from, to, midway = async () => {}) {
    const middle = async (thing) => {
      const { x, y, width, height } = await thing.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const { mouse } = this.page;
    const screen = this.isPhone && (await this.page.context().newCDPSession(this.page));
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const move = (at) => (screen ? touch("touchMove", at) : mouse.move(at.x, at.y));
    const start = await middle(from);
    await (screen ? touch("touchStart", start) : move(start).then(() => mouse.down()));
    await move({ x: start.x, y: start.y + 25 });
    await to.waitFor();
    // The table may move as the thing is picked up.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await move(await middle(to));
    await midway();
    await (screen ? touch("touchEnd") : mouse.up());
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  reads(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
  }

  seesAction(count) {
    return this.page.locator(`body[data-actions="${count}"]`).waitFor();
  }

  /** Gives the count of actions, once it is higher than this. */
  async seesActionAfter(count) {
    await this.page.waitForFunction((it) => Number(document.body.dataset.actions) > it, count);
    return Number(await this.page.locator("body").getAttribute("data-actions"));
  }

  seesTotals(totals) {
    const areShown = (expected) =>
      [...document.querySelectorAll("#players .points")].map((each) => each.textContent).join() ===
      expected;
    return this.page.waitForFunction(areShown, totals.join());
  }

  async isToAct() {
    return (await this.page.locator("#bar.yours").count()) > 0;
  }

  /** Plays one of the things that the page offers, and a different one each time. */
  async act(beforeConfirming = async () => {}) {
    const targets = this.page.locator(".target, .offer");
    this.#choices = (this.#choices * 31 + 17) % 1009;
    const target = targets.nth(this.#choices % (await targets.count()));
    // That brings it into sight, as a finger would by dragging the table.
    await target.focus();
    await this.press(target);
    if (!(await this.page.locator("#chooser").isVisible())) return;
    const turn = this.page.locator("#chooser .turn");
    if (this.#choices % 3 === 0 && (await turn.count())) await this.press(turn);
    await beforeConfirming();
    await this.press(this.page.locator("#chooser .option").first());
  }

  /** The names of the targets whose middles lie under the chooser. */
  coveredTargets() {
    return this.page.evaluate(() => {
      const isCovered = (target) => {
        const { x, y, width, height } = target.getBoundingClientRect();
        const pile = document.elementsFromPoint(x + width / 2, y + height / 2);
        return pile.includes(target) && pile[0].closest("#chooser");
      };
      return [...document.querySelectorAll(".target")].filter(isCovered).map((it) => it.ariaLabel);
    });
  }

  /** Whatever is too small to use, or is cut off. */
  faultsOfLayout() {
    return this.page.evaluate(
      (least) => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const box = (element) => element.getBoundingClientRect();
        const isCut = (it) =>
          it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 3;
        const isOff = (it) => box(it).right > innerWidth || box(it).bottom > innerHeight;
        return [
          ...all("#stage").filter((it) => box(it).height < 300),
          ...all(".target").filter((it) => Math.min(box(it).width, box(it).height) < least - 1),
          ...all("#players .name, #bar, #bar button").filter((it) => isCut(it) || isOff(it)),
        ].map((it) => `${it.id || it.className}: ${it.ariaLabel ?? it.textContent}`);
      },
      this.isPhone ? 44 : 26,
    );
  }

  /** The names of the targets, and of the thing to be put down, that are out of sight. */
  thingsOutOfSight() {
    return this.page.evaluate(() => {
      const isOut = (thing) => {
        const [box, frame] = [thing, thing.closest(".surface")].map((it) =>
          it.getBoundingClientRect(),
        );
        const margins = [
          box.left - frame.left,
          frame.right - box.right,
          box.top - frame.top,
          frame.bottom - box.bottom,
        ];
        return margins.some((margin) => margin < -1);
      };
      const things = [...document.querySelectorAll(".target, .carried img")];
      return things.filter(isOut).map((it) => it.ariaLabel ?? it.alt);
    });
  }

  /** With SCREENSHOTS set to a folder, keeps a picture of the page there. */
  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    await this.page.waitForFunction(() => [...document.images].every((image) => image.complete));
    const file = `${name}-${this.size}.png`;
    await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, file) });
  }
}

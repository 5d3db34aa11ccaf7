// Guests play in a real browser: one with a mouse, and one by touch on a phone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, Guest, PHONE, Table, launchBrowser } from "./support.js";

const MOST_ACTIONS = 600;
const LIMIT = { timeout: 900_000 };
const setting = (name) => new RegExp(`(\\[settings\\.scoring\\.${name}\\][^[]*?default = )-?\\d+`);

/** For each game: when to interrupt it, and a number in its rules with two new values. */
const GAMES = {
  "tic-tac-toe": { midway: 3, file: "rules.lua", number: /("lines", )\d+/, values: [2, 7] },
  aetherya: { midway: 40, file: "ruleset.toml", number: setting("conflict"), values: [-3, -5] },
  "hunters-gatherers": {
    midway: 60,
    file: "ruleset.toml",
    number: setting("forest"),
    values: [3, 5],
  },
};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function seatTwo(t, table) {
  const ana = await Guest.arrive(t, browser, table.links.link, DESKTOP);
  const ben = await Guest.arrive(t, browser, table.links.link, PHONE);
  await ana.say("/join Ana");
  await ben.reads("#seats", "Ana");
  await ben.page.getByLabel("Your name").fill("Ben");
  await ben.press(ben.button("Join"));
  await ana.reads("#seats", "Ben");
  return [ana, ben];
}

/** Plays from one count of actions to another, or to the end. */
async function play(guests, from, to, photograph) {
  for (let count = from; ; count += 1) {
    await Promise.all(guests.map((guest) => guest.seesAction(count)));
    const mover = (await guests[0].isToAct()) ? guests[0] : guests[1];
    if (count === to || !(await mover.isToAct())) return;
    await mover.act(
      async () => photograph && count >= to - 4 && mover.photograph(`${photograph}-${count}`),
    );
  }
}

for (const [name, { midway, file, number, values }] of Object.entries(GAMES)) {
  test(`two guests play ${name} through a reload and changes of the rules`, LIMIT, async (t) => {
    const table = await Table.open(t, name);
    const guests = await seatTwo(t, table);
    const [ana, ben] = guests;
    const both = (work) => Promise.all(guests.map(work));
    await both((guest) => guest.photograph(`${name}-lobby`));
    await ana.say("/start");
    await play(guests, 0, midway, name);

    await ben.page.reload();
    await ben.reads("#players li:nth-child(2)", /Ben\s*you/);
    table.edit(file, number, `$1${values[0]}`);
    await both((guest) => guest.reads("#chat .rules", "The rules have changed."));
    await both((guest) => guest.photograph(`${name}-changed`));
    await play(guests, midway, MOST_ACTIONS);
    await both((guest) => guest.reads("#prompt", "Game over"));

    const before = table.totals();
    await both((guest) => guest.seesTotals(before));
    table.edit(file, number, `$1${values[1]}`);
    const after = table.totals();
    assert.notDeepEqual(after, before);
    await both((guest) => guest.seesTotals(after));
    await both((guest) => guest.reads("#chat .rules", `Ana: ${before[0]} → ${after[0]}`));

    const seat = after.findIndex((total, index) => total !== before[index]);
    await both(async (guest) => {
      await guest.press(guest.page.locator(".player").nth(seat));
      await guest.press(guest.page.locator(".reason").first());
      await guest.page.locator(".lights > *").first().waitFor({ state: "attached" });
      await guest.photograph(`${name}-scores`);
      assert.deepEqual(guest.errors, []);
    });
  });
}

test("names, chat, notes and a ruleset's labels stay text", LIMIT, async (t) => {
  const markup = "<i id=x>&amp;</i>";
  const table = await Table.open(t, "tic-tac-toe");
  const [ana, ben] = await seatTwo(t, table);
  table.edit("ruleset.toml", /Tic-tac-toe/, markup);
  table.edit("rules.lua", /Put your mark/, markup);
  for (const text of [`/name ${markup}`, markup, "/start", `/note ${markup}`]) await ana.say(text);
  for (const part of ["#title", "#prompt", "#players", "#chat .chat", "#chat .private"])
    await ana.reads(part, markup);
  await ben.reads("#prompt", `Waiting for ${markup}`);
  for (const guest of [ana, ben]) assert.equal(await guest.page.locator("#x").count(), 0);
});

test("pages find their seats again when the host is restarted", LIMIT, async (t) => {
  const table = await Table.open(t, "tic-tac-toe");
  const guests = await seatTwo(t, table);
  await guests[1].press(guests[1].button("Start"));
  await play(guests, 0, 2);
  await table.stop();
  await guests[0].reads("#offline", "The connection was lost");
  await table.start(new URL(table.links.link).port);
  for (const { page } of guests) await page.locator("#offline").waitFor({ state: "hidden" });
  await guests[0].page.locator(".target").first().waitFor();
  await play(guests, 2, 4);
  await guests[1].seesAction(4);
});

test("the host adds a bot and removes a guest with buttons", LIMIT, async (t) => {
  const table = await Table.open(t, "hunters-gatherers");
  const host = await Guest.arrive(t, browser, table.links.own_link, DESKTOP);
  assert.equal(host.page.url(), table.links.link, "the address bar must be safe to share");
  const guest = await Guest.arrive(t, browser, table.links.link, PHONE);
  await host.say("/join Ana");
  await guest.say("/join Ben");
  await host.press(host.button("Add greedy bot"));
  await guest.reads("#seats", "Greedy bot 1");
  assert.equal(await guest.button("Add greedy bot").count(), 0);
  await host.photograph("host-lobby");
  await host.press(host.button("Remove Ben"));
  await guest.reads("#offline", "The host has removed you");
});

test("the table pans and zooms by mouse and by two fingers", LIMIT, async (t) => {
  const [ana, ben] = await seatTwo(t, await Table.open(t, "hunters-gatherers"));
  await ana.say("/start");
  await Promise.all([ana.seesAction(0), ben.seesAction(0)]);
  const tile = ({ page }) => page.locator("#main-surface .sprite").first().boundingBox();
  const widens = ({ page }, than) =>
    page.waitForFunction(
      (width) =>
        document.querySelector("#main-surface .sprite").getBoundingClientRect().width > width,
      than,
    );

  const start = await tile(ana);
  await ana.page.mouse.move(start.x + 20, start.y + 20);
  await ana.page.mouse.down();
  await ana.page.mouse.move(start.x + 120, start.y + 20, { steps: 4 });
  await ana.page.mouse.up();
  assert.equal(Math.round((await tile(ana)).x - start.x), 100);
  await ana.page.mouse.wheel(0, -300);
  await widens(ana, start.width * 1.2);

  const { x, y, width } = await tile(ben);
  const screen = await ben.page.context().newCDPSession(ben.page);
  const fingers = (gap) => [-gap, gap].map((dx, id) => ({ id, x: x + width / 2 + dx, y: y + 20 }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(70) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await widens(ben, width * 2);
});

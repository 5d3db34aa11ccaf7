// Guests play in a real browser: one with a mouse, and one by touch on a phone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, Guest, PHONE, PHONE_ON_ITS_SIDE, Table, launchBrowser } from "./support.js";

const MOST_ACTIONS = 600;
const LIMIT = { timeout: 900_000 };
const setting = (name) => new RegExp(`(\\[settings\\.scoring\\.${name}\\][^[]*?default = )-?\\d+`);

/** For each game: when to interrupt it, and a number in its rules with a new value. */
const GAMES = {
  aetherya: { midway: 40, number: setting("conflict"), value: -3 },
  "hunters-gatherers": { midway: 60, number: setting("deer"), value: 3 },
};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function seatTwo(t, table, device = DESKTOP) {
  const ana = await Guest.arrive(t, browser, table.links.link, device);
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
    // A lone pass is played by the table.
    if (count > from) count = await guests[0].seesActionAfter(count - 1);
    await Promise.all(guests.map((guest) => guest.seesAction(count)));
    const mover = (await guests[0].isToAct()) ? guests[0] : guests[1];
    if (count >= to || !(await mover.isToAct())) return count;
    await mover.act(
      async () => photograph && count >= to - 4 && mover.photograph(`${photograph}-${count}`),
    );
  }
}

for (const [name, { midway, number, value }] of Object.entries(GAMES)) {
  test(`two guests play ${name} through a reload and a change of the rules`, LIMIT, async (t) => {
    const table = await Table.open(t, name);
    const guests = await seatTwo(t, table);
    const [ana, ben] = guests;
    const both = (work) => Promise.all(guests.map(work));
    await both((guest) => guest.photograph(`${name}-lobby`));
    await ana.say("/start");
    const reached = await play(guests, 0, midway, name);

    await ben.page.reload();
    await ben.reads("#players li:nth-child(2)", /Ben\s*you/);
    table.edit("ruleset.toml", number, `$1${value}`);
    await both((guest) => guest.reads("#chat .rules", "The rules have changed."));
    await both((guest) => guest.photograph(`${name}-changed`));
    assert.ok((await play(guests, reached, reached + 6)) >= reached + 6);

    const totals = await ana.page.locator("#players .points").allTextContents();
    const seat = totals.findIndex((total) => total !== "0");
    await both(async (guest) => {
      await guest.press(guest.page.locator(".player").nth(seat));
      await guest.press(guest.page.locator(".reason").first());
      await guest.page.locator(".lights > *").first().waitFor({ state: "attached" });
      await guest.photograph(`${name}-scores`);
      assert.deepEqual(guest.errors, []);
    });
  });
}

test("after the end, a changed rule and a newcomer are for the next game", LIMIT, async (t) => {
  const table = await Table.open(t, "tic-tac-toe");
  const guests = await seatTwo(t, table);
  const [ana, ben] = guests;
  await ana.say("/start");
  await play(guests, 0, MOST_ACTIONS);
  const totals = table.totals();
  table.edit("rules.lua", /("lines", )\d+/, "$17");
  await ben.reads("#chat .rules", "The rules have changed, for the next game.");
  await ben.seesTotals(totals);
  await ben.press(ben.button("Look at the table"));
  await ben.say("/leave");

  const cy = await Guest.arrive(t, browser, table.links.link, DESKTOP);
  await cy.say("/name Cy");
  await cy.press(cy.button("Join the next game"));
  await ana.reads("#chat", "Cy has joined");
  await ana.reads("#people", "Cy");
  assert.deepEqual(await ana.page.locator("#ending .seat").allTextContents(), ["Ana", "Ben"]);
  await cy.photograph("newcomer");
  await ana.press(ana.button("Play again"));
  await cy.reads("#players li:nth-child(2)", /Cy\s*you/);
  assert.deepEqual([...ana.errors, ...ben.errors, ...cy.errors], []);
});

test("a sealed bid leaves another's box open, and its seat needs consent", LIMIT, async (t) => {
  const table = await Table.open(t, "goofspiel");
  const [ana, ben] = await seatTwo(t, table);
  await ana.say("/start");
  await ben.page.locator(".target").first().focus();
  await ben.press(ben.page.locator(".target").first());
  await ben.page.locator("#chooser").waitFor();
  await ana.act();
  await ben.seesAction(1);
  await ben.press(ben.page.locator("#chooser:visible .option"));
  await ana.seesAction(2);

  await ana.page.close();
  const again = await Guest.arrive(t, browser, table.links.link, PHONE);
  await again.press(again.button("I am Ana"));
  await ben.reads("#prompt", "asks to carry on as Ana");
  await Promise.all([ben.photograph("claim"), again.photograph("claiming")]);
  await ben.press(ben.button("Agree"));
  await again.reads("#players li:first-child", /Ana\s*you/);
});

test("a long note is kept whole, and one that is too long stays in its box", LIMIT, async (t) => {
  const table = await Table.open(t, "tic-tac-toe");
  const guest = await Guest.arrive(t, browser, table.links.link, DESKTOP);
  const box = guest.page.getByLabel("Chat message");
  await guest.say(`/note ${"a".repeat(644)}end`);
  await guest.reads("#chat .private", "aend");
  await guest.say(`/note ${"a".repeat(3_000)}`);
  await guest.reads("#toast", "This has 3000 characters");
  assert.equal((await box.inputValue()).length, 3_006);
});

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
  await guest.page.reload();
  await guest.reads("#people", "you, watching");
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

test("a slip is taken back, alone or with consent", LIMIT, async (t) => {
  const guests = await seatTwo(t, await Table.open(t, "tic-tac-toe"));
  const [ana, ben] = guests;
  await ana.say("/start");
  await play(guests, 0, 3);
  await ana.press(ana.button("Undo"));
  await ben.seesAction(2);
  await ana.press(ana.button("Undo"));
  await ben.reads("#prompt", /Ana asks to take back “Ana marked .*” and the move after it/);
  await Promise.all(guests.map((guest) => guest.photograph("undo")));
  await ben.press(ben.button("Agree"));
  await play(guests, 0, 1);
});

test("a double click does not answer the next question", LIMIT, async (t) => {
  const table = await Table.open(t, "tic-tac-toe");
  const [ana, ben] = await seatTwo(t, table);
  const pass = 'actions = { pass = { effect = function(game) game:announce("Passed") end },';
  table.edit("rules.lua", /actions = \{/, pass);
  await ana.reads("#chat .rules", "The rules have changed.");
  await ana.say("/start");
  await ana.press(ana.button("Pass"));
  await ana.seesAction(1);
  await ana.page.locator(".click-cover").waitFor({ state: "detached" });
  const { x, y } = await ana.button("Pass").boundingBox();
  await ana.page.clock.install();
  await ana.page.clock.pauseAt(Date.now() + 1_000);
  await ana.page.mouse.click(x + 9, y + 9);
  await ben.seesAction(2);
  await ana.page.mouse.click(x + 9, y + 9);
  await ana.say("that was one");
  await ben.reads("#chat", "that was one");
  assert.equal(await ben.page.locator("body").getAttribute("data-actions"), "2");
});

test("the box that confirms covers no target, and Enter on Turn only turns", LIMIT, async (t) => {
  const guests = await seatTwo(t, await Table.open(t, "hunters-gatherers"));
  await guests[0].say("/start");
  let turned = 0;
  for (let count = 0; count < 24; count += 1) {
    count = await guests[0].seesActionAfter(count - 1);
    await guests[1].seesAction(count);
    const mover = (await guests[0].isToAct()) ? guests[0] : guests[1];
    await mover.act(async () => {
      assert.deepEqual(await mover.coveredTargets(), []);
      const turn = mover.page.locator("#chooser .turn");
      if ((await turn.count()) === 0) return;
      await turn.press("Enter");
      await mover.page.keyboard.press("Enter");
      assert.ok(await turn.isVisible());
      turned += 1;
    });
  }
  assert.ok(turned > 0);
});

test("a note that is written with no table to hear it arrives later", LIMIT, async (t) => {
  const table = await Table.open(t, "tic-tac-toe");
  const guests = await seatTwo(t, table);
  await guests[0].say("/start");
  await play(guests, 0, 2);
  await table.stop();
  await guests[1].press(guests[1].button("Note"));
  await guests[1].say("/note is anybody there?");
  await guests[1].reads("#toast", "has not arrived yet");
  await table.start(new URL(table.links.link).port);
  await guests[1].reads("#chat", "Noted for the designer at move 2: is anybody there?");
});

test(
  "a new tab finds its seat and the host's rights, and a closed table says so",
  LIMIT,
  async (t) => {
    const table = await Table.open(t, "tic-tac-toe");
    const host = await Guest.arrive(t, browser, table.links.own_link, DESKTOP);
    await host.say("/join Ana");
    await host.press(host.button("Add random bot"));
    await host.say("/start");
    await host.seesAction(0);
    host.page = await host.page.context().newPage();
    await host.page.goto(table.links.link);
    await host.press(host.button("Play as Ana"));
    await host.reads("#players li:first-child", /Ana\s*you/);
    await host.reads("#people", "End the game");

    await table.stop();
    await table.start(`${new URL(table.links.link).port} --fresh`);
    await host.reads("#offline", "This table has been closed");
  },
);

/** Seats a guest with greedy bots, and starts. */
async function amongBots(t, name, device, bots) {
  const table = await Table.open(t, name);
  const guest = await Guest.arrive(t, browser, table.links.own_link, device);
  guest.table = table;
  for (const text of ["/join Ana", ...Array(bots).fill("/bot greedy")]) await guest.say(text);
  await guest.press(guest.button("Start"));
  await guest.seesAction(0);
  return guest;
}

for (const device of [DESKTOP, PHONE, PHONE_ON_ITS_SIDE]) {
  const { width, height } = device.viewport;
  for (const [name, bots] of [
    ["aetherya", 3],
    ["hunters-gatherers", 4],
  ]) {
    test(`${name} is finished with a full table at ${width}×${height}`, LIMIT, async (t) => {
      const guest = await amongBots(t, name, device, bots);
      const { page } = guest;
      for (let count = 0, moves = 0; ; moves += 1) {
        await page.locator("#bar.yours, #ending:visible").waitFor();
        if (await page.locator("#ending").isVisible()) break;
        assert.deepEqual(await guest.faultsOfLayout(), []);
        if (name === "aetherya" && moves > 0) assert.deepEqual(await guest.thingsOutOfSight(), []);
        count = await guest.seesActionAfter(-1);
        if (moves % 8 === 0) await guest.photograph(`${name}-full-${moves}`);
        await guest.act(() => moves % 8 === 1 && guest.photograph(`${name}-choosing-${moves}`));
        await guest.seesActionAfter(count);
      }
      await guest.photograph(`${name}-full-end`);
      await guest.seesTotals(guest.table.totals());
      assert.equal(await page.locator("#ending polyline").count(), bots + 1);
      assert.deepEqual(guest.errors, []);
    });
  }
}

test("the rules open at the phase, and follow a change", LIMIT, async (t) => {
  const table = await Table.open(t, "aetherya");
  const [ana, ben] = await seatTwo(t, table);
  await ana.say("/start");
  await ana.seesAction(0);
  await ana.page.keyboard.press("F1");
  await ben.press(ben.button("Rules"));
  const book = ({ page }) => page.frameLocator("#rulebook iframe");
  for (const guest of [ana, ben]) {
    await book(guest).locator(".block:has(:target)", { hasText: "draws four cards" }).waitFor();
    await guest.photograph("rules");
  }
  table.edit("ruleset.toml", setting("conflict"), "$1-7");
  await book(ben).getByText("is a conflict, worth −7.").waitFor();
  await ben.press(ben.button("Close the rules"));
  await book(ana).getByText("is a conflict, worth −7.").click();
  await ana.page.keyboard.press("Escape");
  for (const { page } of [ana, ben]) await page.locator("#rulebook").waitFor({ state: "hidden" });
  assert.deepEqual([...ana.errors, ...ben.errors], []);
});

test(
  "the keyboard alone previews, plays, and is asked before it ends the game",
  LIMIT,
  async (t) => {
    const [ana, ben] = await seatTwo(t, await Table.open(t, "tic-tac-toe"));
    await ana.say("/start");
    await ana.seesAction(0);
    await ana.page.getByLabel("Chat message").blur();
    const keys = async (...names) => {
      for (const name of names) await ana.page.keyboard.press(name);
    };
    for (const column of [1, 2]) {
      await keys("ArrowRight");
      await ana.reads("#tip:visible", `Mark: row 1, column ${column}`);
      await keys("Enter", "Enter");
      await ben.tapTwice(ben.button(`Mark: row 2, column ${column}`).first());
      await ana.seesAction(2 * column);
    }
    await ana.reads("#news", "ends the game");
    await keys("ArrowRight", "ArrowDown", "ArrowUp");
    await ana.reads("#tip:visible", /\+1.*This ends the game.*Three in a row/);
    await keys("Enter");
    await ana.reads("#chooser:visible", "and end the game");
    await keys("Enter");
    await ben.reads("#winner", "Ana has won");

    await ana.press(ana.button("Lobby"));
    await ben.button("Go to the lobby").waitFor();
    assert.ok(await ben.page.locator("#why-won").isVisible());
  },
);

test("a finger gets a hint, enlarges a card, and lights a line of the log", LIMIT, async (t) => {
  const guest = await amongBots(t, "aetherya", PHONE, 1);
  const { page } = guest;
  await page.locator(".target").last().hover();
  const { x, y } = await page.evaluate(() =>
    [...document.querySelectorAll(".target")].at(-1).getBoundingClientRect().toJSON(),
  );
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + 9, y: y + 9 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.locator("#tip:visible .close-up").waitFor();
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await guest.photograph("long-press");
  assert.ok(await page.locator("#chooser").isHidden());

  await guest.press(guest.button("Hint"));
  await guest.reads("#news.advice", /Arrange: .*\. (It|No move) /);
  await guest.photograph("hint");
  await guest.tapTwice(page.locator(".target.hinted"));
  await guest.seesAction(1);
  await guest.press(guest.button("Moves"));
  await guest.press(page.locator(".move", { hasText: /^Ana put an? \w+ in their kingdom/ }));
  assert.equal(await page.locator(".lights > *").count(), 1);
});

test("a mouse lights a line of the log for as long as it rests there", LIMIT, async (t) => {
  const guest = await amongBots(t, "aetherya", DESKTOP, 1);
  const lights = guest.page.locator(".lights > *");
  await guest.press(guest.button("Arrange: row 2, column 2"));
  await guest.seesAction(1);
  await guest.press(guest.button("Moves"));
  await guest.page.locator(".move", { hasText: /^Ana put an? \w+ in their kingdom/ }).hover();
  assert.equal(await lights.count(), 1);
  await guest.photograph("moves");
  await guest.button("Moves").hover();
  assert.equal(await lights.count(), 0);
});

test("a move slides into place, and a network that drops loses no seat", LIMIT, async (t) => {
  const guests = await seatTwo(t, await Table.open(t, "aetherya"));
  const [ana, ben] = guests;
  await ben.page.emulateMedia({ reducedMotion: "no-preference" });
  await ben.page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, timing) {
      document.body.dataset.slid = frames.translate?.[0];
      return animate.call(this, frames, timing);
    };
  });
  await ana.say("/start");
  await ben.seesAction(0);
  await ana.press(ana.button("Arrange: row 2, column 2"));
  await ben.page.locator("body[data-slid*='px']").waitFor();

  const sockets = [];
  let isDown = false;
  await ben.page.routeWebSocket(/socket/, (socket) => {
    if (isDown) return socket.close();
    sockets.push(socket);
    socket.connectToServer();
  });
  await ben.page.reload();
  await ben.seesAction(1);
  isDown = true;
  await sockets[0].close();
  await ben.reads("#offline", "The connection was lost");
  await ana.press(ana.button("Arrange: row 2, column 3"));
  await ana.seesAction(2);
  isDown = false;
  await ben.seesAction(2);
  await ben.reads("#players li:nth-child(2)", /Ben\s*you/);
});

for (const name of ["hex", "goofspiel", "smallholding", "waymarks"]) {
  test(`two guests play the opening of ${name}`, LIMIT, async (t) => {
    const table = await Table.open(t, name);
    const guests = await seatTwo(t, table);
    await guests[0].say("/start");
    assert.ok((await play(guests, 0, 14, name)) >= 14);
    for (const guest of guests) {
      await guest.photograph(name);
      await guest.seesTotals(table.totals());
      assert.deepEqual(guest.errors, []);
    }
  });
}

test("a card is dragged from the deck into a kingdom, by finger and by mouse", LIMIT, async (t) => {
  const table = await Table.open(t, "aetherya");
  const guests = await seatTwo(t, table);
  await guests[0].say("/start");
  let count = 0;
  for (const guest of guests) {
    const deck = guest.page.getByRole("button", { name: /Deck$/ });
    do count = await play(guests, count, count + 1);
    while (!(await deck.count()));
    const cell = guest.page.getByRole("button", { name: /row 2, column 2$/ }).first();
    await guest.drag(deck, cell, async () => {
      await guest.page.locator(".release.chosen").waitFor();
      await guest.photograph("dragging");
    });
    count = await guest.seesActionAfter(count + 1);
    await guest.reads("#moves li:first-child", /replaced .* from the deck/);
    assert.deepEqual(guest.errors, []);
  }
});

test("a piece is dragged from the supply to the board by finger", LIMIT, async (t) => {
  const guest = await amongBots(t, "hunters-gatherers", PHONE_ON_ITS_SIDE, 1);
  await guest.act();
  await guest.seesAction(1);
  const zone = guest.page.getByRole("button", { name: /^Member: / }).first();
  await guest.drag(guest.page.getByAltText("Supply: Member"), zone);
  await guest.reads("#moves", "Ana put a member on");
});

for (const name of ["hex", "deck-builder", "push-your-luck"]) {
  test(`all choices of ${name} are in sight on a phone on its side`, LIMIT, async (t) => {
    const guest = await amongBots(t, name, PHONE_ON_ITS_SIDE, 1);
    for (let moves = 0; moves < 4; moves += 1) {
      await guest.page.locator("#bar.yours").waitFor();
      const count = await guest.seesActionAfter(-1);
      await guest.act();
      await guest.seesActionAfter(count);
    }
    await guest.page.locator("#bar.yours").waitFor();
    const faults = await guest.faultsOfLayout();
    // Their cells and cards are smaller than a finger, so that none needs panning to.
    const cut = faults.filter((fault) => !fault.startsWith("target"));
    assert.deepEqual([...cut, ...(await guest.thingsOutOfSight())], []);
  });
}

test("two people act at once on the free table", LIMIT, async (t) => {
  const table = await Table.open(t, "free-table");
  const guests = await seatTwo(t, table);
  const [ana, ben] = guests;
  const all = (count) => Promise.all(guests.map((guest) => guest.seesAction(count)));
  const deck = (guest) => guest.page.getByRole("button", { name: /^Deck: / });
  const hand = (guest) => guest.page.getByRole("button", { name: /^\w+ of [a-z]+$/ });
  // The first two places that are lit are the players' names.
  const discard = (guest) => guest.page.locator(".release").nth(2);
  await ana.say("/start");
  await ana.press(deck(ana));
  await ana.page.getByLabel("Deal to each hand: how many").fill("5");
  await ana.press(ana.button("Deal to each hand"));
  await all(1);

  // Ana draws while Ben's finger is on its way.
  const played = await hand(ben).first().getAttribute("aria-label");
  await ben.drag(hand(ben).first(), discard(ben), async () => {
    await ana.drag(deck(ana), hand(ana).first());
    await all(2);
  });
  await all(3);
  await ana.reads("#moves li:first-child", `Ben discarded “${played}”`);
  await ben.reads("#moves", "Ana drew a hidden card from the deck");
  assert.deepEqual([await hand(ana).count(), await hand(ben).count()], [6, 4]);

  // Both reach for the discard, and the slower one is told.
  const top = (guest) => guest.page.getByRole("button", { name: /^Discard: / });
  await ben.drag(top(ben), hand(ben).first(), async () => {
    await ana.drag(top(ana), hand(ana).first());
    await all(4);
  });
  await ben.reads("#toast", "no longer there");

  await ben.press(ben.page.locator(".player").first());
  await ben.press(ben.button("+1 point"));
  await ana.seesTotals([1, 0]);
  await Promise.all(guests.map((guest) => guest.photograph("free-table")));
  assert.deepEqual([...ana.errors, ...ben.errors], []);
});

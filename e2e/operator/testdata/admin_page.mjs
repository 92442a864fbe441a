// Uses the admin page as an operator would. TestAdminPage runs the game.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../../../.ci/", import.meta.url))("playwright-core");
const [executablePath, url, token, markup] = process.argv.slice(2);

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", hasTouch: true });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() !== "error" || /status of (40[01]|503)/.test(line.text()) || faults.push(line.text()));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  /** @type {(selector: string, hasText: string | RegExp) => Promise<void>} */
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

  await page.goto(`${url}#token=wrong`);
  await shows("output", "not the token");
  assert.equal(page.url(), url);
  await page.fill("[name=token]", token);
  await page.keyboard.press("Enter");

  await shows("#players tr", /Ann.*\d+ ms.*0\.0%.*stock/);
  await shows("#players tr", `radar ${markup}`);
  await shows("#map .dot", "Ann");
  await shows("#map .place", "Las Venturas");
  await shows("#log", markup);
  await shows("#failure", `const broken = "${markup}" +;`);
  await shows(".chart", /Players.*3of 100/);
  await page.fill("#command", "help kick");
  await page.keyboard.press("Enter");
  await shows("#log", "kick PLAYER");

  for (const [text, name] of [["1", "Bob"], ["(ls) cy", "[LS]Cy_Ford"], ["radar", "Bob"], ["stock ann", "Ann"]]) {
    await page.fill("#player-search", text);
    assert.deepEqual(await page.locator("#players a").allTextContents(), [name], text);
  }
  await page.fill("#player-search", "");
  await page.locator("#players tr", { hasText: "Cy_Ford" }).locator(".ban").dblclick();
  await shows("#removal[open]", "Ban [LS]Cy_Ford (2)?");
  await page.fill("#removal-reason", `for 1s ${markup}`);
  await page.selectOption("#removal-term", "For ever");
  await page.click("#removal-confirm");
  await shows("#log", "Banned [LS]Cy_Ford (2)");

  await page.click("#players a >> text=Ann");
  await page.locator("#packets tr", { hasText: "max_size" }).first().focus();
  await shows("#detail li", /main\.js:1\D.*filter does not match: prefix 41/);
  await shows("#detail li", "it has 3 bytes, and the limit is 2");
  await shows("#detail pre", /62 69 67 +big/);
  await page.locator("#packets tr", { hasText: /Give.*handled/ }).first().focus();
  await shows("#detail .fields", `item: 18446744073709551615 note: "${markup}"`);
  assert.equal(await page.locator("#packets tr", { hasText: "Bob" }).count(), 0);
  assert.equal(await page.locator("main img, #failure img").count(), 0);

  await shows("#packets tr:has(.tag.bad)", /220.*failed.*Error: oops/);

  await page.fill("#filter-player", "-1");
  await shows("#watching", "Player ID must be a whole number from 0 to 999");
  await page.fill("#filter-player", "1");
  await shows("#packets tr", /Bob.*199.*unhandled/);
  await page.fill("#send-player", "1");
  await page.fill("#send-id", "201");
  await page.fill("#send-payload", "2a f");
  await page.click("#send button");
  await shows("#send-result", "two digits");
  await page.fill("#send-payload", "00");
  await page.click("#send button");
  await shows("#send-result", /Dropped: the outgoing handler at main\.js:5.* refused it/);
  await page.fill("#send-payload", "2a ff");
  await page.dblclick("#send button", { delay: 40 });
  await page.selectOption("#filter-direction", "outgoing");
  await shows("#packets tr", /Bob.*201.*2a ff.*sent/);
  assert.equal(await page.locator("#packets tr").count(), 2);

  const watchEnds = page.waitForResponse((response) => response.request().method() === "DELETE");
  await page.click("#pause");
  await watchEnds;

  // More inspectors than a browser has connections. They share one page, which costs less than tabs.
  await page.evaluate(async () => {
    const { record } = await import("/static/recorder.js");
    const stops = [];
    await Promise.all(Array.from({ length: 8 }, () => new Promise((heard) => stops.push(record("id=199", heard, () => {})))));
    for (const stop of stops) stop();
  });

  // A frozen server takes requests and answers none.
  const held = [];
  let frozen = true;
  await page.route("**/api/state*", (route) => (frozen ? held.push(route) : route.continue()));
  await shows("#status.bad", "does not answer");
  frozen = false;
  await Promise.all(held.map((route) => route.continue()));
  await shows("#status", "Live");

  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["RPC inspector", "Overview"]) {
    await page.click(`nav >> text=${view}`);
    await shows("nav [aria-current=true]", view);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
    assert.ok(await page.locator("main .scroll:visible").first().evaluate((box) => box.scrollWidth <= box.clientWidth), view);
  }
  assert.equal(await page.locator("#packets .fate").first().evaluate((cell) => getComputedStyle(cell).whiteSpace), "normal");

  await page.locator("#map").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator("#map").boundingBox();
  const input = await context.newCDPSession(page);
  const touch = (type, ...xs) => input.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((at, id) => ({ id, x: x + at, y: y + 150 })) });
  const grid = await page.textContent("#map-scale");
  await touch("touchStart", 20, 300);
  await touch("touchMove", 150, 170);
  await touch("touchEnd");
  await page.locator("#map-scale", { hasNotText: grid }).waitFor();

  await page.route("**/logout", (route) => route.fulfill({ status: 503, body: "the proxy is down" }), { times: 1 });
  await page.click("#logout");
  await shows("#notice", "still logged in: the proxy is down");
  await page.click("#logout");
  await shows("button", "Log in");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}

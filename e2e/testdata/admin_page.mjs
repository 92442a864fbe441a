// Uses the admin page as an operator would. TestAdminPage runs the game.
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../../.ci/", import.meta.url))("playwright-core");
const [executablePath, url, token, markup] = process.argv.slice(2);

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => line.type() !== "error" || /status of 40[01]/.test(line.text()) || faults.push(line.text()));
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
  await shows(".chart", /Players.*2of 100/);
  await page.fill("#command", "help kick");
  await page.keyboard.press("Enter");
  await shows("#log", "kick PLAYER");

  await page.click("#players a >> text=Ann");
  await page.locator("#packets tr", { hasText: "max_size" }).first().focus();
  await shows("#detail li", /main\.js:1\D.*filter does not match: prefix 41/);
  await shows("#detail li", "it has 3 bytes, and the limit is 2");
  await shows("#detail pre", /62 69 67 +big/);
  await page.locator("#packets tr", { hasText: /Give.*handled/ }).first().focus();
  await shows("#detail .fields", `item: 18446744073709551615 note: "${markup}"`);
  assert.equal(await page.locator("#packets tr", { hasText: "Bob" }).count(), 0);
  assert.equal(await page.locator("main img, #failure img").count(), 0);

  await page.fill("#filter-player", "1");
  await shows("#packets tr", /Bob.*199.*unhandled/);
  await page.fill("#send-player", "1");
  await page.fill("#send-id", "201");
  await page.fill("#send-payload", "2a f");
  await page.click("#send button");
  await shows("#send-result", "two digits");
  await page.fill("#send-payload", "2a ff");
  await page.click("#send button");
  await page.selectOption("#filter-direction", "outgoing");
  await shows("#packets tr", /Bob.*201.*2a ff.*sent/);
  assert.equal(await page.locator("#packets tr").count(), 1);

  const streamEnds = page.waitForEvent("requestfailed", (request) => request.url().includes("player=1"));
  await page.click("#pause");
  await streamEnds;

  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ["RPC inspector", "Overview"]) {
    await page.click(`nav >> text=${view}`);
    await shows("nav [aria-current=true]", view);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), view);
  }
  await page.click("#logout");
  await shows("button", "Log in");
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}

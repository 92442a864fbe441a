package tools

import (
	"os"
	"path/filepath"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

func TestRealPackagesRunInAGamemode(t *testing.T) {
	t.Parallel()
	installed, err := filepath.Abs("../../.ci/node_modules")
	harness.Must(t, err)
	for _, name := range []string{"zod", "date-fns"} {
		if _, err := os.Stat(filepath.Join(installed, name, "package.json")); err != nil {
			giveUp := t.Skipf
			if os.Getenv("CI") == "true" {
				giveUp = t.Fatalf
			}
			giveUp("the npm package %s is not installed; run npm ci --prefix .ci", name)
		}
	}
	dir := testfile.Folder(t, map[string]string{
		"main.ts": `import { addBusinessDays, differenceInCalendarDays, format, formatDistance, parseISO } from "date-fns";
import { de } from "date-fns/locale/de";
import { z } from "zod";

const Order = z.object({
  item: z.enum(["tea", "cake"]),
  amount: z.number().int().min(1).max(9),
  contact: z.email(),
  placed: z.iso.date().transform((text) => parseISO(text)),
});

HandleCustomRPC(200, async (rpc) => {
  const tell = (text: string) => SendClientMessage(rpc.playerid, -1, text);
  const order = await Order.safeParseAsync(JSON.parse(new TextDecoder().decode(rpc.payload)));
  if (!order.success) return tell(order.error.issues.map((issue) => issue.path + " " + issue.code).join(", "));
  const { item, amount, placed } = order.data;
  const due = addBusinessDays(placed, 3);
  tell([amount, item, format(due, "EEEE d MMMM"), differenceInCalendarDays(due, placed), formatDistance(due, placed, { locale: de })].join("|"));
});`,
		"main.test.ts": project.TestImport + `test("orders", async ({ join, reload }) => {
  const bot = await join();
  const order = (value: object) => {
    bot.sendRPC(200, new TextEncoder().encode(JSON.stringify(value)));
    return bot.nextMessage();
  };
  const good = { item: "tea", amount: 2, contact: "ann@example.com", placed: "2024-02-28" };
  expect(await order(good)).toBe("2|tea|Monday 4 March|5|5 Tage");
  await reload();
  expect(await order({ ...good, amount: 10, contact: "ann", placed: "2023-02-29" }))
    .toBe("amount too_big, contact invalid_format, placed invalid_format");
});`,
	})
	testfile.Symlink(t, installed, filepath.Join(dir, "node_modules"))
	if out, err := project.Test(t, testrunner.Options{Path: dir}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

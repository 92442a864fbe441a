package mods

import (
	"testing"

	"knight/internal/dev/knightd"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

const streamsGamemode = `
DefineModStream("car", { transferable: true, reliable: true });
HandleCustomPacket(222, (p) => SendCustomPacket(p.playerid, 244, [...GetPlayerJoinData(p.playerid), ...p.payload]), { max_size: 2 });`

func TestRunnerBotsUseModStreamsAndPackets(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{"main.js": streamsGamemode, "main.test.js": `
import { expect, test } from "knight:test";

test("streams", async ({ join, network }) => {
  const second = await join();
  const ann = (await (await join()).hello({ name: "a" })).streams;
  const bob = (await second.hello({ name: "b" })).streams;
  network({ loss: 0.2 });
  await bob.watch("car");
  await expect(ann.start(9, "car")).rejects.toThrow("reserved_id");
  const car = await ann.start(10, "car", [1]);
  ann.write(car, [2]);
  expect(await bob.nextState(car)).toEqual([2]);
  await ann.pause(car);
  expect(ann.get(car)).toMatchObject({ name: "2:10", type: "car", id: 10, paused: true, mine: true });
  await ann.resume(car);
  await expect(ann.transfer(car, 9)).rejects.toThrow("no_receiver");
  expect(() => bob.write(car, [])).toThrow("owns no stream");
  await ann.transfer(car, second.id);
  expect(ann.list()).toEqual([]);
  await second.say("a round trip");
  await bob.stop(car);
  expect(await bob.nextEnd(car)).toBe("stopped");
});

test("packets", async ({ join }) => {
  const bot = await join({ joinData: [7] });
  bot.sendPacket(222, [1], { reliable: false });
  expect(await bot.nextPacket(244)).toEqual([7, 1]);
  bot.sendPacket(222, [1, 2, 3]);
  await expect(bot.nextPacket(244)).rejects.toThrow("packet 222 by the rule max_size");
});`})
	if out, err := project.Test(t, testrunner.Options{Path: dir, Seed: 1}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestBotModStreams(t *testing.T) {
	t.Parallel()
	port := knightd.Serve(t, testfile.Folder(t, map[string]string{"main.js": streamsGamemode}), "-gamemode", "main.js").Port()
	viewer := knightd.Bot(t, port, "-name Viewer -watch car -custompacket 222 -payload 41 -joindata efbe -wait 2m")
	// The packet follows the watch, so its echo shows that the server has had both.
	viewer.Await(`received packet 244: 3 bytes, hex efbe41\n`)
	knightd.Bot(t, port, "-name Pilot -stream car=01,02 -wait 0").ExpectExit(0, "stream 2:10 began")
	viewer.Await(`stream 2:10 began: type "car", owner 1, 1 bytes, hex 01\nstream 2:10: 1 bytes, hex 02\n(?s:.*)stream 2:10 ended: "owner_left"`)
	knightd.Bot(t, port, "-name Sailor -stream boat").ExpectExit(1, "-stream boat", "unknown_type")
	knightd.Bot(t, port, "-custompacket 207").ExpectExit(1, "-custompacket", "OnFootSync")
}

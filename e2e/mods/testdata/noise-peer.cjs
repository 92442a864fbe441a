// A mod and its login service, written from docs/reference/details/wire-secure.md with no code of Knight's.
// It prints the frames that it sends, and reads the server's, in hex with one on each line.
const assert = require("node:assert");
const crypto = require("node:crypto");
const readline = require("node:readline");
const Noise = require("noise-handshake");
const Cipher = require("noise-handshake/cipher");

const [serverKey, issuerSeed, challenge, player, expiry] = process.argv.slice(2);
const lines = readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const hex = (text) => Buffer.from(text, "hex");
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const s8 = (text) => join([Buffer.byteLength(text)], text);

function uint(value, size) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes.subarray(0, size);
}

/** Sends a frame, and returns the fields of the answer, which must have an op. */
async function ask(frame, op) {
  console.log(frame.toString("hex"));
  const answer = hex((await lines.next()).value);
  assert.equal(answer[0], op, `the server answered ${answer}`);
  return answer.subarray(2);
}

function token(publicKey, identity) {
  const pkcs8 = join(hex("302e020100300506032b657004220420"), hex(issuerSeed));
  const issuer = crypto.createPrivateKey({ key: pkcs8, format: "der", type: "pkcs8" });
  const body = join([1], publicKey, uint(expiry, 8), s8(identity));
  return join(body, crypto.sign(null, join("knight-token\0", body), issuer));
}

async function main() {
  const noise = new Noise("XK", true);
  const prologue = join("knight-secure-1", uint(challenge, 4), uint(player, 2), s8("inv"));
  noise.initialise(prologue, hex(serverKey));
  const step = (op, message) => join([op, 0], uint(message.length, 2), message);
  const open = (fields) => {
    const cipher = new Cipher(noise.rx);
    cipher.setNonce(Number(fields.readBigUInt64LE()));
    return Buffer.from(cipher.decrypt(fields.subarray(8)));
  };

  noise.recv((await ask(step(0x50, noise.send()), 0x51)).subarray(2));
  const accept = await ask(step(0x52, noise.send(token(noise.s.publicKey, "añn"))), 0x55);
  assert.deepEqual(open(accept), join([254], uint(56, 4), [0x53, 0], s8("añn")));

  for (const nonce of [0, 401, 4]) {
    const payload = crypto.randomBytes(1 + nonce);
    const inner = (id) => join([id], uint(8 * payload.length, 4), payload);
    const cipher = new Cipher(noise.tx);
    cipher.setNonce(nonce);
    const echo = await ask(join([0x55, 0], uint(nonce, 8), cipher.encrypt(inner(200))), 0x55);
    assert.deepEqual(open(echo), inner(201));
  }
  process.exit(0);
}

main();

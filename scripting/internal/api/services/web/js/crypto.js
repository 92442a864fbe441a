const DOMException = host.need("DOMException");

const hashes = ["SHA-1", "SHA-256", "SHA-384", "SHA-512"];
const maxRandom = 65536;

/** @type {WeakMap<CryptoKey, Uint8Array>} Kept outside the key, so that no log shows them. */
const secrets = new WeakMap();

/** @param {string} fn @param {string} what @param {BufferSource} data */
function bytesOf(fn, what, data) {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  throw new TypeError(
    `crypto.${fn}: ${what} must be bytes, such as new TextEncoder().encode(text)`,
  );
}

/** @param {string} fn @param {string | { name: string }} algorithm @param {string[]} known */
function nameOf(fn, algorithm, known) {
  const name = typeof algorithm === "string" ? algorithm : algorithm?.name;
  if (typeof name === "string" && known.includes(name.toUpperCase())) return name.toUpperCase();
  const message = `crypto.${fn}: the algorithm must be ${known.join(", ")}, got ${name}`;
  throw name === undefined
    ? new TypeError(message)
    : new DOMException(message, "NotSupportedError");
}

/**
 * @param {KeyUsage} usage
 * @param {string | { name: string }} algorithm
 * @param {CryptoKey} key
 * @param {BufferSource} data
 */
function hmac(usage, algorithm, key, data) {
  const fn = `subtle.${usage}`;
  nameOf(fn, algorithm, ["HMAC"]);
  const secret = secrets.get(key);
  if (!secret) throw new TypeError(`crypto.${fn}: the key must come from await importKey(…)`);
  if (!key.usages.includes(usage)) {
    throw new DOMException(`crypto.${fn}: the key's usages lack "${usage}"`, "InvalidAccessError");
  }
  return host.digest(key.algorithm.hash.name, secret, bytesOf(fn, "data", data));
}

/** @type {SubtleCrypto} */
const subtle = {
  async digest(algorithm, data) {
    const fn = "subtle.digest";
    return host.digest(nameOf(fn, algorithm, hashes), new Uint8Array(), bytesOf(fn, "data", data));
  },

  async importKey(format, data, algorithm, extractable, usages) {
    const fn = "subtle.importKey";
    if (format !== "raw") {
      throw new DOMException(`crypto.${fn}: the format must be "raw"`, "NotSupportedError");
    }
    nameOf(fn, algorithm, ["HMAC"]);
    const hash = { name: nameOf(fn, algorithm.hash, hashes) };
    const secret = bytesOf(fn, "the key", data).slice();
    if (secret.length === 0) throw new DOMException(`crypto.${fn}: the key is empty`, "DataError");
    if (!usages?.length || usages.some((usage) => usage !== "sign" && usage !== "verify")) {
      throw new DOMException(`crypto.${fn}: usages must list "sign" or "verify"`, "SyntaxError");
    }
    /** @type {CryptoKey} */
    const key = Object.freeze({
      type: "secret",
      extractable: Boolean(extractable),
      algorithm: { name: "HMAC", hash, length: 8 * secret.length },
      usages: [...usages],
    });
    secrets.set(key, secret);
    return key;
  },

  async sign(algorithm, key, data) {
    return hmac("sign", algorithm, key, data);
  },

  async verify(algorithm, key, signature, data) {
    const claimed = bytesOf("subtle.verify", "the signature", signature).slice();
    return host.equal(await hmac("verify", algorithm, key, data), claimed);
  },
};

/** @type {Crypto} */
const crypto = {
  subtle,

  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || !/int/i.test(Object.prototype.toString.call(array))) {
      const message = "crypto.getRandomValues: it takes an array of integers, such as a Uint8Array";
      throw new DOMException(message, "TypeMismatchError");
    }
    if (array.byteLength > maxRandom) {
      const message = `crypto.getRandomValues: it fills at most ${maxRandom} bytes`;
      throw new DOMException(message, "QuotaExceededError");
    }
    host.randomise(bytesOf("getRandomValues", "the array", array));
    return array;
  },

  randomUUID() {
    const bytes = new Uint8Array(16);
    host.randomise(bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x40; // version 4
    bytes[8] = (bytes[8] & 0x3f) | 0x80; // the variant of RFC 9562
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  },
};

host.provide({ crypto });

/** @type {Record<string, number>} */
const codes = {
  InvalidCharacterError: 5,
  NotSupportedError: 9,
  SyntaxError: 12,
  InvalidAccessError: 15,
  TypeMismatchError: 17,
  AbortError: 20,
  QuotaExceededError: 22,
  TimeoutError: 23,
};

class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    Object.defineProperty(this, "name", { value: `${name}`, writable: true, configurable: true });
  }

  get code() {
    return Object.hasOwn(codes, this.name) ? codes[this.name] : 0;
  }
}

host.provide({ DOMException });

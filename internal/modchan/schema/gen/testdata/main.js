import messages from "./messages.json";

for (const [i, [name, fields]] of Object.entries(messages).entries()) {
  DefineRPC(200 + i, name, fields, { version: 1 + i });
}

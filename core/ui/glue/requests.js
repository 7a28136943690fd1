// Requests to server.py. A body is a line of JSON, and after it any data.

import { base, publicBase } from "./address.js";

// The server has answered, and would say the same again.
export class Refusal extends Error {}

export async function post(route, sent, { data = "", signal } = {}) {
  const line = `${JSON.stringify({ ...sent, address: publicBase })}\n`;
  const body = typeof data === "string" ? line + data : new Blob([line, data]);
  const response = await fetch(`${base}api/${route}`, { method: "POST", body, signal, referrerPolicy: "origin" });
  if (response.ok) return response;
  // A proxy answers with a page of its own, or 502 to 504, while the server is away.
  const ours = response.status <= 500 && response.headers.get("content-type")?.startsWith("text/plain");
  throw ours ? new Refusal(await response.text()) : new Error(response.statusText);
}

// The events of a job in a worker process, up to the last.
export async function* eventsOf(response) {
  const reader = response.body.getReader(), decoder = new TextDecoder();
  for (let text = ""; ;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The answer broke off.");
    const events = (text + decoder.decode(value, { stream: true })).split("\n\n");
    text = events.pop();
    for (const event of events.map((line) => JSON.parse(line.slice("data: ".length)))) {
      yield event;
      if (event.last) return;
    }
  }
}

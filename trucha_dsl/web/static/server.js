// Asking the server.

import { $, sleep } from "./dom.js";

export class Refusal extends Error {
  constructor(status, reply) {
    super(reply.error);
    Object.assign(this, { status, reply });
  }
}

// Waits out a server that is being restarted: asking twice changes nothing there.
export async function ask(route, query, body) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  for (;;) {
    let response, reply;
    try {
      response = await fetch(`api/${route}?${new URLSearchParams(given)}`, post);
      reply = await response.json();
    } catch {
      if (response) throw new Refusal(response.status, { error: response.statusText });
      $("offline").hidden = false;
      await sleep(700);
      continue;
    }
    $("offline").hidden = true;
    if (!response.ok) throw new Refusal(response.status, reply);
    return reply;
  }
}

// For what the server works out in the background. Gives null once `isWanted` turns false.
export async function askPatiently(route, query, isWanted) {
  while (isWanted()) {
    const reply = await ask(route, query).catch(() => null);
    if (!reply?.pending) return isWanted() ? reply : null;
    await sleep(250);
  }
  return null;
}

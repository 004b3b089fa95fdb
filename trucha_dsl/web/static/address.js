// A game is its options, players, seed and script. All of it lives in the address, after the #.

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const listed = (name) => given.get(name)?.split(",").filter(Boolean);
  return {
    with: listed("with"), // undefined: those that the server was started with
    players: given.has("player") ? given.getAll("player") : ["", ""],
    computer: (listed("computer") ?? []).map(Number).filter(Number.isInteger),
    seed: /^\d{1,15}$/.test(given.get("seed")) ? Number(given.get("seed")) : newSeed(),
    script: (given.get("script") ?? "").replaceAll("_", " ").replaceAll(".", "+"),
    lang: given.get("lang") ?? "",
  };
}

// `push` keeps the game that is left behind under the browser's Back button.
export function writeAddress(game, push = false) {
  const written = new URLSearchParams([
    ...game.players.map((name) => ["player", name]),
    ...Object.entries({ computer: game.computer.join(), lang: game.lang }).filter(([, value]) => value),
    ["with", game.with.join()],
    ["seed", game.seed],
    ["script", game.script.replaceAll(" ", "_").replaceAll("+", ".")],
  ]);
  try {
    history[push ? "pushState" : "replaceState"](null, "", `#${written}`);
  } catch {
    // Some browsers refuse very frequent changes. The next one will hold the whole game too.
  }
}

// A game is its options, players, seed and script. All of it lives in the address, after the #.

/** @import { Game } from "./types.js" */

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000;

/** @returns {Game} */
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const listed = (/** @type {string} */ name) => given.get(name)?.split(",").filter(Boolean);
  const seed = given.get("seed") ?? "";
  return {
    with: listed("with"),
    players: given.has("player") ? given.getAll("player") : ["", ""],
    computer: (listed("computer") ?? []).map(Number).filter(Number.isInteger),
    seed: /^\d{1,15}$/.test(seed) ? Number(seed) : newSeed(),
    script: (given.get("script") ?? "").replace(/_/g, " ").replace(/\./g, "+"),
    lang: given.get("lang") ?? "",
  };
}

/** @param {Game} game */
export function addressOf(game) {
  const written = new URLSearchParams([
    ...game.players.map((name) => ["player", name]),
    ...Object.entries({ computer: game.computer.join(), lang: game.lang }).filter(([, value]) => value),
    ["with", (game.with ?? []).join()],
    ["seed", String(game.seed)],
    ["script", game.script.replace(/ /g, "_").replace(/\+/g, ".")],
  ]);
  return `#${written}`;
}

/**
 * @param {Game} game
 * @param {boolean} keepLast  Whether the browser's Back should return to the game that is left behind.
 */
export function writeAddress(game, keepLast = false) {
  try {
    history[keepLast ? "pushState" : "replaceState"](null, "", addressOf(game));
  } catch {
    // Some browsers refuse very frequent changes. The next one will hold the whole game too.
  }
}

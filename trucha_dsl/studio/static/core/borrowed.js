// In the game that is played inside the studio, this stands for runtime.js: it borrows the studio's Python.

/** @param {{onProgress: (fraction: number) => void}} settings */
export function startPython({ onProgress }) {
  onProgress(1);
  return {
    ready: Promise.resolve(),
    /** @param {string} route @param {object} data @returns {Promise<{status: number, reply: any}>} */
    call: (route, data = {}) =>
      new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = (event) => resolve(event.data);
        parent.postMessage({ route, data }, "*", [port2]);
      }),
  };
}

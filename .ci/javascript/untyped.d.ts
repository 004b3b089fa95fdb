// Modules that come with no types.
declare module "node:fs";
declare module "pyodide/pyodide.asm.mjs";

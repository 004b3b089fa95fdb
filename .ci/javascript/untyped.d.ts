// Modules that come with no types.
declare module "node:fs";
declare module "node:process";
declare module "pyodide/pyodide.asm.mjs";

// Run by Node: copies in.zip to `out`, with each Python source replaced by its bytecode.

import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { loadPyodide } from "pyodide";

// Node's own report begins with the line at fault, which here is all of Pyodide.
process.on("uncaughtException", (/** @type {Error} */ error) => {
  console.error(error.message);
  process.exit(1);
});

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.FS.writeFile("in.zip", readFileSync("in.zip"));
python.runPython(`
import marshal, zipfile
from importlib.util import MAGIC_NUMBER

with zipfile.ZipFile("in.zip") as given, zipfile.ZipFile("out", "w") as out:
    for name in given.namelist():
        data = given.read(name)
        if name.endswith(".py"):
            needs_docstrings = name.startswith(("pyodide/", "_pyodide/", "numpy/"))
            code = compile(data, name, "exec", dont_inherit=True, optimize=0 if needs_docstrings else 2)
            name, data = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        out.writestr(name, data)
`);
writeFileSync("out", python.FS.readFile("out"));

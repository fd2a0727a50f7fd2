import { loadPyodide } from "./pyodide/pyodide.mjs";

(await loadPyodide({ stdout: (line) => postMessage(line) })).runPython("print('Python is up')");

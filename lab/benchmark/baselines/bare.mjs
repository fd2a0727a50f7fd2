import { loadPyodide } from "./pyodide/pyodide.mjs";

(await loadPyodide({ stdout: postMessage })).runPython("print('Python is up')");

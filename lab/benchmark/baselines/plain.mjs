// One slider, one Bokeh plot and NumPy, linked as Panel's own worker does it, with the packages as source in one zip.
import { loadPyodide } from "./pyodide/pyodide.mjs";

const [pyodide, packages] = await Promise.all([loadPyodide(), fetch("packages.zip").then((reply) => reply.arrayBuffer())]);
pyodide.unpackArchive(packages, "zip", { extractDir: "/lib/python3.14/site-packages" });
pyodide.globals.set("send", (patch, buffers) => postMessage({ patch, buffers }));
const item = pyodide.runPython(`
import json, os
os.environ["PANEL_CDN_ROOT"] = "./cdn/"
import numpy as np
import panel as pn
from bokeh.document import Document
from bokeh.plotting import figure
from panel.io.pyodide import _convert_json_patch, _link_docs_worker

slider, text, plot = pn.widgets.IntSlider(name="Beam width", start=1, end=12), pn.pane.HTML(css_classes=["status"]), figure()
source = plot.line(x=[], y=[]).data_source

def update(*events):
    xs = np.arange(50.0)
    source.data = {"x": xs, "y": np.sin(xs / slider.value)}
    text.object = f"{slider.value * 15 + 3} checks"

slider.param.watch(update, "value")
update()
document = Document()
document.add_root(root := pn.Column(slider, text, plot).get_root(document))
item = json.dumps({"doc": document.to_json(deferred=False), "root_id": root.id})
_link_docs_worker(document, send, setter="js")

def apply(patch):
    document.apply_json_patch(_convert_json_patch(patch), setter="js")

item
`);
onmessage = ({ data }) => pyodide.globals.get("apply")(data);
postMessage({ item });

// Reads the bundles that lab/export/runtime.py writes. Used by both the page and the worker.

async function decodeBase64(text) {
  return Uint8Array.fromBase64?.(text) ?? new Uint8Array(await (await fetch(`data:;base64,${text}`)).arrayBuffer());
}

/** Return a bundle's files by name, given its base64 pieces. Gzip's checksum catches any damage. */
async function unpack(name, pieces) {
  let bytes;
  try {
    // Not a Blob, which WebKit cannot read in a worker that has no origin.
    const chunks = await Promise.all(pieces.map(decodeBase64));
    const pull = (source) => (chunks.length ? source.enqueue(chunks.shift()) : source.close());
    const stream = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw new Error(`One of the start-up files runtime/${name}-… is damaged.`);
  }
  let offset = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))]));
}

// A notebook saves the board's script once for each board, so the script travels compressed.
import { createHash } from "node:crypto";
import { gunzipSync, gzipSync } from "node:zlib";

const PACKED = /atob\("([^"]*)"\)/;

/**
 * A module with the same default export. anywidget loads its modules from blobs too.
 * All the boards of a page share one unpacked copy, unless they are of different versions.
 */
export function pack(script) {
  const [comments] = /^(\/\*.*?\*\/\s*)*/s.exec(script);
  const data = gzipSync(script.slice(comments.length), { level: 9 }).toString("base64");
  const digest = createHash("sha256").update(script).digest("hex").slice(0, 16);
  return `${comments}async function unpack() {
  const bytes = Uint8Array.from(atob("${data}"), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = new Blob([await new Response(stream).text()], { type: "text/javascript" });
  const url = URL.createObjectURL(script);
  return import(url).finally(() => URL.revokeObjectURL(url));
}
export default (await (globalThis[Symbol.for("eigen-widget ${digest}")] ??= unpack())).default;
`;
}

/** For comparing two packed files, as versions of zlib do not give the same bytes. */
export function unpacked(text) {
  return text.replace(PACKED, (_, data) => gunzipSync(Buffer.from(data, "base64")).toString());
}

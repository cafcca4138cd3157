// Sending a file. The server reads its bytes, and so knows every format that cutcard does.

const LIMIT = Number(document.body.dataset.uploadLimit); // bytes

/** The file in base64. One byte past the limit is enough for the server to refuse it. */
export async function bytesOf(file) {
  const bytes = new Uint8Array(await file.slice(0, LIMIT + 1).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

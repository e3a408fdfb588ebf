/** A dropped file's text, from UTF-8 or from UTF-16 with a byte-order mark. Throws for any other file. */
async function readTextFile(file) {
  const mostBytes = 2 * pageData.maxBody; // UTF-16 can take twice the bytes of a request's UTF-8.
  const buffer = await file.slice(0, mostBytes).arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop the files that are in it.`);
  });
  const start = String.fromCharCode(...new Uint8Array(buffer).subarray(0, 4));
  const advice = pageData.conversionAdvice[start];
  if (advice) throw new Error(`${file.name} is ${advice}.`);
  if (file.size > mostBytes) throw tooLarge(`${file.name} is`, file.size);
  const encoding = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[start.slice(0, 2)] ?? "utf-8";
  const notText = new Error(`${file.name} is not a text file in UTF-8 or UTF-16. Save it as UTF-8 text.`);
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch {
    throw notText;
  }
  if (text.includes("\0")) throw notText;
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}

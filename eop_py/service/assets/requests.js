/* Calls the service, and puts every way that a call can fail into plain words. */

const sizeInWords = (bytes) => (bytes < 1e6 ? counted(bytes, "byte") : `${(bytes / 1e6).toFixed(2)} MB`);

/** The error for something that is larger than a request may be. */
function tooLarge(what, bytes) {
  const limit = sizeInWords(pageData.maxBody);
  return new Error(
    `${what} too long: ${sizeInWords(bytes)}, and this service takes at most ${limit} at a time. ` +
      "Use less text, or start the service with a higher --max-body.",
  );
}

function authorization() {
  if (!pageData.needsToken) return {};
  const token = byId("token").value.trim();
  if (!token) throw new Error("This service needs its token. Enter it at the top of the page.");
  const [stray] = token.match(/[^!-~]/u) ?? [];
  if (!stray) return { Authorization: `Bearer ${token}` };
  const what = /[“”‘’„]/.test(stray) ? "a curly quotation mark" : /\s/.test(stray) ? "a space" : `the character ${stray}`;
  throw new Error(`The token has ${what} in it, and no token can. Paste the token alone.`);
}

/** The service always gives the cause of an error as JSON, so any other reply must be from a proxy. */
function causeOf(status, reply) {
  if (typeof reply?.detail === "string") {
    if (status === 401) return "The token is wrong.";
    return capitalised(reply.field ? reply.detail.replace(`${reply.field}: `, "") : reply.detail);
  }
  if (status === 413) return "A proxy in front of the service refused this much text (status 413). Use less text.";
  if (status === 504) return "A proxy in front of the service gave up waiting for it (status 504). Try less text.";
  if (status >= 500) return `The service is down or cannot be reached through its proxy (status ${status}). Try again soon.`;
  return `The reply (status ${status}) is not from the service. A proxy may want you to sign in: reload the page.`;
}

/** Posts `message`, or gets `path` if there is none. If `signal` is aborted, its reason is thrown. */
async function callService(path, message, signal) {
  const body = message && new TextEncoder().encode(JSON.stringify(message));
  if (body?.length > pageData.maxBody) throw tooLarge("The texts are", body.length);
  const headers = { "Content-Type": "application/json", ...authorization() };
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body, signal }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!response) throw new Error("The service does not answer. Check that it is running, and that you are online.");
  if (!response.ok || !reply) throw new Error(causeOf(response.status, reply));
  return reply;
}

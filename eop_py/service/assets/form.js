/* What both forms do: keep their text in this tab, show progress, and dim a result that is out of date. */

const CHARACTERS_A_SECOND = 100; // a slow machine's speed, which lengthens the timeout for long work

/** sessionStorage lasts as long as the tab. It can be full or switched off, and then nothing is kept. */
function keepInTab(key, value) {
  try {
    sessionStorage.removeItem(key); // An older text must not come back if this one does not fit.
    sessionStorage.setItem(key, value);
  } catch {}
}

function keptInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

/**
 * Runs the form in `section`. `read()` gives its values and `write(values)` restores them.
 * `send(values, signal)` gives the element that shows the result, within `seconds(values)`.
 * Returns `changed`, to call after changing a field by script, and `showFault`, which "" clears.
 */
function runForm(section, { read, write, send, seconds }) {
  const part = (selector) => section.querySelector(selector);
  const [form, progress, fault, result] = ["form", ".progress", ".fault", ".result"].map(part);
  const storageKey = `eop-py ${location.pathname} ${section.id}`;
  let shownFor = null; // the values that the result on show was made from
  let running = null;

  function changed() {
    const values = JSON.stringify(read());
    keepInTab(storageKey, values);
    result.classList.toggle("stale", values !== shownFor);
  }

  function showFault(message) {
    Object.assign(fault, { textContent: message, hidden: !message }).scrollIntoView({ block: "nearest" });
  }

  /** Counts the seconds until the request ends, and aborts it at the limit. Returns the timer. */
  function showProgress(request, limit) {
    const started = Date.now();
    const tick = () => {
      const elapsed = Math.floor((Date.now() - started) / 1000);
      part(".elapsed").textContent = elapsed < 2 ? "" : `${elapsed} s of at most ${limit}`;
      if (elapsed < limit) return;
      request.abort(new Error(`The service gave no answer within ${limit} seconds. It may be busy or stuck. Try again, or use less text.`));
    };
    tick();
    progress.hidden = false;
    return setInterval(tick, 250);
  }

  async function submit() {
    running?.abort();
    const request = (running = new AbortController());
    const values = read();
    const timer = showProgress(request, Math.round(seconds(values)));
    showFault("");
    result.ariaBusy = true;
    try {
      part(".drawn").replaceChildren(await send(values, request.signal));
      shownFor = JSON.stringify(values);
      changed();
      result.hidden = false;
      // The result is drawn in full only after the next layout.
      whenLaidOut(result, () => result.matches(".stale") || result.scrollIntoView({ block: "nearest" }));
    } catch (error) {
      if (error.name !== "AbortError") showFault(error.message);
    } finally {
      clearInterval(timer);
    }
    if (running !== request) return; // A newer request has taken over.
    if (progress.contains(document.activeElement)) part(".primary").focus();
    running = null;
    progress.hidden = true;
    result.ariaBusy = false;
  }

  const cancel = () => running?.abort(new Error("Cancelled."));
  part(".cancel").addEventListener("click", cancel);
  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    if (event.key === "Escape") cancel();
  });
  const kept = keptInTab(storageKey);
  if (kept) write(kept);
  return { changed, showFault };
}

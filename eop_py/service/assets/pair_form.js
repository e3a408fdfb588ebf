/* The form for deciding a pair. */

const readPair = () => ({ text: byId("text").value, hypothesis: byId("hypothesis").value });

function writePair({ text, hypothesis }) {
  byId("text").value = text;
  byId("hypothesis").value = hypothesis;
}

/** Names the model. That is a detail, so the page stays quiet if the call fails. */
async function describeModel() {
  const info = await callService("info").catch(() => null);
  if (!info) return;
  const knowledge = info.knowledge.length ? ` with ${info.knowledge.join(", ")}` : "";
  byId("model").textContent = `Model: ${info.eda}${knowledge} (${info.language}).`;
}

const pairForm = runForm(byId("pair-view"), {
  read: readPair,
  write: writePair,
  seconds: ({ hypothesis }) => 60 + hypothesis.length / CHARACTERS_A_SECOND,
  async send(pair, signal) {
    const { predictions } = await callService("predict", { pairs: [pair], explain: true }, signal);
    if (!byId("model").textContent) describeModel();
    return renderDecision(predictions[0]);
  },
});

byId("swap").addEventListener("click", ({ target }) => {
  const { text, hypothesis } = readPair();
  writePair({ text: hypothesis, hypothesis: text });
  pairForm.changed();
  target.form.requestSubmit();
});

if (!pageData.needsToken) describeModel();

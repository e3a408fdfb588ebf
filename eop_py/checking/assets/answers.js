/* The page that `eop check --output F.html` writes: one checked answer, or a list of them. */

const ANSWERS_A_STEP = 50;
const { answers, texts } = pageData;

function checkElement({ sources, result, ...given }) {
  return renderCheck({ ...given, sources: sources.map((each) => ({ ...each, text: texts[each.text] })) }, result);
}

function answerFold(checked) {
  const start = html("span", "start", checked.answer.slice(0, 300));
  const summary = html("summary", "", html("span", "id muted small", checked.result.id), start, answerChip(checked.result));
  return fold("checked", summary, () => checkElement(checked));
}

function showAnswers() {
  const shown = byId("flagged").checked ? flagged : answers;
  const drawFrom = (start) => shown.slice(start, start + ANSWERS_A_STEP).map(answerFold);
  byId("answers").replaceChildren(shown.length ? growingList(html("div"), shown.length, drawFrom) : "There are none.");
}

const flagged = answers.filter(({ result }) => result.supported === false);
if (answers.length === 1) {
  byId("answers").append(checkElement(answers[0]));
} else {
  byId("overview").hidden = false;
  byId("count").textContent = `${thousands(flagged.length)} of ${counted(answers.length, "answer")} not supported.`;
  byId("flagged").addEventListener("change", showAnswers);
  showAnswers();
}

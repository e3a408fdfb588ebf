/* A checked answer beside its sources. The service's page and `eop check --output F.html` share it. */

const VERDICT_NAMES = {
  supported: "supported",
  contradicted: "contradicted",
  unsupported: "unsupported",
  not_a_claim: "not a claim",
};

function withVerdict(element, verdict) {
  element.dataset.verdict = verdict;
  return element;
}

/** The verdict on a whole answer. */
function answerChip({ supported }) {
  if (supported === null) return withVerdict(html("span", "chip", "No claim"), "not_a_claim");
  const chip = html("span", "chip", supported ? "Supported" : "Not supported");
  return withVerdict(chip, supported ? "supported" : "contradicted");
}

/** How many claims have each verdict, drawn as the claims are, so that it is also the legend. */
function verdictCounts(claims) {
  const byVerdict = Map.groupBy(claims, (claim) => claim.verdict);
  const keys = Object.entries(VERDICT_NAMES)
    .filter(([verdict]) => byVerdict.has(verdict))
    .map(([verdict, name]) => {
      const sample = html("span", "verdict-style", `${name}: ${thousands(byVerdict.get(verdict).length)}`);
      return html("li", "", withVerdict(sample, verdict));
    });
  return Object.assign(html("ul", "legend", ...keys), { ariaLabel: "Legend" });
}

/** Shows one source at a time. `show(citations, current)` opens the source that `current` is in. */
function sourcesPane(sources) {
  const views = new Map();
  const nameOf = (source) => source.name ?? `Source ${source.position + 1}`;
  // The files of a folder share one position, so names are compared too. The service's citations have no name.
  const indexOf = (citation) =>
    sources.findIndex(({ position, name }) => position === citation.source && (citation.name ?? name) === name);
  const menu = Object.assign(html("select"), { ariaLabel: "The source that is shown" });
  sources.forEach((source, index) => menu.add(new Option(nameOf(source), index)));
  const title = sources.length > 1 ? menu : html("h3", "", sources.length ? nameOf(sources[0]) : "There is no source.");
  const holder = html("div");
  let marked = [];

  function draw() {
    const index = menu.selectedIndex;
    if (index < 0) return;
    if (!views.has(index)) views.set(index, sourceView(sources[index].text));
    const view = views.get(index);
    if (!view.element.isConnected) holder.replaceChildren(view.element);
    view.mark(marked.filter((citation) => indexOf(citation) === index));
  }

  function show(citations, current = citations[0]) {
    marked = current ? [current, ...citations.filter((other) => other !== current)] : [];
    if (current) menu.selectedIndex = indexOf(current);
    draw();
  }

  menu.addEventListener("change", draw);
  const placeOf = (citation) => `${nameOf(sources[indexOf(citation)])}, line ${thousands(citation.line)}`;
  return { element: html("div", "sources", title, holder), show, placeOf };
}

/** A claim's verdict, score and reason, and a button for each of its citations. */
function claimDetails(claim, pane) {
  const { verdict, citations, facts } = claim;
  const chip = withVerdict(html("span", "chip", VERDICT_NAMES[verdict]), verdict);
  const score = html("span", "muted small", `Probability of support: ${claim.score.toFixed(2)}`);
  const places = citations.map((citation, index) => {
    const place = button("citation", pane.placeOf(citation), () => {
      for (const each of places) each.ariaPressed = each === place;
      pane.show(citations, citation);
    });
    return Object.assign(place, { ariaPressed: index === 0, title: citation.text });
  });
  const lead = { supported: "Supported by", contradicted: "Contradicted by", unsupported: "Closest" }[verdict];
  // Only the first citation is known to contradict the claim. The others were read with it.
  const others = verdict === "contradicted" && places.length > 1 && html("span", "muted small", "Also read");
  const isReworded = facts.length > 1 || facts[0] !== claim.text;
  return [
    html("p", "heading", chip, score),
    isReworded && html("p", "muted small", `Read as: ${facts.map((fact) => `“${fact}”`).join(" and ")}`),
    claim.reason && html("p", "reason", claim.reason),
    places.length
      ? html("p", "citations", html("span", "muted small", lead), places[0], others, ...places.slice(1))
      : html("p", "muted small", "No sentence of the sources comes close to this claim."),
  ].filter(Boolean);
}

/** `given` has the `answer`, the `question` and the `sources`, each a `text`, `position` and `name`. */
function renderCheck(given, result) {
  const pane = sourcesPane(given.sources);
  const details = Object.assign(html("div", "details"), { ariaLive: "polite" });
  const evidence = html("section", "claim-evidence", details, pane.element);
  const answer = Object.assign(html("p", "answer"), { dir: "auto" });
  const elements = new Map();

  function choose(claim) {
    for (const [other, element] of elements) element.ariaPressed = other === claim;
    details.replaceChildren(...claimDetails(claim, pane));
    evidence.dataset.chosen = claim.verdict;
    pane.show(claim.citations);
  }

  // A claim is a <span> with the role of a button, since a <button> cannot wrap across lines like text.
  function claimElement(claim) {
    const element = withVerdict(html("span", "claim verdict-style", claim.text), claim.verdict);
    if (claim.score === null) return element;
    Object.assign(element, { role: "button", tabIndex: 0, ariaLabel: `${claim.verdict}: ${claim.text}` });
    element.addEventListener("click", () => {
      choose(claim);
      evidence.scrollIntoView({ block: "nearest" });
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      element.click();
    });
    elements.set(claim, element);
    return element;
  }

  for (const { text, spans } of cutAtSpans(given.answer, result.claims)) {
    answer.append(spans.length ? claimElement(spans[0]) : text);
  }
  const claims = [...elements.keys()];
  const first = claims.find((claim) => claim.verdict !== "supported") ?? claims[0];
  whenLaidOut(answer, () => {
    if (!first) return pane.show([]);
    choose(first);
    scrollWithin(answer, elements.get(first));
  });
  const hint = first ? "Choose a claim to see what the sources say." : "The answer makes no claim to check.";
  const question = given.question && html("p", "question", html("b", "", "Question: "), given.question);
  return html(
    "div",
    "check",
    html("div", "overall", answerChip(result), verdictCounts(result.claims)),
    html("section", "", html("h3", "", "Answer ", html("span", "hint", hint)), question, answer),
    evidence,
  );
}

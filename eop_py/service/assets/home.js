
{
  const part = (id) => document.getElementById(id);
  const { needsToken } = JSON.parse(part("data").textContent);
  let latest = 0;

  async function call(path, body) {
    const headers = { "Content-Type": "application/json" };
    if (needsToken) headers.Authorization = `Bearer ${part("token").value.trim()}`;
    const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
    const response = await fetch(path, { headers, ...request }).catch(() => {
      throw new Error("The service does not answer.");
    });
    const answer = await response.json();
    if (response.status === 401) throw new Error("The token is missing or wrong.");
    if (!response.ok) throw new Error(answer.detail.replace(/^pairs\[0\][\w.]*: /, "Refused: "));
    return answer;
  }

  async function describeModel() {
    const { eda, language, knowledge } = await call("info");
    const helped = knowledge.length ? ` with ${knowledge.join(", ")}` : "";
    part("model").textContent = `${eda}${helped} · ${language} ·`;
  }

  function show(id, content) {
    for (const other of ["decision", "fault"]) part(other).hidden = other !== id;
    part(id).replaceChildren(content);
    part("decision").removeAttribute("aria-busy");
  }

  part("pair").addEventListener("submit", async (event) => {
    event.preventDefault();
    const mine = ++latest; // a slow answer must not replace a newer one
    const pairs = [{ text: part("text").value, hypothesis: part("hypothesis").value }];
    part("decision").setAttribute("aria-busy", "true");
    try {
      const { predictions } = await call("predict", { pairs, explain: true });
      if (!part("model").textContent) await describeModel();
      if (mine === latest) show("decision", renderDecision(predictions[0]));
    } catch (error) {
      if (mine === latest) show("fault", error.message);
    }
  });

  part("pair").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) part("pair").requestSubmit();
  });

  part("swap").addEventListener("click", () => {
    [part("text").value, part("hypothesis").value] = [part("hypothesis").value, part("text").value];
    part("pair").requestSubmit();
  });

  part("access").hidden = !needsToken;
  if (!needsToken) describeModel();
}

const { groups, totals, below, roots } = JSON.parse(document.getElementById("data").textContent);

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

const counted = ([text, count]) => (count > 1 ? `${text} (${count} times)` : text);

// A group is drawn when it is opened, since one can hang under many others.
function drawGroup(group) {
  const [first, ...others] = groups[group];
  const leaf = !others.length && !below[group].length;
  const total = element("span", "total", totals[group].toLocaleString("en"));
  const details = element("details", "", element("summary", leaf ? "leaf" : "", total, counted(first)));
  details.addEventListener("toggle", () => {
    const same = others.map((other) => element("p", "same", `= ${counted(other)}`));
    details.append(element("div", "inside", ...same, ...below[group].map(drawGroup)));
  }, { once: true });
  return details;
}

function draw(query) {
  const holds = (group) => groups[group].some(([text]) => text.toLowerCase().includes(query));
  const shown = query ? [...groups.keys()].filter(holds) : roots;
  document.getElementById("groups").replaceChildren(
    ...(shown.length ? shown.map(drawGroup) : ["No statement has that."]),
  );
}

const statements = groups.flat().reduce((sum, [, count]) => sum + count, 0);
document.getElementById("summary").textContent =
  `${statements.toLocaleString("en")} statements in ${groups.length.toLocaleString("en")} groups.`;
document.getElementById("filter").addEventListener("input", (event) => draw(event.target.value.trim().toLowerCase()));
draw("");

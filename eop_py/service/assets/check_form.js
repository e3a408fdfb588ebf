/* The form for checking an answer. Each source has a box, which is typed in or filled from a file. */

const sourceBoxes = () => [...byId("sources").children];
const textareaOf = (box) => box.querySelector("textarea");
const nameOfBox = (box) => box.querySelector(".name").textContent;

/** Boxes that are not from a file are named by their place. */
function renameBoxes() {
  sourceBoxes().forEach((box, index) => {
    const name = box.dataset.file ?? `Source ${index + 1}`;
    box.querySelector(".name").textContent = name;
    box.querySelector(".remove").ariaLabel = `Remove ${name}`;
  });
}

function addSourceBox({ text = "", file } = {}) {
  const box = byId("sources").appendChild(byId("source-box").content.firstElementChild.cloneNode(true));
  textareaOf(box).value = text;
  if (file) box.dataset.file = file;
  box.querySelector(".remove").addEventListener("click", () => {
    box.remove();
    if (!sourceBoxes().length) addSourceBox();
    renameBoxes();
    checkForm.changed();
    textareaOf(sourceBoxes().at(-1)).focus();
  });
  renameBoxes();
  return box;
}

const checkForm = runForm(byId("check-view"), {
  read: () => ({
    sources: sourceBoxes()
      .map((box) => ({ text: textareaOf(box).value, name: nameOfBox(box), file: box.dataset.file }))
      .filter(({ text }) => text.trim()),
    question: byId("question").value,
    answer: byId("answer").value,
  }),
  write({ sources, question, answer }) {
    sources.forEach((source) => addSourceBox(source));
    byId("question").value = question;
    byId("answer").value = answer;
  },
  seconds: ({ answer }) => 120 + answer.length / CHARACTERS_A_SECOND,
  async send({ sources, question, answer }, signal) {
    if (!sources.length) throw new Error("There is no source. Paste a text, or add a file.");
    const texts = sources.map(({ text }) => text);
    const { results } = await callService("check", { cases: [{ sources: texts, question, answer }] }, signal);
    const numbered = sources.map((source, position) => ({ ...source, position }));
    return renderCheck({ sources: numbered, question, answer }, results[0]);
  },
});

/** Adds the files that are text, and says why each of the others was left out. */
async function addFiles(files) {
  const faults = [];
  for (const file of files) {
    try {
      const text = await readTextFile(file);
      sourceBoxes().find((box) => !textareaOf(box).value)?.remove();
      addSourceBox({ text, file: file.name });
    } catch (error) {
      faults.push(error.message);
    }
  }
  checkForm.changed();
  checkForm.showFault(faults.join("\n"));
}

if (!sourceBoxes().length) addSourceBox();
byId("add-source").addEventListener("click", () => textareaOf(addSourceBox()).focus());
byId("add-files").addEventListener("click", () => byId("files").click());
byId("files").addEventListener("change", ({ target }) => {
  addFiles([...target.files]);
  target.value = ""; // so that the same file can be chosen again
});

// A file that is dropped anywhere becomes a source. Otherwise the browser would leave the page for it.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    location.hash = "check";
    addFiles([...event.dataTransfer.files]);
  });
}

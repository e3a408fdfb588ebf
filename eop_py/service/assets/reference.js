/* Fills in the service's address in each example request, and makes its Copy button work. */

const serviceAddress = new URL(".", location).href.slice(0, -1).replaceAll("'", "%27");
for (const address of document.querySelectorAll(".address")) address.textContent = serviceAddress;

for (const request of document.querySelectorAll(".request")) {
  const [command, copy] = request.children;
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      copy.textContent = "Copied";
    } catch {
      // Browsers deny access to the clipboard if the page came over plain HTTP from another machine.
      getSelection().selectAllChildren(command);
      copy.textContent = "Press Ctrl+C";
    }
  });
  copy.addEventListener("blur", () => (copy.textContent = "Copy"));
}

/* Completes each request with the address that this page was reached at, and copies it. */

const serviceAddress = new URL(".", location).href.slice(0, -1).replaceAll("'", "%27");
for (const address of document.querySelectorAll(".address")) address.textContent = serviceAddress;

for (const request of document.querySelectorAll(".request")) {
  const [command, copy] = request.children;
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      copy.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from a page that comes over plain HTTP from another machine.
      getSelection().selectAllChildren(command);
      copy.textContent = "Press Ctrl+C";
    }
  });
  copy.addEventListener("blur", () => (copy.textContent = "Copy"));
}
